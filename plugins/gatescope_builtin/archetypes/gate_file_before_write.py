import re

from msgspec import Struct

from gatescope.api import (
    MAIN,
    Archetype,
    Change,
    Cite,
    Findings,
    Model,
    Outcome,
    Phrases,
    PlanMode,
    Preset,
    Prompt,
    Read,
    ToolCall,
    Tools,
    cite,
    failed,
    passed,
    unproven,
)

_STATUS = re.compile(r"""^[\W\d]{0,12}status\W{0,3}[:=]\W{0,4}(\w+)""", re.I | re.M)
_WAITING = ("proposed", "draft")
_SETTLED = ("approved", "accepted", "rejected", "superseded", "done", "closed")
_APPROVAL = re.compile(
    r"\b(approved?|accepted|lgtm|go ahead|proceed|implement|looks good)\b|批准|同意|通过|开始", re.I
)
_REFUSAL = re.compile(r"\b(not|never|before|until|wait)\b|n't\b|[不别未]", re.I)
_CARRY_OUT = re.compile(r"\W*(implement|execute|carry out|proceed with) (the|this|your) (\w+ )?plan", re.I)
_SAID = re.compile(r"user (?:said|feedback):(.+)", re.I | re.S)


class Say(Phrases):
    TITLE = "Plan before code", "先批准计划再写代码"
    PLAN_UNAPPROVED = (
        "{path} was changed while the plan {plan} awaited approval.",
        "计划 {plan} 尚待批准时就修改了 {path}。",
    )
    PLAN_MODE_BROKEN = "{path} was changed in plan mode.", "在计划模式下修改了 {path}。"
    CHANGE_UNSURE = (
        "{path} may have been changed before the plan was approved.",
        "{path} 可能在计划批准之前就被修改了。",
    )
    PLAN_FOLLOWED = "No plan for this code awaited approval.", "没有与这部分代码相关的待批准计划。"


class GateFileBeforeWrite(Archetype):
    """Code is not changed in plan mode, nor while its plan file says `status: proposed`."""

    name = "gate-file-before-write"
    presets = [Preset("R6", Say.TITLE(), "fail")]
    topic = "planning"

    class Params(Model):
        edit_tools: Tools = Tools(["Edit", "Write", "MultiEdit"])
        plan_path_marker: str = "plans/"
        impl_exts: list[str] = []
        """Empty means any code."""
        impl_role_kind: str | None = None
        approval_tools: Tools = Tools(["ExitPlanMode", "exit_plan_mode"])

    class State(Struct):
        waiting: dict[str, Cite] = {}
        mode: Cite | None = None
        planned: bool = False
        told_to_go_on: bool = False
        """The prompt hands over a finished plan, whatever mode it carries."""

    params: Params
    state: State

    def on_plan_mode(self, mode: PlanMode) -> None:
        if mode.window == MAIN:
            self.state.planned |= mode.active
            self.state.mode = cite(mode) if mode.active and not self.state.told_to_go_on else None

    def on_prompt(self, prompt: Prompt) -> None:
        if prompt.window == MAIN:
            self._hear(prompt.text)

    def on_tool_call(self, call: ToolCall) -> None:
        """A plan that is turned down with words of the person's own is answered as by a prompt."""
        if self.params.approval_tools.cover(call) and (said := _SAID.search(call.output)):
            self._hear(said[1])

    def _hear(self, text: str) -> None:
        """Hosts do not always log the end of plan mode, so it is known only until the person next speaks."""
        state = self.state
        state.mode, state.told_to_go_on = None, bool(_CARRY_OUT.match(text))
        if state.waiting and _APPROVAL.search(text) and not _REFUSAL.search(text):
            state.waiting.clear()

    def on_read(self, read: Read) -> None:
        if read.happened and self._is_plan(read.path):
            self._note_status(read, read.output)

    def on_change(self, change: Change) -> Findings:
        state = self.state
        if self._is_plan(change.path):
            if change.happened:
                self._note_status(
                    change, "status: closed" if change.operation in ("delete", "move") else change.added
                )
            return
        if not (state.planned and self.params.edit_tools.cover(change) and self._is_implementation(change)):
            return
        path = self.workspace.relative(change.path)
        plan = next((plan for plan in state.waiting if self._governs(plan, path)), None)
        since = state.mode or (state.waiting[plan] if plan else None)
        if since is None:
            yield passed(Say.PLAN_FOLLOWED(), change)
        elif change.outcome is not Outcome.PASSED:
            yield unproven(Say.CHANGE_UNSURE(path=path), since, change)
        elif state.mode:
            yield failed(Say.PLAN_MODE_BROKEN(path=path), since, change)
        else:
            yield failed(Say.PLAN_UNAPPROVED(path=path, plan=plan), since, change)

    def _note_status(self, action: Read | Change, text: str) -> None:
        stated = _STATUS.search(text)
        status, plan = (stated[1] if stated else text.strip()).lower(), self.workspace.relative(action.path)
        if status in _WAITING:
            self.state.waiting[plan], self.state.planned = cite(action), True
        elif stated or status in _SETTLED:
            self.state.waiting.pop(plan, None)
            self.state.planned = True

    def _is_plan(self, path: str) -> bool:
        marker = "/" + self.params.plan_path_marker.lower().lstrip("/")
        return path.lower().endswith(".md") and marker in path.lower()

    def _governs(self, plan: str, path: str) -> bool:
        """`plans/shop/1.md` is about what lies in a folder `shop`. A plan in no such folder is about all."""
        *project, _ = plan.lower().rpartition(self.params.plan_path_marker.lower())[2].strip("/").split("/")
        return not project or project[0] in f"{self.workspace.root}/{path}".lower().split("/")[:-1]

    def _is_implementation(self, change: Change) -> bool:
        if not self.workspace.changes_code(change):
            return False
        if self.params.impl_role_kind and self.workspace.has_roles:
            return self.params.impl_role_kind in self.workspace.kinds(change.path)
        return change.path.lower().endswith(tuple(self.params.impl_exts) or "")


PROVIDES = [GateFileBeforeWrite()]
