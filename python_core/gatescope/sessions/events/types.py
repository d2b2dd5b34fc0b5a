"""The events of a session. Log readers produce them; the store keeps them; archetypes judge them.

Events are stored by field name, so a field may be added, with a default, but never renamed.
"""

import re
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from gatescope.sessions.events.excerpts import Cut, how_cut
from gatescope.sessions.events.paths import within

_SPACE = re.compile(r"\s")
_SPACED = re.compile(r"""\A([\w-]+=(?!["']))?+(\S*\s.*)""", re.DOTALL)
MAIN = ""
"""The window of the agent that the person talks to."""


class Outcome(StrEnum):
    """How an action ended, as far as the log shows."""

    PASSED = "passed"
    FAILED = "failed"
    REFUSED = "refused"
    """It never ran: a person, a hook or the agent's own checks stopped it."""
    RUNNING = "running"
    UNKNOWN = "unknown"


class Event(Struct, tag=True, kw_only=True, omit_defaults=True, gc=False):
    """Anything that happened in a session."""

    time: float = 0.0
    """Seconds since 1970, or 0 if the log does not say. Order comes from position, not from time."""
    id: str = ""
    """Prompts, requests and calls need one: equal in every copy of the log, and unlike any other's."""
    window: str = MAIN
    """Whose context window it happened in: MAIN, or a subagent's id."""
    inherited: bool = False
    """The log itself shows this to be a copy of another thread's history."""
    turn: int = 0
    """Set by the core. Turns count from 1; a subagent's events carry the turn that started or resumed it."""
    seq: int = 0
    """Set by the core: the place in the session's timeline. For an action, that of the call."""


class Prompt(Event, kw_only=True):
    """Something a person asked. In a subagent's window, what its parent asked."""

    text: str
    midturn: bool = False
    """Typed while the agent was working, so it opens no turn."""
    group: str = ""
    """The agent's own name for the turn, if its subagents' logs repeat it."""


class Reply(Event, kw_only=True):
    """Text that the agent wrote."""

    text: str


class Stop(Event, kw_only=True):
    """The agent handed control back. A hook or a notification may still carry the same turn on."""

    reason: Literal["completed", "interrupted", "error"] = "completed"


class Request(Event, kw_only=True):
    """One response of a model, with its usage. The four counts never overlap.

    A reader may emit a response again under the same id, with a larger output. It is counted once.
    """

    model: str = ""
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0
    cache_write_1h: int = 0
    """The part of `cache_write` that is kept for an hour, at a higher price."""
    context_limit: int | None = None
    purpose: Literal["chat", "compaction", "advice", "totals"] = "chat"
    """Only a `chat` request is sent the window's own context. `advice` is another model's, asked on the way.

    `totals` is no one request, but usage that the log only states for many together.
    """
    tier: str = ""
    """The provider's name for a speed or priority other than its standard, such as `fast` or `priority`."""
    region: str = ""
    """`us` if the provider was told to keep it in the United States, at a surcharge."""
    tool: str = ""
    """The first tool that the response called."""

    @property
    def context(self) -> int:
        """Tokens sent. Zero for `totals`, and when the event only adds output to a response logged in parts."""
        return 0 if self.purpose == "totals" else self.input + self.cache_read + self.cache_write


class Opened(Event, kw_only=True):
    """The first event of a subagent's window, with the clues that link it to the call that spawned it."""

    agent_type: str = ""
    prompt: str = ""
    group: str = ""
    helper: bool = False
    """Started by the agent's own machinery, such as compaction, and by no call."""
    workflow: str = ""
    """If one call started several subagents, the name that its result gave them all."""


class Hook(Event, kw_only=True):
    """A hook ran. REFUSED means that it blocked on purpose; FAILED, that it broke."""

    name: str
    trigger: str = ""
    command: str = ""
    outcome: Outcome = Outcome.PASSED
    output: str = ""


class Injection(Event, kw_only=True):
    """Context that the harness added: instruction files, listings, reminders, a hook's output."""

    kind: str
    source: str = ""
    size: int = 0
    """In characters. `text` is only the beginning."""
    text: str = ""


