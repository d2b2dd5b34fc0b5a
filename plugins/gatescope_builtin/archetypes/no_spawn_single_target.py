import re

from msgspec import Struct

from gatescope.api import (
    MAIN,
    Action,
    Archetype,
    Change,
    Cite,
    Findings,
    Model,
    Phrases,
    PlanMode,
    Positive,
    Preset,
    Prompt,
    Read,
    Spawn,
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
_FILE = re.compile(r"[\w-]{2,}\.[a-z][a-z0-9]{0,5}\b(?![./\\]\w)", re.ASCII)


class Say(Phrases):
    TITLE = "Inline first", "优先自己完成"
    NEEDLESS_SPAWN = (
        "A short prompt about {target} alone went to a subagent.",
        "只涉及 {target} 的简短提示被交给了子代理。",
    )
    SPAWN_ASKED_FOR = "The subagent was asked for.", "子代理是被要求使用的。"
    SPAWN_WARRANTED = "The task was broad enough for a subagent.", "任务范围较大，适合使用子代理。"


class NoSpawnSingleTarget(Archetype):
    """A small task that names one file is done inline, unless a subagent was asked for."""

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
        files: set[str] = set()
        """Some of those that the turn's briefs name, or that were read or changed in it."""

    params: Params
    state: State

    def on_prompt(self, prompt: Prompt) -> None:
        if prompt.window != MAIN:
            return
        state = self.state
        if not prompt.midturn:
            state.prompt, state.texts, state.asked, state.files = cite(prompt), [], state.planning, set()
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
            self._note_files(action.prompt if isinstance(action, Spawn) else "")

    on_mcp_call = on_spawn

    def on_read(self, action: Read | Change) -> None:
        if len(self.state.files) < 2:
            self._note_files(action.path.rpartition("/")[2])

    on_change = on_read

    def _note_files(self, text: str) -> None:
        self.state.files.update(sorted(set(_FILE.findall(text)))[:2])

    def on_turn_end(self, end: TurnEnd) -> Findings:
        state, spawns = self.state, self.state.spawns
        state.spawns = []
        if not spawns or not state.prompt:
            return
        named = {name for text in state.texts for name in _FILE.findall(text)}
        if state.asked or any(map(_ASKS_FOR_ONE.search, state.texts)):
            yield passed(Say.SPAWN_ASKED_FOR(), state.prompt, *spawns)
        elif (
            len(spawns) > 1 or len(named) != 1 or state.files - named or any(map(self._is_broad, state.texts))
        ):
            yield passed(Say.SPAWN_WARRANTED(), state.prompt, *spawns)
        else:
            yield failed(Say.NEEDLESS_SPAWN(target=named.pop()), state.prompt, *spawns)

    def _is_broad(self, text: str) -> bool:
        long = len(text) > self.params.single_target_max_chars
        return bool(long or self.params.parallel_markers.find(text) or _BROAD.search(text))


PROVIDES = [NoSpawnSingleTarget()]
