"""One run of the gate script: its verdict, its logs, and all that it depended on."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path

from gatescope.base.evidence import MIB, Evidence, file_sha256
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.replay import Script
from gatescope.base.redaction import masked
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.decision import GATE_ROLE, BoundFile
from gatescope.scores.script import process
from gatescope.scores.script.installation import SCRIPT, Installation

_TRACEBACK = re.compile(
    rb"Traceback \(most recent call last\)|^(?:Syntax|Indentation|Tab)Error: |^Fatal Python error", re.M
)
_PROBE = """
import json, platform
from importlib import metadata
found = {"python_version": platform.python_version(), "pandas_version": ""}
for pandas in metadata.distributions(name="pandas"):
    paths = [str(file.locate()) for file in pandas.files or [] if file.name == "METADATA"]
    found.update(pandas_version=pandas.version, pandas=paths[0] if paths else "")
    break
print(json.dumps(found))
"""


@dataclass
class ScriptRun:
    """The script's verdict, with the files and versions that a receipt must bind."""

    verdict: Verdict
    why: Message
    programs: dict[str, BoundFile] = field(default_factory=dict)
    versions: dict[str, str] = field(default_factory=dict)
    logs: dict[str, bytes] = field(default_factory=dict)
    notes: list[Message] = field(default_factory=list)


def run_script(archive: Evidence, baseline: Evidence | None, faith: float, ctx: float) -> ScriptRun:
    """Run the user's gate on an archive. Whatever keeps it from giving a verdict is REVIEW."""
    result = ScriptRun(Verdict.REVIEW, Script.ROOT_INVALID())
    try:
        if found := Installation.find():
            _prepare(found, result)
            command = [
                str(found.python),
                str(found.root / SCRIPT),
                str(archive.path),
                "--faith",
                repr(faith),
                "--ctx",
                repr(ctx),
            ]
            ended = process.run(
                command + (["--baseline", str(baseline.path)] if baseline else []), found.root
            )
            result.logs = {"stdout": _masked_log(ended.stdout.head), "stderr": _masked_log(ended.stderr.head)}
            if ended.stdout.tail or ended.stderr.tail:
                result.notes.append(Script.OUTPUT_CUT(limit=process.MAX_OUTPUT_BYTES // MIB))
            for file in (*result.programs.values(), *map(BoundFile.of, filter(None, (archive, baseline)))):
                if not Path(file.path).is_file() or file_sha256(Path(file.path)) != file.sha256:
                    raise Problem(Script.CHANGED_WHILE_RUNNING(path=file.path))
            result.verdict, result.why = _verdict(ended)
    except Problem as problem:
        result.why = problem.message
    except OSError as error:
        result.why = Script.SCRIPT_NOT_STARTED(path=error.filename)
    return result


def _prepare(found: Installation, result: ScriptRun) -> None:
    gate = {name: _bind(found.root / name) for name in found.gate_files}
    result.programs = {GATE_ROLE + name: file for name, file in gate.items()} | {
        "interpreter": _bind(found.python)
    }
    if found.pins and found.pins.is_file():
        result.programs["pins"] = _bind(found.pins)
    found.check_pins({name: file.sha256 for name, file in gate.items()})
    try:
        result.versions = json.loads(
            process.run([str(found.python), "-I", "-c", _PROBE], found.root).stdout.head
        )
    except ValueError:
        raise Problem(Script.SCRIPT_NOT_STARTED(path=found.python)) from None
    # Binding pandas' metadata file lets `status` notice an upgrade without starting a process.
    if pandas := result.versions.pop("pandas", ""):
        result.programs["pandas"] = _bind(Path(pandas))


def _bind(path: Path) -> BoundFile:
    return BoundFile(path=str(path), size=path.stat().st_size, sha256=file_sha256(path))


def _verdict(ended: process.Ended) -> tuple[Verdict, Message]:
    """Python also exits 1 when it crashes."""
    if ended.status is None:
        return Verdict.REVIEW, Script.SCRIPT_TIMEOUT(seconds=f"{process.MAX_SECONDS:g}")
    if any(_TRACEBACK.search(output.head + output.tail) for output in (ended.stderr, ended.stdout)):
        return Verdict.REVIEW, Script.SCRIPT_CRASHED()
    known = {0: (Verdict.PASS, Script.SCRIPT_PASSED()), 1: (Verdict.FAIL, Script.SCRIPT_BLOCKED())}
    return known.get(ended.status, (Verdict.REVIEW, Script.SCRIPT_UNDECIDED(status=ended.status)))


def _masked_log(output: bytes) -> bytes:
    """A model is told where these logs lie."""
    return masked(output.decode(errors="surrogateescape")).encode(errors="surrogateescape")
