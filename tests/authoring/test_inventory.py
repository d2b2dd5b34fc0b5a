SECRET = "hunter2hunter2"


def hooks(event, *commands, matcher=""):
    return {event: [{"matcher": matcher, "hooks": [{"type": "command", "command": c} for c in commands]}]}


def parts(gatescope):
    listed = gatescope("setup", "--json").json["inventory"]["parts"]
    return {(part["kind"], part["name"]): part for part in listed}


def test_what_is_registered_stands_beside_what_was_called(shop, gatescope, home):
    shop.write(".mcp.json", {"mcpServers": {"docs": {"command": "docs"}, "db": {"command": "db"}}})
    shop.write(".claude/skills/ship/SKILL.md", "---\nname: ship\n---\nShip it.")
    shop.write(".claude/commands/triage.md", "Triage.")
    shop.write(home / ".claude/agents/r.md", "---\nname: critic\n---\n")
    shop.write(home / ".codex/config.toml", '[mcp_servers.tickets]\ncommand = "tickets"')
    log = shop.session().call("mcp__docs__search").result().call("mcp__docs__open").result("no", error=True)
    shop.store(log.call("mcp__mail__send").result().call("Skill", skill="ship").result().say())
    found = parts(gatescope)
    assert {key: part["state"] for key, part in found.items()} == {
        ("mcp", "docs"): "active",
        ("mcp", "db"): "unused",
        ("mcp", "tickets"): "unused",
        ("mcp", "mail"): "unregistered-call",
        ("skill", "ship"): "active",
        ("skill", "triage"): "unused",
        ("subagent", "critic"): "unused",
    }
    assert [found["mcp", "docs"][name] for name in ("calls", "errors", "sessions")] == [2, 1, 1]


def test_a_command_in_a_folder_goes_by_its_whole_name(shop, gatescope):
    for name in ("db/migrate", "db/seed", "db/reset", "web/reset", "web/lint"):
        shop.write(f".claude/commands/{name}.md", "Do it.")
    shop.store(shop.session("/db:migrate up").say().user("/seed").say().user("/reset").say())
    assert {name: part["state"] for (_, name), part in parts(gatescope).items()} == {
        "db:migrate": "active",
        "db:seed": "active",
        "web:lint": "unused",
        "db:reset": None,
        "web:reset": None,
    }


def test_a_hooks_run_is_credited_only_where_it_can_be_told(shop, gatescope):
    registered = hooks("Stop", "python a.py", "sh b.sh") | hooks("SessionStart", "./c.sh")
    shop.write(".claude/settings.json", {"hooks": registered | hooks("PreToolUse", "./d.sh", "./e.sh")})
    log = shop.session().attach(
        "hook_success", hookName="Stop", hookEvent="Stop", command="python a.py", exitCode=0
    )
    for name in ("SessionStart:startup", "PreToolUse:Bash"):
        log.attach("hook_success", hookName=name, hookEvent=name.partition(":")[0], exitCode=0)
    shop.store(log.say())
    assert {name: (part["state"], part["attribution"]) for (_, name), part in parts(gatescope).items()} == {
        "a.py": ("active", "exact"),
        "b.sh": (None, None),
        "c.sh": ("active", "event"),
        "d.sh": (None, "ambiguous"),
        "e.sh": (None, "ambiguous"),
    }


def test_no_secret_leaves_the_settings(shop, gatescope, home):
    server = {"command": "db", "args": [SECRET], "env": {"KEY": SECRET}, "url": f"https://{SECRET}@db.test"}
    commands = (
        f"KEY={SECRET} ./notify.sh {SECRET}",
        f"curl https://hook.test/{SECRET}.sh",
        f"echo '{SECRET}",
    )
    shop.write(".mcp.json", {"mcpServers": {"db": server}})
    shop.write(".claude/settings.json", {"env": {"KEY": SECRET}, "hooks": hooks("Stop", *commands)})
    shop.write(home / ".codex/config.toml", f"token = {SECRET}")
    log = shop.session().attach(
        "hook_success", hookName="Stop", command=f"wget --password {SECRET}", exitCode=0
    )
    shop.store(log.say())
    shown = gatescope("setup").text + gatescope("setup", "--json").text
    written = "".join(path.read_text() for path in shop.model_path.parent.iterdir())
    assert all(name in shown for name in ("notify.sh", "curl", "wget", "config.toml is not valid TOML"))
    assert SECRET not in shown + written
