"""`doctor`: whether the state folder, the plugins and the logs are sound."""

import platform
import tempfile
from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from gatescope import __version__
from gatescope.base.folders import writable_state
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.system import Doctor
from gatescope.base.validation import Model
from gatescope.plugin_host.component import BUILT_IN, KINDS
from gatescope.plugin_host.registry import installed
from gatescope.tools.logs.doctor_checks import check_logs
from gatescope.tools.plugins import plugin_failures
from gatescope.tools.tool import Caller, ToolResult, describe_fault, tool


class DoctorCheck(Model):
    """One thing that the doctor looked at, with a fix if it is wrong."""

    name: str
    state: Literal["ok", "failed", "skipped"]
    detail: Message
    fix: Message | None = None


class Diagnosis(ToolResult):
    """All of the doctor's checks. It is ready unless one failed."""

    ready: bool
    checks: list[DoctorCheck]

    @property
    def exit_code(self) -> int:
        return 0 if self.ready else 2

    def lines(self) -> Iterator[Message | str]:
        yield Doctor.READY() if self.ready else Doctor.NOT_READY()
        for check in self.checks:
            yield Doctor.CHECK(state=check.state.ljust(7), name=check.name, detail=check.detail)
            if check.fix:
                yield Doctor.FIX(fix=check.fix)


class DoctorArguments(Model):
    engine: str | None = Field(None, description="Also require this engine.")


@tool(group="system", read_only=True)
def doctor(arguments: DoctorArguments, caller: Caller) -> Diagnosis:
    """Say whether Gatescope is ready, with a fix for whatever is not. READY is not a PASS."""
    versions = Doctor.VERSIONS(version=__version__, python=platform.python_version())
    checks = [DoctorCheck(name="version", state="ok", detail=versions), _state_folder()]
    logs = _logs(caller) if checks[1].state == "ok" else []  # first, since judging them may crash a plugin
    checks += [*_plugins(), *logs]
    if arguments.engine:
        checks.append(_engine(arguments.engine))
    return Diagnosis(ready=all(check.state != "failed" for check in checks), checks=checks)


def _state_folder() -> DoctorCheck:
    try:
        with tempfile.TemporaryFile(dir=(folder := writable_state()), buffering=0) as probe:
            probe.write(b"probe")
    except (OSError, Problem) as error:
        return DoctorCheck(name="state", state="failed", detail=describe_fault(error), fix=Doctor.FIX_STATE())
    return DoctorCheck(name="state", state="ok", detail=Doctor.STATE_WRITABLE(path=folder))


def _plugins() -> Iterator[DoctorCheck]:
    counts = {kind: len(installed().identities(kind)) for kind in KINDS}
    usable = counts["reader"] and counts["engine"]
    fix = None if usable else Doctor.FIX_PLUGIN(package=BUILT_IN)
    yield DoctorCheck(
        name="plugins", state="ok" if usable else "failed", detail=Doctor.PLUGINS_LOADED(**counts), fix=fix
    )
    for failure in plugin_failures():
        detail = Doctor.PLUGIN_BROKEN(package=failure.package, reason=failure.reason)
        yield DoctorCheck(
            name="plugins", state="failed", detail=detail, fix=Doctor.FIX_PLUGIN(package=failure.package)
        )


def _logs(caller: Caller) -> list[DoctorCheck]:
    try:
        return [
            DoctorCheck(name=n, state=state, detail=detail, fix=fix)
            for n, state, detail, fix in check_logs(caller)
        ]
    except Problem as problem:
        return [DoctorCheck(name="logs", state="failed", detail=problem.message)]


def _engine(name: str) -> DoctorCheck:
    names = installed().identities("engine")
    if name in names:
        return DoctorCheck(name="engine", state="ok", detail=Doctor.ENGINE_FOUND(name=name))
    fix = Doctor.FIX_ENGINE(names=", ".join(names))
    return DoctorCheck(name="engine", state="failed", detail=Doctor.ENGINE_UNKNOWN(name=name), fix=fix)
