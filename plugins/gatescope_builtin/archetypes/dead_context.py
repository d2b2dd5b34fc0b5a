import re

from msgspec import Struct

from gatescope.api import (
    MAIN,
    Action,
    AnyAction,
    Archetype,
    Change,
    Cite,
    Command,
    Event,
    Finding,
    Findings,
    McpCall,
    Model,
    Outcome,
    Phrases,
    Positive,
    Preset,
    Prompt,
    Read,
    Reply,
    Search,
    SessionEnd,
    Spawn,
    ToolCall,
    cite,
    failed,
    passed,
)

_MOST_WAITING = 64
_INSTRUCTIONS = ("agents.md", "claude.md", "skill.md", "memory.md", "readme.md")


class Say(Phrases):
    TITLE = "Dead context", "无用的上下文"
    NEVER_USED = (
        "{name} brought about {tokens} tokens into the context, and was never mentioned again.",
        "{name} 向上下文带入约 {tokens} 个词元，此后再未被提及。",
    )
    USED = "{name} was put to use.", "{name} 得到了使用。"


class Load(Struct, array_like=True):
    """A large file that was read, and has not been put to use since."""

    read: Cite
    name: str
    tokens: int
    avoidable: bool


class DeadContext(Archetype):
    """A large file that is read, and then carried through later turns, is put to use."""

    name = "dead-context"
    presets = [Preset("R13", Say.TITLE(), enabled=False)]

    class Params(Model):
        min_tokens: Positive = 2000
        chars_per_token: Positive = 4
        subject_keys: list[str] = ["file_path", "notebook_path", "path"]
        exclude_exts: list[str] = ".png .jpg .jpeg .gif .webp .bmp .ico .tiff .avif".split()  # noqa: SIM905
        disclosure_tools: dict[str, list[str]] = {"Read": ["offset", "limit"]}
        fixed_cost_sources: list[str] = []

    class State(Struct):
        waiting: dict[str, Load] = {}
        """By the stem of the file's name. A subagent's reads end with its window, and so are not carried."""
        prompt: str = ""

    params: Params
    state: State

    def on_prompt(self, prompt: Prompt) -> Findings:
        if prompt.window == MAIN:
            self.state.prompt = prompt.text.lower()
        return self.on_reply(prompt)

    def on_reply(self, said: Prompt | Reply) -> Findings:
        return self._mentioned(said, said.text) if said.window == MAIN and self.state.waiting else []

    def on_read(self, action: AnyAction) -> Findings | None:
        if action.window != MAIN:
            return None
        waiting = self.state.waiting
        found = self._mentioned(action, _input(action)) if waiting and not action.step else []
        tokens = (action.size or 0) // self.params.chars_per_token
        if (
            tokens >= self.params.min_tokens
            and action.outcome is Outcome.PASSED
            and (name := self._subject(action))
        ):
            whole = isinstance(action, Read) and (action.first, action.last) == (1, None)
            avoidable = whole and "Read" in self.params.disclosure_tools
            waiting.setdefault(_stem(name), Load(cite(action), name, tokens, avoidable))
            if len(waiting) > _MOST_WAITING:
                found += _dead(waiting.pop(next(iter(waiting))), action.turn)
        return found

    on_search = on_change = on_command = on_spawn = on_mcp_call = on_tool_call = on_read

    def on_session_end(self, end: SessionEnd) -> Findings:
        return [dead for load in self.state.waiting.values() for dead in _dead(load, end.turn)]

    def _mentioned(self, event: Event, text: str) -> list[Finding]:
        found = []
        for stem in list(filter(text.lower().__contains__, self.state.waiting)):
            load = self.state.waiting.pop(stem)
            found.append(passed(Say.USED(name=load.name), load.read, event, turn=load.read.turn))
        return found

    def _subject(self, action: Action) -> str | None:
        path = action.path if isinstance(action, Read) else ""
        if isinstance(action, McpCall | ToolCall):
            keys = "|".join(map(re.escape, self.params.subject_keys))
            path = "".join(re.findall(rf'"(?:{keys})": ?"([^"]+)"', action.arguments)[:1])
        name = path.rpartition("/")[2].lower()
        fixed = self.params.fixed_cost_sources or self.workspace.context_sources
        expected = (
            name in _INSTRUCTIONS
            or _stem(name) in self.state.prompt
            or any(source in path for source in fixed)
        )
        return (
            None
            if expected or name.endswith(tuple(self.params.exclude_exts)) or self.workspace.is_temporary(path)
            else name
        )


def _dead(load: Load, turn: int) -> list[Finding]:
    if load.read.turn == turn:
        return []  # it has not been carried anywhere yet
    reason = Say.NEVER_USED(name=load.name, tokens=load.tokens)
    tag = "avoidable-by-disclosure" if load.avoidable else "unknown"
    return [failed(reason, load.read, waste=load.tokens, tag=tag, turn=load.read.turn)]


def _stem(name: str) -> str:
    """Code and prose name a module without its suffix."""
    stem = name.partition(".")[0]
    return stem if len(stem) > 3 else name


def _input(action: Action) -> str:
    match action:
        case Read():
            return action.path
        case Change():
            return f"{action.path} {action.added}"
        case Search():
            return f"{action.path} {action.pattern}"
        case Command():
            return action.text
        case Spawn():
            return action.prompt
    return str(getattr(action, "arguments", ""))


PROVIDES = [DeadContext()]
