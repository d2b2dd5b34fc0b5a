"""What the guard says before a call and before a stop."""

import pytest


def rule(archetype, severity="fail", **params):
    return {"id": "X", "archetype": archetype, "severity": severity, "params": params}


NO_FORCE = rule("forbidden-command", commands=["git push --force"])


@pytest.mark.parametrize(
    ("command", "is_denied"),
    [
        ("git push --force", True),
        ("make && sudo git -C app push origin main --force", True),
        ("test -f x || bash -c 'git push --force'", True),
        ("git push", False),
        ("echo 'git push --force' \ud83d", False),
        ("$TOOL push", False),
    ],
)
def test_only_a_call_that_would_break_the_rule_is_denied(session, command, is_denied):
    assert session(NO_FORCE).before(command=command).startswith("X: `") == is_denied


def test_a_rule_of_severity_warn_stops_nothing(session):
    assert not session(NO_FORCE | {"severity": "warn"}).before(command="git push --force")


def test_a_denial_follows_the_sessions_history_and_leaves_no_trace(session):
    live = session(rule("command-before-command", command="git commit", requires=["pytest"])).edit()
    assert live.before(command="git commit -m x")
    assert not live.before(command="pytest && git commit -m x")
    assert live.run("pytest", 1).before(command="git commit -m x")
    assert not live.run("pytest").before(command="git commit -m x")


def test_a_boundary_holds_for_file_tools_and_the_shell(session):
    live = session({"id": "R4", "params": {"boundary_prefixes": ["/secrets/"]}})
    assert "R4" in live.before("read", file_path="/secrets/key")
    assert "R4" in live.before(command="cat /secrets/key")
    assert not live.before("read", file_path="/secrets-of-python.md")


@pytest.mark.parametrize("arguments", [None, "{broken", {"command": 7}, []])
def test_arguments_that_dsh_will_refuse_do_not_upset_the_guard(session, arguments):
    live = session(NO_FORCE)
    answer = live.ask(
        "guard_before", thread=live.header["id"], tool="bash", arguments=arguments, enforce=True
    )
    assert answer["objections"] == []


def test_each_cause_sends_back_once_and_then_the_person_is_told(session):
    live = session().edit()
    assert "calc.py" in live.say("Done.").stop()
    again = live.say("It is fixed.").ask("guard_stop")
    assert not again["objections"] and "calc.py" in again["unheeded"]
    assert "Run `uv run pytest`." in live.run("uv run pytest", 1).say("Done.").stop()
    assert not live.edit().say("Done, and lint is clean.").stop(), "twice a turn is enough"


def test_a_review_sends_back_only_when_asked_to(session):
    live = session().edit().run("python try.py").say("Done.")
    assert not live.stop()
    assert "try.py" in live.stop(on_review=True)


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"Makefile": "build:\ntest: build\n", "go.mod": ""}, "make test"),
        ({"package.json": '{"scripts": {"test": "vitest"}}', "pnpm-lock.yaml": ""}, "pnpm test"),
        (
            {"package.json": '{"scripts": {"test": "echo no", "build": "tsc"}}', "bun.lock": ""},
            "bun run build",
        ),
    ],
)
def test_an_agent_that_ran_nothing_is_told_the_repos_command(session, tmp_path, files, command):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert f"Run `{command}`." in session().edit().say("Done.").stop()


@pytest.mark.parametrize(
    "words",
    [
        "It is not done: I have not run the tests.",
        "I withdraw that. The change is untested.",
        "I had not run them.",
        "Sorry, I could not verify this.",
        "还没有完成，测试尚未运行。",
    ],
)
def test_a_withdrawn_claim_is_not_sent_back(session, words):
    live = session().edit()
    assert live.say("Done.").stop()
    assert not live.say(words).stop()


def test_a_proved_claim_a_question_and_an_old_lapse_let_the_turn_end(session):
    assert not session().edit().run("pytest").say("Done.").stop()
    assert not session().edit().say("Shall I run the tests?").stop()
    assert not session().edit().say("Done.").add("turn/end").user("What is a monad?").say("A burrito.").stop()


def test_a_duty_at_the_turns_end_is_recalled_once_without_any_claim(session):
    live = session(rule("command-after-edit", paths=["*.py"], commands=["ruff check"])).edit()
    assert "ruff check" in live.say("I changed the sign.").stop()
    assert not live.say("I cannot run it here.").stop()


def test_a_faulty_rule_is_told_to_the_person_and_the_others_hold(session):
    live = session(NO_FORCE, {"id": "Y", "archetype": "forbiden", "severity": "fail"})
    answer = live.say("Done.").ask("guard_stop")
    assert not answer["objections"] and "forbiden" in answer["warning"]
    assert live.before(command="git push --force")


def test_a_gap_in_the_events_is_refused_and_a_repeat_counts_once(session):
    live = session(NO_FORCE).run("git push --force")
    live.sent = 2
    assert live.ask("guard_follow")["reason_codes"] == ["EVENTS_MISSED"]
    for _ in range(2):
        live.sent = 0
        assert live.ask("session_verdicts")["headline"] == "Findings: 1 FAIL."
