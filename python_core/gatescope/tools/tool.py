"""What a tool is: one typed function, and a way to call it that always ends in a result."""

import inspect
import traceback
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Generic, Self, TypeVar, get_type_hints

from pydantic import AfterValidator, ValidationError, computed_field

from gatescope.base.confinement import Project, confined_to, confining_project
from gatescope.base.messages import Language, Message, Problem, as_text, default_language
from gatescope.base.phrases.answers import Answer, Next
from gatescope.base.phrases.privacy import Privacy
from gatescope.base.phrases.system import System
from gatescope.base.phrases.validation import Invalid
from gatescope.base.redaction import masked
from gatescope.base.validation import Model, explain
from gatescope.base.verdict import Verdict

MOST_SENTENCES = 6
"""How many reasons, and how many notes, the text of an answer shows."""


def _path(text: str) -> str:
    if not text.strip() or "\0" in text:
        raise Problem(Invalid.NOT_A_PATH())
    return text


PathText = Annotated[str, AfterValidator(_path)]


class NoArguments(Model):
    pass


@dataclass(frozen=True, slots=True)
class Caller:
    """What the host knows about a call. It never comes from the model's arguments."""

    cwd: Path = field(default_factory=Path.cwd)
    session_id: str | None = None
    language: Language = field(default_factory=default_language)
    progress: Callable[[str, int, int], None] = lambda stage, done, total: None
    """Takes a stage's name, how much of it is done, and its whole."""
    is_person: bool = False
    """True on the command line, where answers need no bound."""
    model: Path | None = None
    """The workspace model that a person named. An agent cannot choose its own."""
    session_engine: str | None = None
    """The engine that a person named for an audit, likewise."""
    logs: Path | None = None
    """The folder in which the host keeps its sessions' logs."""
    opened_in: Path | None = None
    """The folder in which the chat was opened, if a model can move `cwd` away from it."""
    all_projects: bool = False
    """The person lets the model see every project."""
    main_session_id: str | None = None
    """The session above the caller, if that is a subagent."""

    @property
    def chat_id(self) -> str | None:
        """Whose tasks and gates apply. A subagent shares its parent's, or it could be used to get round them."""
        return self.main_session_id or self.session_id

    @property
    def project(self) -> Project | None:
        """The only project that this caller may see. None if it may see all."""
        sees_all = self.is_person or self.all_projects
        return None if sees_all else Project(self.opened_in or self.cwd, self.chat_id)

    def resolve(self, path: str) -> Path:
        """The file that a path in an argument names. Raises a Problem if it is another project's."""
        # Links are left unresolved, so a receipt notices when `latest.json` comes to point elsewhere.
        file = self.cwd / (Path(path).expanduser() if path.startswith(("~/", "~\\")) else path)
        if project := confining_project():
            from gatescope.tools.shared_folders import is_shared  # the command line does without it

            if not project.may_read(file) or is_shared(file, project, self.logs):
                raise Problem(Privacy.OTHER_PROJECT(name=path))
        return file


class ToolResult(Model):
    """A tool's answer. Its text is a pure function of its value.

    `text` and `value` are its only ways out. Both mask secrets, unless a person asked to `reveal` them.
    """

    @abstractmethod
    def lines(self) -> Iterator[Message | str]:
        """The answer for a person or a model to read."""

    @property
    def exit_code(self) -> int:
        """What the command line exits with."""
        return 0

    def text(self, language: Language, *, reveal: bool = False) -> str:
        """The lines in one language."""
        return as_text((self if reveal else masked(self)).lines(), language)

    def value(self, language: Language, *, reveal: bool = False) -> dict[str, Any]:
        """The answer as JSON, with its messages in one language."""
        return (self if reveal else masked(self)).model_dump(mode="json", context={"language": language})


