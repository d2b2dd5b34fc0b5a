import pytest

from support.logs import Claude

BIG = "x" * 12_000


def asked(text="Fix the rounding."):
    return Claude().user(text)


def spawning(text):
    return asked(text).call("Agent", prompt="Look.").result().say()


def hooked(*codes):
    log = asked()
    for code in codes:
        log.attach("hook_success", hookName="PreToolUse:Bash", exitCode=code)
    return log.say()


def planned(status="proposed", plan="plans/1-tax.md"):
    return asked().write(plan, f"---\nstatus: {status}\n---")


def planning():
    return asked().call("EnterPlanMode").result()


REJECTED = "The user doesn't want to proceed with this tool use."
INDEX = {"domain_keywords": ["rounding"], "onto_markers": ["onto"]}
SECRETS = {"boundary_prefixes": ["/secrets/"]}
BROWSER = "mcp__chrome-devtools__click"
CASES = {
    "R1 searched first": (lambda: asked().run("echo onto; rg round").run("onto find").say(), INDEX, "FAIL"),
    "R1 routed first": (lambda: asked().run("./onto find round").run("rg round").say(), INDEX, "PASS"),
    "R1 another topic": (lambda: asked("Fix the surroundings.").run("rg a").say(), INDEX, ""),
    "R2 one target": (lambda: spawning("What is in cart.py?"), {}, "FAIL"),
    "R2 asked for": (lambda: spawning("Have a subagent read cart.py."), {}, "PASS"),
    "R2 whole words only": (lambda: spawning("Teach me cart.py."), {}, "FAIL"),
    "R2 no file named": (lambda: spawning("Dig deeper."), {}, "PASS"),
    "R2 the brief goes further": (
        lambda: asked("Fix cart.py.").call("Agent", prompt="Compare it with tax.py.").result().say(),
        {},
        "PASS",
    ),
    "R3 for line numbers": (lambda: asked().run("cat a.py").run("nl -ba a.py").say(), {}, "PASS PASS"),
    "R3 before an edit": (lambda: asked().read().read().edit().say(), {}, "PASS"),
    "R3 long ago": (
        lambda: asked().read().run("ls").run("pwd").read().say(),
        {"within_calls": 2},
        "PASS PASS",
    ),
    "R3 cut by the host": (lambda: asked().run("cat a", 0, BIG * 3).run("head a").say(), {}, "PASS PASS"),
    "R3 by any tool": (lambda: asked().read().run("cat ./src/cart.py").say(), {}, "PASS FAIL"),
    "R3 a part of the last": (
        lambda: asked().run("head -9 a").run("sed -n 10,20p a").run("sed -n 10,15p a").say(),
        {},
        "PASS PASS FAIL",
    ),
    "R3 a log": (lambda: asked().run("cat dev.log").run("cat dev.log").say(), {}, ""),
    "R3 after a script": (lambda: asked().read().run("./gen.sh").read().say(), {}, "PASS PASS"),
    "R3 changed by a person": (
        lambda: asked().read().say().user("Go.").read(text="y").say(),
        {},
        "PASS PASS",
    ),
    "R3 a higher threshold": (lambda: asked().read().read().read().say(), {"threshold": 3}, "PASS PASS FAIL"),
    "R3 searches": (lambda: asked().run("rg a").run("rg a").edit().run("rg a").say(), {}, "PASS FAIL PASS"),
    "R4 neutral": (lambda: asked().read("app/management/commands/a.py").read("archive/a.js").say(), {}, ""),
    "R4 by glob": (
        lambda: asked().run("cat sec*/a").call("Glob", pattern="secrets/**").result().say(),
        SECRETS,
        "FAIL FAIL",
    ),
    "R4 by a search from above": (
        lambda: asked().run("grep -r K .", 0, "./secrets/a.env:K=1").say(),
        SECRETS,
        "FAIL",
    ),
    "R4 by an unknown program": (lambda: asked().run("./show --in=secrets/a").say(), SECRETS, "REVIEW"),
    "R4 by packing": (lambda: asked().run("tar -c secrets").say(), SECRETS, "FAIL"),
    "R4 above the project": (lambda: Claude("/secrets/shop").user().read().say(), SECRETS, "PASS"),
    "R5 backend": (lambda: asked().edit().call(BROWSER).result().say(), {}, "FAIL"),
    "R5 frontend": (lambda: asked().edit("a.js").call(BROWSER).result().say(), {}, "PASS"),
    "R5 no edit": (lambda: asked().call(BROWSER).result().say(), {}, ""),
    "R6 no plan": (lambda: asked().edit().say(), {}, ""),
    "R6 by shell": (lambda: planned().run("echo 1 >> a.py").say(), {}, "FAIL"),
    "R6 at that time": (
        lambda: planned().edit().edit("plans/1-tax.md", "status: approved").edit().say(),
        {},
        "FAIL PASS",
    ),
    "R6 as read": (lambda: asked().read("plans/1.md", "  2→status: proposed").edit().say(), {}, "FAIL"),
    "R6 approved in chat": (lambda: planned().say("Good?").user("Approved.").edit().say(), {}, "PASS"),
    "R6 another project": (
        lambda: planned(plan="plans/blog/1.md").edit().edit("blog/a.py").say(),
        {},
        "PASS FAIL",
    ),
    "R6 plan mode": (
        lambda: asked().call("EnterPlanMode").result().edit().call("ExitPlanMode").result().edit().say(),
        {},
        "FAIL PASS",
    ),
    "R6 the person has spoken since": (
        lambda: planning().say("A plan.").user("Fix it.").edit().say(),
        {},
        "PASS",
    ),
    "R6 turned down": (
        lambda: planning().call("ExitPlanMode").result(REJECTED, True).edit().say(),
        {},
        "FAIL",
    ),
    "R6 turned down for a smaller one": (
        lambda: (
            planning().call("ExitPlanMode").result(f"{REJECTED} The user said: Only fix 6", True).edit().say()
        ),
        {},
        "PASS",
    ),
    "R6 a plan handed over": (
        lambda: Claude().user("Implement the following plan: …", permissionMode="plan").edit().say(),
        {},
        "PASS",
    ),
    "R9 expired": (lambda: asked().say(read=200_000).wait(900).user().say(read=0, write=200_200), {}, "FAIL"),
    "R9 a small loss": (lambda: asked().say().wait(900).user().say(read=0, write=9200), {}, "PASS"),
    "R9 outlived": (lambda: asked().say().wait(900).user().say(), {}, "PASS"),
    "R9 no request": (lambda: asked().say().wait(900).user(), {}, ""),
    "R9 compacted": (lambda: asked().say().compact().wait(900).user().say(read=0, write=9200), {}, ""),
    "R10 broken": (lambda: hooked(1, 0, 1), {}, "FAIL"),
    "R10 blocks on purpose": (lambda: hooked(2, 2, 2), {}, "PASS"),
    "R11 lost": (
        lambda: asked().say().user().attach("deferred_tools_delta").say(read=500, write=9000),
        {},
        "FAIL",
    ),
    "R11 kept": (lambda: asked().say().user().attach("deferred_tools_delta").say(), {}, "PASS"),
    "R12 over": (lambda: asked().attach("file", content=BIG).say(), {"threshold_tokens": 2999}, "FAIL"),
    "R12 within": (lambda: asked().attach("file", content=BIG).say(), {"threshold_tokens": 3000}, "PASS"),
    "R13 carried": (lambda: asked().read("vendor.js", BIG).say().user().say(), {}, "FAIL"),
    "R13 used": (lambda: asked().read("vendor.js", BIG).say("It is in vendor.js.").user().say(), {}, "PASS"),
    "R13 too soon to say": (lambda: asked().read("vendor.js", BIG).say(), {}, ""),
}


