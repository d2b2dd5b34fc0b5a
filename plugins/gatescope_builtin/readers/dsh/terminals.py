"""DSH's terminals. Each shows a screen and no exit code, and a command is over once the prompt is back."""

import re

from msgspec import Struct

from gatescope.api import GAP, Logged, Result, exited, shorten_output

_MOST_TERMINALS = 64
_PROMPT = "dsh>"
_OPENED = re.compile(r"started terminal session (\S+)")
_MARKS = re.compile(r"\n\[(?:wait|lines|status): .*\](?:\n\[session: (\w+).*\])?(\n\[output truncated\])?\Z")


class DshTerminal(Struct, array_like=True):
    """One terminal's folder, and the command that is running in it."""

    folder: str = ""
    call: str = ""
    """The command that is not over. DSH stops waiting for one after a few seconds of silence."""
    echo: str = ""
    """Its first line, which the screen repeats."""
    output: str = ""
    job: str = ""
    """Its name as a background job."""

    def enter(self, call: str, first_line: str, moves_to: str) -> None:
        self.call, self.echo, self.folder = call, f"{first_line}\n", moves_to
        self.output = self.job = ""

    def shown(self, text: str) -> list[Logged]:
        """What was printed while a call waited. What came between two calls is lost."""
        return [self._result(self.output, text.removeprefix(self.echo))] if self.call else []

    def scrolled(self, text: str) -> list[Logged]:
        """A page of `terminal_read`, which tells of the command only if it reaches back to its start."""
        _, echo, since = text.rpartition(f"{_PROMPT} {self.echo}")
        return [self._result("", since)] if self.call and echo else []

    def _result(self, earlier: str, text: str) -> Result:
        marks = _MARKS.search(text, max(0, len(text) - 200))
        screen, session, is_cut = (text[: marks.start()], *marks.groups()) if marks else (text, None, None)
        is_over = screen.rstrip().endswith(_PROMPT) or session == "exited"
        screen = screen.rstrip().removesuffix(_PROMPT)
        result = exited(self.call, None, earlier + GAP * bool(is_cut) + screen + GAP * (not is_over))
        result.size, result.provisional = len(text), not is_over
        self.call, self.output = ("", "") if is_over else (self.call, shorten_output(result.output))
        return result


class DshTerminals(Struct):
    """A session's latest terminals, by name."""

    known: dict[str, DshTerminal] = {}

    def opened(self, text: str, folder: str) -> None:
        if started := _OPENED.match(text):
            self.named(started[1]).folder = folder

    def job_read(self, job: str, text: str) -> list[Logged]:
        terminal = next((each for each in self.known.values() if job and each.job == job), None)
        return terminal.shown(text) if terminal else []

    def named(self, name: str) -> DshTerminal:
        terminal = self.known.setdefault(name, DshTerminal())
        if len(self.known) > _MOST_TERMINALS:
            del self.known[next(iter(self.known))]
        return terminal