class VerdictResult(ToolResult):
    """A verdict, why, and what to do next. Also the answer of any tool that could not do its work."""

    verdict: Verdict
    reasons: list[Message]
    next_step: Message
    run_id: str | None = None
    refused: bool = False
    """True when the call could not be carried out. A FAIL is a result, not a refusal."""

    @classmethod
    def refusing(cls, reason: Message) -> Self:
        """The answer to a call that could not be carried out. It is always REVIEW."""
        return cls(verdict=Verdict.REVIEW, reasons=[reason], next_step=Next.CORRECT(), refused=True)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def gate_passed(self) -> bool | None:
        return self.verdict.gate_passed

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reason_codes(self) -> list[str]:
        return list(dict.fromkeys(reason.code for reason in self.reasons))

    @property
    def exit_code(self) -> int:
        return self.verdict.exit_code

    def headline(self) -> Message | str:
        """The first line of the text."""
        return self.verdict

    def asides(self) -> Iterable[Message]:
        """The lines between the reasons and the next step."""
        return ()

    def lines(self) -> Iterator[Message | str]:
        yield self.headline()
        yield from (Answer.WHY(reason=reason) for reason in self.reasons[:MOST_SENTENCES])
        if len(self.reasons) > MOST_SENTENCES:
            yield Answer.MORE(count=len(self.reasons) - MOST_SENTENCES)
        yield from self.asides()
        yield Answer.NEXT(step=self.next_step)
        if self.run_id:
            yield Answer.RUN(run=self.run_id)


def next_step(verdict: Verdict) -> Message:
    """The advice that goes with a verdict, unless a tool knows better."""
    return {Verdict.PASS: Next.GO_ON, Verdict.FAIL: Next.MEND, Verdict.REVIEW: Next.SUPPLY}[verdict]()


def describe_fault(error: Exception) -> Message:
    """Any error as a sentence that is safe to show, with no traceback and no text of a file."""
    if isinstance(error, Problem):
        return error.message
    if isinstance(error, OSError):
        return System.SYSTEM_ERROR(path=error.filename or "a file", cause=error.strerror)
    frame = traceback.extract_tb(error.__traceback__)[-1]
    # The error's own text could quote a user's file.
    return System.INTERNAL_ERROR(
        error=type(error).__name__, place=f"{Path(frame.filename).name}:{frame.lineno}"
    )


A = TypeVar("A", bound=Model)
R = TypeVar("R", bound=ToolResult)


@dataclass(frozen=True)
class Tool(Generic[A, R]):
    """A typed function that every surface calls in the same way.

    Calling the tool validates the arguments, confines it to the caller's project, and turns any error into
    a REVIEW. `run` is the bare function, for one tool that builds on another.
    """

    run: Callable[[A, Caller], R]
    group: str
    read_only: bool

    @property
    def name(self) -> str:
        return self.run.__name__

    @property
    def description(self) -> str:
        """The function's docstring on one line, which is what a model reads."""
        return " ".join((inspect.getdoc(self.run) or "").split())

    @property
    def arguments_type(self) -> type[A]:
        """The model that validates its arguments, from the function's annotation."""
        hint: type[A] = get_type_hints(self.run)["arguments"]
        return hint

    def __call__(self, arguments: object, caller: Caller) -> R | VerdictResult:
        try:
            valid = self._validate(arguments)
            if caller.logs and self.group == "sessions":
                _follow(caller.logs)
            with confined_to(caller.project):
                return self.run(valid, caller)
        except Exception as error:
            result_type = get_type_hints(self.run)["return"]
            refusal: type[VerdictResult] = (
                result_type if issubclass(result_type, VerdictResult) else VerdictResult
            )
            return refusal.refusing(describe_fault(error))

    def _validate(self, arguments: object) -> A:
        try:
            return self.arguments_type.model_validate(arguments)
        except ValidationError as error:
            raise Problem(System.ARGUMENTS_INVALID(detail=explain(error))) from None


def _follow(logs: Path) -> None:
    from gatescope.sessions.ingest.update import follow_host_folder
    from gatescope.sessions.logs.discovery import default_folders
    from gatescope.sessions.store.database import opened

    if logs.is_dir() and logs.resolve() not in map(Path.resolve, default_folders()):
        with opened() as db:
            follow_host_folder(db, logs.resolve())


def tool(*, group: str, read_only: bool) -> Callable[[Callable[[A, Caller], R]], Tool[A, R]]:
    """Declare a tool. The function's docstring is what the model reads."""
    return lambda run: Tool(run, group, read_only)
