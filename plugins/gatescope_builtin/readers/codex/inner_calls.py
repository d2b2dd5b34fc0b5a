"""The calls that have no output of their own: those inside scripts, and processes that outlive their call."""

import json

from msgspec import Struct, field

from gatescope.api import GAP, AnyAction, Command, Keep, Logged, Outcome, Result

from .actions import asked, executed
from .outcomes import item_result, served_result
from .processes import Processes
from .records import CodexArguments, CompletedItem
from .scripts import ExecScript


class InnerCalls(Struct):
    """Matches completed items to the scripts and processes that they came from."""

    itemized: bool = False
    """The log has a completed item for each command and patch."""
    scripts: dict[str, ExecScript] = {}
    """Those that have not ended, by the id of their call."""
    processes: Processes = field(default_factory=Processes)
    last_patch: float = 0
    """When the latest patch began, in milliseconds."""

    def started(self, call: str, source: str, cwd: str) -> list[AnyAction]:
        """Note a script. Its text gives the actions only in a log without completed items."""
        script = self.scripts[call] = ExecScript.of(call, source, cwd)
        return [] if self.itemized else script.actions()

    def answered(self, call: str, cell: str, blocks: list[str]) -> list[Logged]:
        """Takes the output of a script's own call, or of a `wait` for its cell."""
        key = next((key for key, script in self.scripts.items() if cell and script.cell == cell), call)
        if (script := self.scripts.get(key)) is None:
            return []
        if script.goes_on(blocks):
            return [*script.running_command()]
        return self.scripts.pop(key).ended(blocks[0], self.processes, itemized=self.itemized)

    def abandoned(self) -> list[Logged]:
        """At the end of a turn, what the scripts that never ended may have done."""
        scripts, self.scripts = self.scripts.values(), {}
        return [event for each in scripts for event in each.ended("", self.processes, itemized=self.itemized)]

    def command_completed(self, item: CompletedItem, item_id: str, began: float | None) -> list[Logged]:
        command = executed(item)
        if process := self.processes.take(item_id, str(item.process_id or ""), command.text[: Keep.COMMAND]):
            result = item_result(process.call, item)
            result.output = result.output or process.output
            return [result]
        if not (self.itemized or self.scripts):
            return []  # a poll has told already
        result = item_result(item_id, item)
        events = self.told(command.tool, [command], result)
        if command in events and began and began < self.last_patch and result.outcome is Outcome.PASSED:
            # It takes its place after a patch that it began before, so its success must not speak for that.
            result.outcome, result.exit_code, result.output = Outcome.UNKNOWN, None, GAP
        return events

    def mcp_completed(self, item: CompletedItem, item_id: str, text: str) -> list[Logged]:
        tool, arguments = f"mcp__{item.server}__{item.tool}", json.dumps(item.arguments, ensure_ascii=False)
        cwd = next((script.cwd for script in reversed(self.scripts.values())), "")
        actions = asked(item_id, tool, CodexArguments(), arguments, cwd)
        outcome = Outcome.PASSED if item.status == "completed" else Outcome.FAILED
        result = Result(id=item_id, outcome=outcome, output=text[: Keep.NOTE], size=len(text))
        events = self.told(tool, actions, result)
        return [*events, served_result(result.id, text)] if len(actions) > 1 else events

    def told(self, tool: str, actions: list[AnyAction], result: Result) -> list[Logged]:
        """An item as a call of its own, or as the answer to one that was emitted from a script's text."""
        command = actions[0].text if actions and isinstance(actions[0], Command) else ""
        events: list[Logged] = []
        for script in reversed(self.scripts.values()):
            if spelled := script.claim(tool, command):
                if spelled.emitted and spelled.given and spelled.command == command:
                    result.id = spelled.id
                    return [result]
                events += script.commands_before(spelled)
                events += [Result(id=spelled.id, outcome=Outcome.REFUSED)] * spelled.emitted
                break
        for action in actions:
            action.id, action.inner = action.id or result.id, True
        return [*events, *actions, result]
