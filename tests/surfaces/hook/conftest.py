import json

import pytest

from support.logs import Claude, Codex

RULES = [
    {
        "id": "no-force",
        "archetype": "forbidden-command",
        "severity": "fail",
        "params": {"commands": ["git push --force"]},
    },
    {
        "id": "test-first",
        "archetype": "command-before-command",
        "severity": "fail",
        "params": {"command": ["git commit"], "requires": ["pytest"]},
    },
    {"id": "no-curl", "archetype": "forbidden-command", "params": {"commands": ["curl"]}},
    {"id": "R4", "params": {"boundary_prefixes": ["/secrets/"], "path_tools": ["Read", "Edit"]}},
]


class Session:
    """A running session in a repo with rules, and the payloads that its agent would send."""

    def __init__(self, agent, folder):
        self.folder, self.log = folder, agent(folder / "repo").user()
        self.model = folder / "repo" / ".gatescope" / "workspace-model.json"
        self.model.parent.mkdir(parents=True)
        self.set_rules(RULES)

    def set_rules(self, rules):
        self.model.write_text(json.dumps({"schema_version": 1, "rules": rules}))

    def save(self):
        return self.log.save(self.folder / "logs", live=True)

    def payload(self, event, **fields):
        common = {"session_id": self.log.id, "cwd": self.log.cwd, "transcript_path": str(self.save())}
        return {"hook_event_name": event, "permission_mode": "default", **common, **fields}

    def call(self, tool, **arguments):
        return self.payload("PreToolUse", tool_name=tool, tool_input=arguments)

    def bash(self, command):
        return self.call("Bash", command=command)

    def stop(self, words="Done."):
        return self.payload("Stop", stop_hook_active=False, last_assistant_message=words)


@pytest.fixture(params=[Claude, Codex])
def session(request, tmp_path):
    return Session(request.param, tmp_path)


@pytest.fixture
def claude(tmp_path):
    return Session(Claude, tmp_path)