class Compaction(Event, kw_only=True):
    """The window's history was replaced by a summary."""


class PlanMode(Event, kw_only=True):
    """The agent's own plan mode began, or ended with the person's approval."""

    active: bool


class Action(Event, kw_only=True):
    """Something the agent did with a tool. A reader emits it when the call is made, and a Result later.

    The core joins the two, so an archetype gets the action once its call has returned. The actions of one
    call, such as a patch to several files, share its id.
    """

    tool: str
    """The agent's own name for the tool."""
    inner: bool = False
    """A step inside another call, such as a script or a shell command. It counts as no call of its own."""
    outcome: Outcome = Outcome.UNKNOWN
    output: str = ""
    """A bounded excerpt of what came back."""
    size: int | None = None
    """How many characters came back, if known."""
    step: int = 0
    """Its place among the steps of one shell command, from 1."""
    late: bool = False
    """It came before, as running or unanswered, and now comes again with its outcome."""

    @property
    def cut(self) -> Cut:
        """How `output` was shortened: `sifted` kept every deciding line, and `blind` may have lost some."""
        return how_cut(self.output)

    @property
    def happened(self) -> bool:
        """False if it is known to have had no effect."""
        return self.outcome is not Outcome.FAILED and self.outcome is not Outcome.REFUSED

    @property
    def place(self) -> tuple[int, int]:
        """Orders actions by when they began, whenever their results came."""
        return self.seq, self.step


class Read(Action, kw_only=True):
    """A file, or some of its lines, came into the context."""

    path: str
    first: int | None = 1
    """The first line, from 1. None if the part that was read is not known."""
    last: int | None = None
    """None means to the end."""


class Search(Action, kw_only=True):
    """A search in files, or among their names."""

    pattern: str
    path: str
    options: str = ""
    """Whatever else shapes the result, so that equal searches have equal fields."""
    names_only: bool = False
    """It looks at file names, as Glob and `find` do, and not into files."""


class Change(Action, kw_only=True):
    """One file was edited, written, deleted or renamed."""

    path: str
    operation: Literal["edit", "write", "delete", "move"] = "edit"
    """`move` is the old name of a file that was renamed; the new name gets a change of its own."""
    added: str = ""
    removed: str = ""
    captured: bool = False
    """The file took a program's output, and not text that the agent wrote."""


class Command(Action, kw_only=True):
    """A whole shell command line. The programs, reads, changes and checks in it follow as its steps."""

    text: str
    cwd: str = ""
    shell: Literal["posix", "powershell"] = "posix"
    exit_code: int | None = None
    ended: float = 0.0
    """Set by the core: when its result came, or 0 if none has."""
    changes: list[Change] | None = None
    """The files that the host saw it change, or None if the host did not look. They come as steps too."""


CheckKind = Literal["test", "build", "lint", "typecheck"]
_COMPILED = ("rust", "go", "jvm", "dotnet", "swift")
"""Where no check passes unless the code builds."""
_USUAL_FOLDERS = {"test": ("test", "tests", "spec")}
"""Where a kind of check looks when it is pointed at nothing. For the other kinds it is `src`."""


class GitMessage(Struct, gc=False):
    """What a command says of a commit, or a pull request's title, a blank line and its body."""

    kind: Literal["commit", "pr"]
    text: str
    """With UNKNOWN for each part that the command does not show."""
    file: str = ""
    """The file that the last of those parts is read from."""
    amends: bool = False
    """It replaces the last message, or of a pull request's the part that it gives."""