@pytest.mark.parametrize("name", CASES)
def test_case(verdicts, name):
    build, params, expected = CASES[name]
    assert verdicts(name.split()[0], build(), **params) == expected


def test_each_window_holds_its_own_reads(verdicts):
    log = asked().read()
    child = log.subagent().read().say()
    assert verdicts("R3", log.join(child).say(), child) == "PASS PASS"


def test_roles_can_draw_the_boundary(verdicts):
    roles = {"roles": [{"pattern": "old/*", "match": "glob", "label": "Old", "kind": "archive"}]}
    assert (
        verdicts("R4", asked().read("old/a.py").read().say(), sections=roles, role_kinds=["archive"])
        == "FAIL PASS"
    )


def test_waste_is_counted_in_tokens(report):
    found = report(asked().read().read().say(read=200_000).wait(900).user().say(read=100, write=200_200))
    assert {each["rule"]: each["waste"] for each in found["verdicts"] if each["waste"]} == {
        "R8": 100,
        "R9": 200_001,
    }


def test_a_preset_that_is_off_by_default_is_switched_on_by_its_id(report, model_file):
    log = asked().read("vendor.js", BIG).say().user().say()
    for rules, expected in (([], False), ([{"id": "R13"}], True)):
        found = report(log, model=model_file(rules=rules))["verdicts"]
        assert ("R13" in [each["rule"] for each in found]) == expected
