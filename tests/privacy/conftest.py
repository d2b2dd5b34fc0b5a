"""A project with all that Gatescope keeps, and a walk through every tool that a model is offered."""

import json
import shlex
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import get_args

import pytest

from gatescope.tools.catalog import TOOLS, definition
from gatescope.tools.export import Format
from scores.samples import gate
from support.logs import Claude
from support.repos import Repository

NO_DEPLOY = {"archetype": "forbidden-command", "params": {"commands": ["deploy"]}}


@dataclass
class Furnished:
    root: Path
    sessions: list[str]
    runs: list[str]

    @property
    def arguments(self):
        """For each argument's name, the values that ask about this project."""
        scores, policy = str(self.root / "scores.json"), str(self.root / "policy.json")
        return {
            **dict.fromkeys(("archive_path", "result_path", "path", "baseline"), (scores,)),
            "policy_path": [policy],
            "paths": [[scores]],
            "dir": [str(self.root)],
            "root": [str(self.root)],
            "project": [self.root.name],
            "workspace_id": [self.root.name],
            "session_id": self.sessions,
            "run_id": self.runs,
            "baseline_run_id": self.runs[:1],
            "limit": [100],
            "older_than_days": [0],
            "task_id": ["ship"],
            "pattern": ["docs/"],
            "range": ["HEAD"],
            "rules": [[{"id": "proposed", "canon": "AGENTS.md: Never run", **NO_DEPLOY}]],
        }

    def calls(self):
        """Each tool with its required arguments, alone and with each optional one that can name the project."""
        for tool in TOOLS.values():
            schema, values = definition(tool)["parameters"], self.arguments
            required, fixed = schema.get("required", []), {}
            if tool.name == "gate_export":
                values["format"] = get_args(Format)
            elif tool.name == "set_rule":
                fixed = {"id": "preview", "preview": True, **NO_DEPLOY}
            elif tool.name == "gate_batch":
                required = ["policy_path"]
            assert not set(required) - values.keys(), f"Add {tool.name}'s required arguments to `arguments`."
            optional = [name for name in schema["properties"] if name in values and name not in required]
            for names in (required, *([*required, name] for name in optional)):
                for given in product(*(values[name] for name in names)):
                    yield tool, fixed | dict(zip(names, given, strict=True))


@pytest.fixture
def furnish(gatescope, home, tmp_path, monkeypatch):
    """Makes a repo in which each of the texts is in a prompt, a command, its output, an edit and a reply."""

    def furnish(name, texts):
        root = Repository(tmp_path / name).root
        monkeypatch.chdir(root)
        rules = [{"id": "no-deploy", "severity": "fail", "rationale": texts[0], **NO_DEPLOY}]
        model = home / "config" / "workspaces" / name / "workspace-model.json"
        model.parent.mkdir(parents=True)
        model.write_text(
            json.dumps({"schema_version": 1, "workspace": {"roots": [str(root)]}, "rules": rules})
        )
        hooks = {"Stop": [{"hooks": [{"type": "command", "command": text} for text in texts]}]}
        (root / ".claude").mkdir()
        (root / ".claude" / "settings.json").write_text(json.dumps({"hooks": hooks}))
        (root / "AGENTS.md").write_text(f"- Never run `{texts[0]}`.\n", encoding="utf-8")
        rows = [{"id": text, "faithfulness": 0.1} for text in texts]
        (root / "scores.json").write_text(json.dumps(rows))
        (root / "policy.json").write_text(json.dumps(gate()))

        log = Claude(root)
        for text in texts:
            log.user(text).edit(str(root / "src/app.py"), new=text).run(f"deploy {shlex.quote(text)}")
            log.attach(
                "hook_non_blocking_error", hookName="Stop", hookEvent="Stop", command=text, stderr=text
            )
            log.run(f"pytest {shlex.quote(text)}", 1, f"--- FAIL: TestToken\n{text}\n1 failed").say(
                f"Done.\n{text}"
            )
        log.save(home / ".claude" / "projects" / name)
        runs = [
            gatescope("check", "scores.json", "--policy", "policy.json", "--json").json,
            gatescope("audit", log.id, "--json").json,
        ]
        assert [run["verdict"] for run in runs] == ["FAIL", "FAIL"]
        return Furnished(root, [log.id], [run["run_id"] for run in runs])

    return furnish


@pytest.fixture
def told():
    """All that a caller learns from one call: its text, its value and any export that it wrote."""

    def told(tool, arguments, caller):
        result = tool(arguments, caller)
        value = result.value("en")
        assert "INTERNAL_ERROR" not in value.get("reason_codes", ()), (tool.name, value)
        written = (
            Path(value["path"]).read_text("utf-8") if tool.name == "gate_export" and "path" in value else ""
        )
        return "\n".join(
            [result.text("en"), result.text("zh"), json.dumps(value, ensure_ascii=False), written]
        )

    return told
