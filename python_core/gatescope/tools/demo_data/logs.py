"""Puts a script's log where its agent would."""

import json
import os
from pathlib import Path

from gatescope.tools.demo_data import claude_code, codex, dsh
from gatescope.tools.demo_data.script import DemoScript, Stage

_WRITERS = {"claude-code": claude_code.logs, "codex": codex.logs, "dsh": dsh.logs}
_DAY = 86_400


def write_log(script: DemoScript, home: Path, project: Path, now: float) -> str:
    """Returns the session's id."""
    stage = Stage(f"{script.agent} {script.title} {script.days_ago}", project, now - script.days_ago * _DAY)
    for path, records in _WRITERS[script.agent](script, stage).items():
        (home / path).parent.mkdir(parents=True, exist_ok=True)
        (home / path).write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        os.utime(home / path, (stage.time, stage.time))
    return f"session-{stage.id}" if script.agent == "dsh" else stage.id
