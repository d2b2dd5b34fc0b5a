"""The calls inside an `exec` script.

A completed item is the fact. It comes only when its call is over, though, and not at all in some logs. So the
script's text supplies what no item has told: the place of a command that still runs, and the calls of old logs.
"""

import json
import re
from typing import Self

from msgspec import Struct, convert

from gatescope.api import AnyAction, Logged, Outcome, Result, shorten_output, stated_result

from .actions import SHELLS, asked
from .javascript import calls_in
from .outcomes import REFUSAL, command_result
from .processes import Processes
from .records import CodexArguments

_COMPUTED = "$UNKNOWN"
_STILL_RUNNING = re.compile(r"Script running with cell ID (\w+)")


class SpelledCall(Struct, array_like=True):
    """A call that stands in a script's text, whether or not it was reached."""

    id: str
    tool: str
    given: dict[str, str]
    printed: bool
    emitted: bool = False
    answered: bool = False

    @property
    def command(self) -> str:
        """Empty if it is no command, or one that the script computes."""
        text = self.given.get("cmd") or self.given.get("command") or ""
        return text if self.tool in SHELLS else ""

    def actions(self, cwd: str) -> list[AnyAction]:
        """Nothing after the first time."""
        if self.emitted:
            return []
        self.emitted, given = True, convert(self.given, CodexArguments)
        given.cmd = self.command or _COMPUTED
        actions = asked(self.id, self.tool, given, json.dumps(self.given, ensure_ascii=False), cwd)
        for action in actions:
            action.inner = True
        return actions


class ExecScript(Struct):
    """A script that has not ended: its calls, and what it has printed so far."""

    calls: list[SpelledCall]
    cwd: str
    printed: list[str] = []
    cell: str = ""
    """Its id once it has outlived its call."""

    @classmethod
    def of(cls, call: str, source: str, cwd: str) -> Self:
        return cls([SpelledCall(f"{call}#{at}", *found) for at, found in enumerate(calls_in(source))], cwd)

    def actions(self) -> list[AnyAction]:
        """Of all the calls that no item has told of."""
        return [action for call in self.calls if not call.answered for action in call.actions(self.cwd)]

    def running_command(self) -> list[AnyAction]:
        """What a script that has outlived its call is waiting for."""
        return next((call.actions(self.cwd) for call in self.calls if call.command and not call.answered), [])

    def commands_before(self, later: SpelledCall) -> list[AnyAction]:
        """Those that began before a call that has ended, and still run."""
        earlier = self.calls[: self.calls.index(later)]
        return [
            action
            for call in earlier
            if call.command and not call.answered
            for action in call.actions(self.cwd)
        ]

    def claim(self, tool: str, command: str) -> SpelledCall | None:
        """The call that a completed item answers."""
        unanswered = [call for call in self.calls if not call.answered]
        same = [call for call in unanswered if call.tool == tool or (call.tool in SHELLS and tool in SHELLS)]
        found = [call for call in same if call.command == command]
        found += [call for call in same if not call.command or "${" in call.command]
        if tool == "apply_patch":  # Codex applies a patch in a command without running the command
            found += [call for call in unanswered if "*** Begin Patch" in call.command]
        if found:
            found[0].answered = True
        return found[0] if found else None

    def goes_on(self, blocks: list[str]) -> bool:
        """Takes an output of the script: its status, then what it printed."""
        self.printed += blocks[1:]
        if running := _STILL_RUNNING.match(blocks[0]):
            self.cell, self.printed = running[1], [*map(_kept, self.printed)]
        return bool(running)

    def ended(self, status: str, processes: Processes, *, itemized: bool) -> list[Logged]:
        """The calls that no item answered, by what the script chose to print of them."""
        failed, text = status.startswith(("Script failed", "Script terminated")), "\n".join(self.printed)
        shown, events = self._shown(failed), list[Logged]()
        for call in self.calls:
            if call.answered:
                continue
            result, process_id = shown.get(call.id) or (Result(id=call.id, outcome=Outcome.UNKNOWN), "")
            if itemized and (failed or call.tool == "apply_patch") and not call.emitted:
                continue  # had it run, it would have an item, or will have one when it ends
            events += call.actions(self.cwd)
            if call.tool == "write_stdin":
                events += [] if itemized else processes.polled(call.given.get("session_id", ""), result)
            if call.tool not in SHELLS:  # any other tool throws when it fails, which fails the script
                done = status.startswith("Script completed") and (call.tool != "apply_patch" or call.given)
                events.append(Result(id=call.id, outcome=Outcome.PASSED if done else Outcome.UNKNOWN))
                events += [stated_result(f"{call.id}#shell", "")] * call.tool.startswith("mcp__")
                continue
            if len(self.calls) == 1 and failed:
                refused = REFUSAL.search(text[:300]) or "SyntaxError" in text[:30]
                result.outcome = Outcome.REFUSED if refused else Outcome.UNKNOWN
            if result.outcome in (Outcome.RUNNING, Outcome.UNKNOWN):
                result.provisional = True
                processes.add(result, process_id, call.command)
            events.append(result)
        return events

    def _shown(self, failed: bool) -> dict[str, tuple[Result, str]]:
        """A block of output belongs to a command only if each has one, and their order is beyond doubt."""
        commands = [call for call in self.calls if call.tool in (*SHELLS, "write_stdin")]
        if len(self.printed) == len(self.calls):
            blocks = [block for call, block in zip(self.calls, self.printed, strict=True) if call in commands]
        else:
            blocks = ["\n".join(self.printed)] if len(commands) == len(self.calls) == 1 else self.printed
        if len(blocks) != len(commands) or (failed and len(self.calls) > 1):
            return {}
        found = [command_result(call.id, block) for call, block in zip(commands, blocks, strict=True)]
        if len({result.outcome for result, _ in found}) > 1 and not all(call.printed for call in commands):
            return {}
        for result, _ in found:
            if result.outcome is Outcome.REFUSED:
                result.outcome = Outcome.UNKNOWN  # that was the command's output, not a refusal
        return {result.id: (result, process_id) for result, process_id in found}


def _kept(block: str) -> str:
    """A block in JSON must stay whole to be read, and Codex bounds those."""
    return block if block.startswith("{") else shorten_output(block)
