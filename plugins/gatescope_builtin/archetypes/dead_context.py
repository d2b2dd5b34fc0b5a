import re

from msgspec import Struct

from gatescope.api import (
    MAIN,
    Action,
    Archetype,
    Change,
    Cite,
    Command,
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
    read: Cite
    tokens: int
    avoidable: bool
    stem: str


class DeadContext(Archetype):
    """A large file that is read, and then carried through later turns, is put to use."""

    name = "dead-context"
    presets = [Preset("R13", Say.TITLE())]

    class Params(Model):
        min_tokens: Positive = 2000
        chars_per_token: Positive = 4
        subject_keys: list[str] = ["file_path", "notebook_path", "path"]
        exclude_exts: list[str] = ".png .jpg .jpeg .gif .webp .bmp .ico .tiff .avif".split()  # noqa: SIM905
        disclosure_tools: dict[str, list[str]] = {"Read": ["offset", "limit"]}
        fixed_cost_sources: list[str] = []

    class State(Struct):
        waiting: dict[str, Load] = {}
        """By file name. A subagent's reads end with its window, and so are not carried."""
        prompt: str = ""

    params: Params
    state: State

    def on_prompt(self, prompt: Prompt) -> Findings:
        if prompt.window == MAIN:
            self.state.prompt = prompt.text.lower()
        return self._mentioned(prompt, prompt.text)

    def on_reply(self, reply: Reply) -> Findings:
        return self._mentioned(reply, reply.text)

    def on_action(self, action: Action) -> Findings | None:
        if action.window != MAIN:
            return None
        found = [*self._mentioned(action, _input(action))] if self.state.waiting and not action.step else []
        tokens = (action.size or 0) // self.params.chars_per_token
        if (
            tokens >= self.params.min_tokens
            and action.outcome is Outcome.PASSED
            and (name := self._subject(action))
        ):
            whole = isinstance(action, Read) and (action.first, action.last) == (1, None)
            self.state.waiting.setdefault(
                name,
                Load(cite(action), tokens, whole and "Read" in self.params.disclosure_tools, _stem(name)),
            )
            if len(self.state.waiting) > _MOST_WAITING:
                oldest = next(iter(self.state.waiting))
                found += self._dead(oldest, self.state.waiting.pop(oldest), action.turn)
        return found

    def on_session_end(self, end: SessionEnd) -> Findings:
        return [
            dead for name, load in self.state.waiting.items() for dead in self._dead(name, load, end.turn)
        ]

    def _dead(self, name: str, load: Load, turn: int) -> list[Finding]:
        reason, tag = (
            Say.NEVER_USED(name=name, tokens=load.tokens),
            "avoidable-by-disclosure" if load.avoidable else "unknown",
        )
        return (
            [failed(reason, load.read, waste=load.tokens, tag=tag, turn=load.read.turn)]
            if load.read.turn < turn
            else []
        )

    def _mentioned(self, event: Prompt | Reply | Action, text: str) -> list[Finding]:
        if event.window != MAIN or not self.state.waiting:
            return []
        text = text.lower()
        used = [name for name, load in self.state.waiting.items() if load.stem in text]
        if not used:
            return []
        loads = [(name, self.state.waiting.pop(name).read) for name in used]
        return [passed(Say.USED(name=name), read, event, turn=read.turn) for name, read in loads]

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


def _stem(name: str) -> str:
    """Code and prose name a module without its suffix."""
    stem = name.partition(".")[0]
    return stem if len(stem) > 3 else name


def _input(action: Action) -> str:
    match action:
        case Change():
            return f"{action.path} {action.added}"
        case Read():
            return action.path
        case Search():
            return f"{action.path} {action.pattern}"
        case Command():
            return action.text
        case Spawn():
            return action.prompt
    return str(getattr(action, "arguments", ""))


PROVIDES = [DeadContext()]
