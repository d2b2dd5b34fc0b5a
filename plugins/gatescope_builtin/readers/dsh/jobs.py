"""Background commands and subagents, whose end and output come after their call's result."""

import re

from msgspec import Struct

from gatescope.api import GAP, Keep, Logged, Outcome, Result, excerpt, exited, shorten_output

_MOST_JOBS = 256
_EXIT_CODE = re.compile(r"exit code: (-?\d{1,10})")
_STATUS = re.compile(r"\[status: (\w+)(?:, ([^\]\n]*))?\]")
_NOTICE = re.compile(r"background job (\S+) .*?finished " + _STATUS.pattern, re.DOTALL)
_UNFINISHED = ("running", "stopping")


def exit_code_in(detail: str) -> int | None:
    """The exit code that a job's status line states, if it states one."""
    return int(code[1]) if (code := _EXIT_CODE.search(detail)) else None


class DshJob(Struct, array_like=True):
    """A background command or subagent, and the call that began it."""

    call: str
    output: str = ""
    """What has been read of it. Each read gives only what is new."""
    ended: bool = False


class DshJobs(Struct):
    """A command stays until its output has been read to the end."""

    known: dict[str, DshJob] = {}

    def add(self, name: str, call: str, output: str = "") -> None:
        self.known[name] = DshJob(call, shorten_output(output))
        if len(self.known) > _MOST_JOBS:
            del self.known[next(iter(self.known))]

    def noticed(self, text: str) -> list[Logged]:
        """The result that a notice of a job's end gives."""
        notice = _NOTICE.search(text[: Keep.COMMAND])
        return self.settled(notice[1], notice[2], notice[3] or "") if notice else []

    def settled(self, name: str, status: str, detail: str) -> list[Logged]:
        """A provisional result for a job that ended before all of its output was read."""
        if status in _UNFINISHED or (job := self.known.get(name)) is None or job.ended:
            return []
        job.ended, result = True, exited(job.call, exit_code_in(detail), job.output and job.output + GAP)
        result.size, result.provisional = None, True
        return [result]

    def read(self, name: str, text: str) -> list[Logged]:
        """Add newly read output to a job, and give its final result if it has ended."""
        news, _, last = text.rstrip().rpartition("\n")
        if (job := self.known.get(name)) is None or not (status := _STATUS.match(last)):
            return []
        output = job.output + ("" if news == "(no new output)" else f"{news}\n")
        if status[1] in _UNFINISHED:
            job.output = shorten_output(output)
            return []
        return [exited(self.known.pop(name).call, exit_code_in(status[2] or ""), output)]

    def agent_ended(self, agent: str, report: str) -> list[Logged]:
        if (job := self.known.pop(agent, None)) is None:
            return []
        output = excerpt(report, Keep.OUTPUT)
        return [Result(id=job.call, outcome=Outcome.PASSED, output=output, size=len(report) or None)]
