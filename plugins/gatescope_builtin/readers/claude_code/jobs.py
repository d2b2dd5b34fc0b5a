"""Work whose end or output the log shows later: background commands, monitors, subagents and workflows."""

import html
import re

from msgspec import Struct
from msgspec.structs import replace

from gatescope.api import GAP, Keep, Logged, Outcome, Result, excerpt, exited, shorten_output

from .records import ToolDetail, tagged

_MOST_JOBS = 256
_REPORTED_CODE = re.compile(r"\bexit(?: code)?:? (-?\d{1,10})\)?$")
_CLOSING_LINE = re.compile(r"\s\[(?:exited with code (-?\d{1,10})|killed)\]$")
_HEAD_CUT = re.compile(r"\A\[Truncated\. Full output: .*\]\s*")
_ENDINGS = {"completed": Outcome.PASSED, "failed": Outcome.FAILED}


class BackgroundJob(Struct, array_like=True):
    """Work that goes on after its call has returned."""

    call: str
    tool: str
    ending: Result | None = None
    output: str = ""
    """What was seen of it while it ran."""

    @property
    def is_command(self) -> bool:
        return self.tool in ("Bash", "PowerShell", "Monitor")


class BackgroundJobs(Struct):
    """By the id that Claude Code gave each. A command stays until both its end and its output were seen."""

    known: dict[str, BackgroundJob] = {}

    def add(self, name: str, job: BackgroundJob) -> None:
        self.known[name] = job
        if len(self.known) > _MOST_JOBS:
            del self.known[next(iter(self.known))]

    def notified(self, text: str) -> list[Logged]:
        """A `<task-notification>` tells how a job ended, or brings a monitor's latest lines."""
        return [event for notice in text.split("<task-notification>")[1:] for event in self._notified(notice)]

    def _notified(self, notice: str) -> list[Logged]:
        name, status = tagged(notice, "task-id"), tagged(notice.partition("<event>")[0], "status")
        job = self.known.get(name) or BackgroundJob(tagged(notice, "tool-use-id"), "")
        if lines := tagged(notice, "event"):
            job.output = shorten_output(f"{job.output}{html.unescape(lines)}\n")
        if job.ending or not job.call or not _is_over(status):
            return []
        code = _REPORTED_CODE.search(tagged(notice, "summary"))
        job.ending = _ending(job, status, int(code[1]) if code else None)
        if not job.is_command:
            return self._show(name, job, tagged(notice, "result"))
        # A monitor passes on its standard output alone, and a read of a running job misses the end.
        return self._show(name, job, job.output + GAP if job.output else None)

    def polled(self, name: str, text: str, detail: ToolDetail, *, only_news: bool) -> list[Logged]:
        """A poll shows the status, and either all the output or what came since the last poll."""
        if (job := self.known.get(name)) is None:
            return []
        detail = detail.task or detail
        if not detail.status:  # a subagent's log keeps only the text
            header, code = text.partition("<output>")[0], tagged(text, "exit_code")
            output = tagged(text, "output") or f"{tagged(text, 'stdout')}\n{tagged(text, 'stderr')}"
            detail = ToolDetail(status=tagged(header, "status"), output=output)
            detail.exit_code = int(code) if re.fullmatch(r"-?\d{1,10}", code) else None
        output = detail.output or "\n".join(filter(None, (detail.stdout, detail.stderr)))
        output = _HEAD_CUT.sub(GAP, output)
        output = f"{job.output}\n{output}" if only_news and job.output else output
        if _is_over(detail.status):
            job.ending = _ending(job, detail.status, detail.exit_code)
        return self.read(name, output)

    def stopped(self, name: str) -> list[Logged]:
        """End a job that the agent killed."""
        return (
            self._notified(f"<task-id>{name}</task-id><status>killed</status>") if name in self.known else []
        )

    def read(self, name: str, output: str) -> list[Logged]:
        """The agent looked at what a job has printed."""
        if (job := self.known.get(name)) is None:
            return []
        output = output.rstrip(" \n") if not output.endswith(GAP) else output
        if job.is_command and (closing := _CLOSING_LINE.search(f"\n{output[-40:]}")):
            job.ending = job.ending or _ending(job, "", int(closing[1]) if closing[1] else None)
            output = output.removesuffix(closing[0][1:])
        if job.ending:
            return self._show(name, job, output)
        job.output = shorten_output(output)
        return []

    def _show(self, name: str, job: BackgroundJob, output: str | None) -> list[Logged]:
        assert job.ending
        result = replace(job.ending, provisional=job.is_command and (output is None or GAP in output))
        if output is not None:
            result.output = output if job.is_command else excerpt(output, Keep.OUTPUT)
            result.size = len(output) if job.is_command else len(output) or None
        job.output = ""
        if not result.provisional:
            self.known.pop(name, None)
        return [result]


def _is_over(status: str) -> bool:
    return status not in ("", "running", "pending")


def _ending(job: BackgroundJob, status: str, code: int | None) -> Result:
    result = replace(exited(job.call, code, ""), size=None)
    if code is None:
        result.outcome = _ENDINGS.get(status, Outcome.UNKNOWN)
    return result