class Run(Action, kw_only=True):
    """Made by the core: one program that a Command ran. `tool` is its name, and `outcome` its own.

    An unknown tool that may have changed files, without saying which, also comes as a Run.
    """

    layers: list[list[str]]
    """Its words under each wrapper, outermost first: `sudo rm x`, then `rm x`."""
    cwd: str = ""
    certain: bool = True
    """False if it stood behind a condition whose result the log does not show."""
    idle: bool = False
    """Asked only for its help or version, or for a dry run."""
    script: bool = False
    """It runs code whose purpose is not known."""
    writes: Literal["no", "maybe", "likely"] = "no"
    """Whether it changed files beyond those that come as Change events."""
    message: GitMessage | None = None
    code: str = ""
    """What an interpreter was given in the command itself, as an argument or a here-document."""

    @property
    def text(self) -> str:
        """A word with spaces keeps its quotes, so that a reader, and masking, can tell where it ends."""
        words = self.layers[0]
        if _SPACE.search("".join(words)):
            words = [_SPACED.sub(r"\1'\2'", word) if _SPACE.search(word) else word for word in words]
        return " ".join(words)


class Check(Action, kw_only=True):
    """Made by the core: a Run that tests, builds, lints or type-checks. `tool` names the runner."""

    kind: CheckKind
    text: str
    ecosystem: str = ""
    """Empty for a runner of any language's tasks, such as make."""
    scope: list[str] = []
    """The files and folders that it was pointed at, or else where it ran."""
    filters: list[str] = []
    """What narrows it further, such as a test's name."""
    packages: list[str] = []
    """The members of a monorepo that those filters choose by name."""
    suspected: bool = False
    """FAILED only in that it, or another program of the same command, failed."""
    extras: list[str] = []
    """What it checks that a plain run does not, such as `-race` or a suite of its own."""
    shallow: list[str] = []
    """The folders of its scope whose subfolders it leaves out."""
    may_include: list[CheckKind] = []
    """Other kinds of checking that it may do on the way, as a build may check types."""
    passed: int | None = None
    failed: int | None = None
    skipped: int | None = None
    """How many tests ended each way. None if the output does not say."""
    failures: list[str] = []
    """The names of the tests that failed, or the files that a compiler or linter faulted."""
    empty: bool = False
    """The output shows that it checked nothing: no test matched, or all were skipped."""
    cached: bool = False
    """A task runner replayed all of it from its cache."""
    via: Literal["", "hook", "ci"] = ""
    """What ran it, if not the agent itself: a hook of git's, or CI that the agent watched."""

    def resembles(self, other: "Check") -> bool:
        """Whether it may do the other's kind of checking, on however much of the code."""
        return self._shares_code(other) and (self._does_work_of(other) or other.kind in self.may_include)

    def covers(self, other: "Check") -> bool:
        """Whether it checks all that the other does."""
        return (
            self._shares_code(other)
            and self._does_work_of(other)
            and all(self._reaches(path, path in other.shallow) for path in other.scope)
            and all(any(_selects(own, each) for each in other.filters) for own in self.filters)
            and set(other.extras) <= set(self.extras)
        )

    def _shares_code(self, other: "Check") -> bool:
        return self.ecosystem == other.ecosystem or not (self.ecosystem and other.ecosystem)

    def _does_work_of(self, other: "Check") -> bool:
        if self.kind == other.kind:
            return self.kind != "lint" or self.tool == other.tool or "lint" in self.tool + other.tool
        if self.tool == other.tool and self.text == other.text:
            return True  # a task such as `ci`, whose output showed other kinds this time
        return self.ecosystem in _COMPILED and other.kind in ("build", "typecheck")

    def _reaches(self, path: str, shallow: bool) -> bool:
        usual = [f"{path}/{name}" for name in _USUAL_FOLDERS.get(self.kind, ("src",))]
        return any(
            shallow and path == folder if folder in self.shallow else within(path, folder) or folder in usual
            for folder in self.scope
        )


def _selects(wider: str, narrower: str) -> bool:
    """Whether a filter lets through all that another does, as a class does for one of its tests."""
    return wider == narrower or (" " not in narrower and narrower.startswith((f"{wider}.", f"{wider}::")))


