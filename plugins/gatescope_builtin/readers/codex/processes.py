"""Commands that outlive their call. A poll or a completed item tells how they end."""

from msgspec import Struct

from gatescope.api import Logged, Outcome, Result, exited, shorten_output

_MOST_PROCESSES = 256


class Process(Struct, array_like=True):
    """A command that still runs, with its output so far."""

    call: str
    id: str
    """Codex's own, if the log shows it."""
    command: str
    output: str


class Processes(Struct):
    """The latest of those that still run."""

    running: list[Process] = []

    def add(self, result: Result, process_id: str, command: str) -> None:
        self.running.append(Process(result.id, process_id, command, shorten_output(result.output)))
        del self.running[:-_MOST_PROCESSES]

    def named(self, process_id: str) -> Process | None:
        """The latest, since Codex uses ids again."""
        return next((each for each in reversed(self.running) if process_id and each.id == process_id), None)

    def take(self, call: str, process_id: str, command: str) -> Process | None:
        """The process that a completed item is about, which then no longer runs."""
        for each in self.running:
            if each.call == call or (each.command == command and each.id in ("", process_id)):
                self.running.remove(each)
                return each
        return None

    def polled(self, process_id: str, poll: Result) -> list[Logged]:
        """Add a poll's output to its process, and give the result if that has now exited."""
        if (process := self.named(process_id)) is None or poll.outcome is Outcome.REFUSED:
            return []
        process.output = shorten_output(process.output + poll.output)
        if poll.exit_code is None:
            return []
        self.running.remove(process)
        return [exited(process.call, poll.exit_code, process.output)]
