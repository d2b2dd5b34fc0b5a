"""`demo`: invented sessions and receipts to try the product on."""

import json
import shlex
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.viewing import Demo
from gatescope.base.validation import Model
from gatescope.sessions.ingest.update import ISOLATED, update
from gatescope.sessions.store.database import opened, set_setting
from gatescope.sessions.workspace.source import FILE_NAME, own_models_dir
from gatescope.tools.check import gate_check
from gatescope.tools.demo_data import evaluations, project, sandbox, stories
from gatescope.tools.demo_data.logs import write_log
from gatescope.tools.demo_data.routine import routine
from gatescope.tools.doctor import Diagnosis, DoctorArguments, doctor
from gatescope.tools.logs.audit import session_audit
from gatescope.tools.tool import Caller, ToolResult, VerdictResult, tool


class DemoArguments(Model):
    pass


class Built(ToolResult):
    """Where the demo is, and how to point other commands at it."""

    folder: str
    environment: dict[str, str]
    """With these variables set, every command works on the demo."""
    sessions: int
    stories: dict[str, str]
    """The ids of the careful, the wasteful and the fan-out session."""
    runs: list[str]
    doctor: Diagnosis

    @property
    def exit_code(self) -> int:
        return self.doctor.exit_code

    def lines(self) -> Iterator[Message | str]:
        yield Demo.BUILT(sessions=self.sessions, runs=len(self.runs), path=self.folder)
        yield from [Demo.HEALTHY()] if self.doctor.ready else self.doctor.lines()
        yield Demo.NEXT()
        variables = " ".join(f"{name}={shlex.quote(value)}" for name, value in self.environment.items())
        yield f"  {variables} gatescope report {self.stories['wasteful'][:8]}"


@tool(group="system", read_only=False)
def demo(arguments: DemoArguments, caller: Caller) -> Built:
    """Build invented sessions and receipts in a store of their own."""
    folder, now = sandbox.fresh_folder(), time.time()
    with sandbox.inside(folder) as root:
        project.write_project(root)
        (own_models_dir() / "shop").mkdir(parents=True)
        (own_models_dir() / "shop" / FILE_NAME).write_text(json.dumps(project.model(root), indent=2), "utf-8")
        told = {"careful": stories.CAREFUL, "wasteful": stories.WASTEFUL, "fan_out": stories.FAN_OUT}
        ids = {name: write_log(script, root.parent, root, now) for name, script in told.items()}
        others = [write_log(script, root.parent, root, now) for script in routine()]
        with opened() as db:
            set_setting(db, ISOLATED, True)
            update(db, [root.parent], None, caller.progress)
        caller = replace(caller, cwd=root, model=None)
        audits = [session_audit({"session_id": ids[name]}, caller) for name in ("careful", "wasteful")]
        return Built(
            folder=str(folder),
            environment=sandbox.folder_variables(folder),
            sessions=len(ids) + len(others),
            stories=ids,
            runs=[_run_id(result) for result in (*audits, *_checks(root / "evals", caller))],
            doctor=doctor.run(DoctorArguments(), caller),
        )


def _checks(folder: Path, caller: Caller) -> Iterator[VerdictResult]:
    """Releases that score better and better, a PASS that goes stale, and a FAIL against a baseline."""
    folder.mkdir()
    caller = replace(caller, cwd=folder)
    evaluations.write_policies(folder)
    for label, harm in {"v1.0": 0.04, "v1.1": 0.03, "v1.2": 0.01, "release": 0, "nightly": 0}.items():
        evaluations.write_scores(folder / (name := f"{label}.csv"), harm)
        yield gate_check({"archive_path": name, "policy_path": "policy.json", "label": label}, caller)
    evaluations.write_scores(folder / "nightly.csv", harm=0.01)
    evaluations.write_scores(folder / "new-prompt.csv", harm=0.1)
    files = {"archive_path": "new-prompt.csv", "policy_path": "no-regression.json", "baseline": "release.csv"}
    yield gate_check(files, caller)


def _run_id(result: VerdictResult) -> str:
    if result.run_id is None:
        raise Problem(result.reasons[0])
    return result.run_id
