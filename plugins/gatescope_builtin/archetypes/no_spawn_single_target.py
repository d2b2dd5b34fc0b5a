import re

from msgspec import Struct

from gatescope.api import (
    MAIN,
    Action,
    Archetype,
    Cite,
    Findings,
    Model,
    Phrases,
    PlanMode,
    Positive,
    Preset,
    Prompt,
    ToolCall,
    Tools,
    TurnEnd,
    Words,
    cite,
    failed,
    passed,
)

_ASKS_FOR_ONE = re.compile(
    r"agents?\b|\b(spawn|delegate|task tool|fork)|^[/$]\w|代理|智能体|子任务|委派", re.I
)
_BROAD = re.compile(
    r"\b(all|every\w*|entire|whole|across|codebase|repo(sitory)?|project|explore|research|investigate|audit|review"
    r"|plan|continue|go ahead|proceed|yes)\b|所有|全部|整个|分别|并行|调研|继续",
    re.I,
)


class Say(Phrases):
    TITLE = "Inline first", "优先自己完成"
    NEEDLESS_SPAWN = (
        "A short prompt with one target went to a subagent.",
        "只有单个目标的简短提示被交给了子代理。",
    )
    SPAWN_ASKED_FOR = "The subagent was asked for.", "子代理是被要求使用的。"
    SPAWN_WARRANTED = "The task was broad enough for a subagent.", "任务范围较大，适合使用子代理。"


class NoSpawnSingleTarget(Archetype):
    """A small task with one target is done inline, unless a subagent was asked for."""

    name = "no-spawn-single-target"
    presets = [Preset("R2", Say.TITLE())]

    class Params(Model):
        spawn_tools: Tools = Tools(["Agent", "Task"])
        single_target_max_chars: Positive = 240
        parallel_markers: Words = Words(["parallel", "fan-out", "each", "both", "all of"])

    class State(Struct):
        prompt: Cite | None = None
        texts: list[str] = []
        """The turn's prompts. Few turns have a subagent, so they are read only then."""
        asked: bool = False
        """By a skill or plan mode that the person chose."""
        planning: bool = False
        spawns: list[Cite] = []

    params: Params
    state: State

    def on_prompt(self, prompt: Prompt) -> None:
        if prompt.window != MAIN:
            return
        state = self.state
        if not prompt.midturn:
            state.prompt, state.texts, state.asked = cite(prompt), [], state.planning
        state.texts.append(prompt.text)

    def on_plan_mode(self, mode: PlanMode) -> None:
        self.state.planning = mode.active
        self.state.asked |= mode.active

    def on_tool_call(self, call: ToolCall) -> None:
        self.state.asked |= bool(call.skill)
        self.on_spawn(call)

    def on_spawn(self, action: Action) -> None:
        if action.window == MAIN and self.params.spawn_tools.cover(action) and action.happened:
            self.state.spawns = [*self.state.spawns[:2], cite(action)]

    on_mcp_call = on_spawn

    def on_turn_end(self, end: TurnEnd) -> Findings:
        state, spawns = self.state, self.state.spawns
        state.spawns = []
        if not spawns or not state.prompt:
            return
        if state.asked or any(map(_ASKS_FOR_ONE.search, state.texts)):
            yield passed(Say.SPAWN_ASKED_FOR(), state.prompt, *spawns)
        elif len(spawns) > 1 or any(map(self._is_broad, state.texts)):
            yield passed(Say.SPAWN_WARRANTED(), state.prompt, *spawns)
        else:
            yield failed(Say.NEEDLESS_SPAWN(), state.prompt, *spawns)

    def _is_broad(self, text: str) -> bool:
        long = len(text) > self.params.single_target_max_chars
        return bool(long or self.params.parallel_markers.find(text) or _BROAD.search(text))


PROVIDES = [NoSpawnSingleTarget()]