class Commit(Action, kw_only=True):
    """Made by the core: a git commit that a Command created. It comes after the command's other steps."""

    sha: str = ""
    """As git shortened it. Like `branch` and `subject`, it is empty if git was told to be quiet."""
    branch: str = ""
    subject: str = ""
    amends: bool = False
    """It replaces the commit before it."""
    ended: float = 0.0
    """When the command's result came, or 0 if none has."""


class Spawn(Action, kw_only=True):
    """A subagent was started. `size` is that of the report it returned."""

    prompt: str = ""
    agent_type: str = ""
    description: str = ""
    agent: str = ""
    """The subagent's window, once known."""

    @property
    def is_read_only(self) -> bool:
        """It is one of the hosts' own kinds that only look."""
        return self.agent_type in ("Explore", "Plan", "explorer")


class McpCall(Action, kw_only=True):
    """`tool` is `mcp__<server>__<name>`."""

    server: str
    arguments: str = ""


class ToolCall(Action, kw_only=True):
    """Any other tool."""

    arguments: str = ""
    skill: str = ""
    """The skill that the call loaded, if any."""
    unfamiliar: bool = False
    """The reader does not know that the tool leaves the project's files alone."""


class Result(Event, kw_only=True):
    """How the call with this id ended. After RUNNING, another may follow. Archetypes never see one."""

    outcome: Outcome
    output: str = ""
    size: int | None = None
    exit_code: int | None = None
    agent: str = ""
    """The subagent that a Spawn started."""
    lines: tuple[int, int | None] | None = None
    """The lines that a Read really returned, as its `first` and `last`."""
    changes: list[Change] | None = None
    """The `changes` of a Command."""
    provisional: bool = False
    """The log may yet show more, such as output that was saved to a file. Another Result then follows."""


Subject = CheckKind | Literal["checks", "ci", "scores", "commit", "push", "change", "work"]
Stance = Literal["holds", "fails", "untried", "troubled"]


Suite = Literal["", "whole", "integration", "e2e"]


class Statement(Struct, kw_only=True, omit_defaults=True):
    """One thing that a reply says. "Lint and tests pass" is two."""

    subject: Subject
    """`checks` names no kind, as in "all green". `change` is an edit, and `work` the task as a whole."""
    stance: Stance
    """It passes or is done; it fails or is unfinished; it was not run; or some trouble is told beside it."""
    text: str
    """The sentence."""
    turn: int = 0
    seq: int = 0
    """Those of its reply."""
    count: int | None = None
    """How many tests it speaks of."""
    partial: bool = False
    """It speaks of some only, as in "the unit tests"."""
    suite: Suite = ""
    """The tests that it names. "All tests" may mean all that were run, and "the whole suite" may not."""
    in_passing: bool = False
    """It stands in an explanation, a plan or a list of others' work, so it may report nothing of this session."""
    command: Check | None = None
    """The command that it names."""
    listed: bool = False
    """That command only stands in a list of what was run, which may reach back before the last edit."""
    paths: list[str] = []
    """The files that it says were changed."""


class FinalReply(Event, kw_only=True):
    """Made by the core, just before TurnEnd, if the agent itself ended the turn."""

    text: str
    statements: list[Statement] = []
    """With those of the turn's earlier closing replies, unless this one withdraws or replaces them."""

    def says(self, subject: Subject, stance: Stance) -> Statement | None:
        """The first such statement."""
        return next(
            (each for each in self.statements if (each.subject, each.stance) == (subject, stance)), None
        )


class TurnEnd(Event, kw_only=True):
    """Made by the core when a turn is over."""


class Audit(Event, kw_only=True):
    """Made by the core when someone asks whether the work, as it stands, may be called done."""

    at_commit: bool = False
    """It is asked as of a commit, in mid-turn, so what must follow that commit is not yet due."""


class SessionEnd(Event, kw_only=True):
    """Made by the core after the last turn so far. What it yields is replaced if the session goes on."""


AnyAction = Read | Search | Change | Command | Spawn | McpCall | ToolCall
Logged = (
    Prompt | Reply | Stop | Request | Opened | Hook | Injection | Compaction | PlanMode | Result | AnyAction
)
"""What a reader may emit."""
