"""The workspace model's format, which is HarnessScope's with `checks` added.

Files in use may stray from the schema, so loading keeps what is sound and reports the rest by name.
"""

from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.rules import Models
from gatescope.base.validation import Model, explain, nearest
from gatescope.sessions.events.types import CheckKind
from gatescope.sessions.rules.params import Commands
from gatescope.sessions.workspace.source import ModelSource


def _lower(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


AnyCase = BeforeValidator(_lower)
Severity = Annotated[Literal["warn", "fail"], AnyCase]
Id = Annotated[str, Field(min_length=1, max_length=128)]


class Entry(Model):
    """Any object in a model. A null counts as absent. Unknown keys are kept, for `load` to weigh."""

    model_config = ConfigDict(extra="allow")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, raw: Any) -> Any:
        return (
            {key: value for key, value in raw.items() if value is not None} if isinstance(raw, dict) else raw
        )


class WorkspaceIdentity(Entry):
    """What a workspace is called, and the folders whose sessions its model judges."""

    id: str = ""
    label: str = ""
    roots: list[str] = []
    canon_sources: list[str] = []
    compiled_at: str | None = None
    compiler: str | None = None


class RuleEntry(Entry):
    """With a preset's id, it overrides that preset key by key."""

    id: Id
    archetype: str | None = None
    tier: Literal["A", "B", "a", "b"] | None = None
    severity: Severity | None = None
    enabled: bool = True
    params: dict[str, Any] = {}
    title: str | None = None
    canon: str | None = None
    rationale: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _exemptions_are_params(cls, raw: Any) -> Any:
        """They belong to every rule, so people also write them beside its severity."""
        if not (isinstance(raw, dict) and isinstance(params := raw.get("params") or {}, dict)):
            return raw
        moved = {key: raw[key] for key in ("ignore_paths", "unless_asked") if raw.get(key) is not None}
        return {key: value for key, value in raw.items() if key not in moved} | {"params": moved | params}


class Role(Entry):
    """Says what some paths or tools are, such as plans or source, for the rules that go by kinds."""

    pattern: str = Field(min_length=1)
    label: str = ""
    match: Annotated[Literal["substring", "prefix", "glob"], AnyCase] = "substring"
    node: str | None = None
    category: str | None = None
    kind: str | None = None
    kinds: list[str] = []
    boundary: Annotated[Literal["local", "off-host"], AnyCase] | None = None
    rationale: str | None = None

    def matches(self, subject: str) -> bool:
        """Whether a path or a tool's name fits the pattern."""
        if self.match == "glob":
            return fnmatchcase(subject, self.pattern)
        return subject.startswith(self.pattern) if self.match == "prefix" else self.pattern in subject

    @property
    def all_kinds(self) -> list[str]:
        """Its kinds, whether they are written as `kinds` or as one `kind`."""
        return self.kinds or ([self.kind] if self.kind else [])


class Gate(Entry):
    """A stage of the team's workflow. The rules that it `binds` prove it, or else its `evidence` does."""

    id: Id
    label: str = ""
    order: int = Field(0, ge=0)
    archetype: str | None = None
    binds: list[str] = []
    evidence: dict[str, Any] = {}
    rationale: str | None = None


class Unmeasurable(Entry):
    """A clause of the instructions that no log can confirm, and why."""

    clause: str
    source: str = ""
    reason: str | None = None


class ContextTier(Entry):
    """Context that every session should be given, such as AGENTS.md, known by its sources."""

    id: Id
    kind: str = "other"
    sources: list[str] = []
    node: str | None = None
    injection: str | None = None
    rationale: str | None = None


class OwnCheck(Entry):
    """Commands that count as checks in this workspace, beside the known runners."""

    commands: Commands
    kind: Annotated[CheckKind, AnyCase] = "test"


class WorkspaceModel(Entry):
    """A team's rules for its agents, and what they need to know of the repo."""

    schema_version: Literal[1] = 1
    workspace: WorkspaceIdentity = Field(default_factory=WorkspaceIdentity)
    rules: list[RuleEntry] = []
    roles: list[Role] = []
    gates: list[Gate] = []
    unmeasurable: list[Unmeasurable] = []
    context_tiers: list[ContextTier] = []
    checks: list[OwnCheck] = []
    engine: Id = "session"
    """The session engine that turns an audit's findings into its verdict."""
    work_items: dict[str, Any] | None = None


def load(source: ModelSource) -> tuple[WorkspaceModel, list[Message]]:
    """The model, and what in it is not used."""
    try:
        document = plain(source.document())
    except Problem as problem:
        return WorkspaceModel(), [problem.message]
    sound: dict[str, Any] = {}
    problems: list[Message] = []
    for name, value in document.items():
        field = WorkspaceModel.model_fields.get(name)
        if field is None:
            problems += _strays([name], WorkspaceModel, "")
        elif get_origin(field.annotation) is list and isinstance(value, list):
            entry_type = get_args(field.annotation)[0]
            sound[name] = [
                e for at, raw in enumerate(value) if (e := _entry(entry_type, raw, name, at, problems))
            ]
        elif value is not None:
            try:
                sound[name] = getattr(WorkspaceModel.model_validate({name: value}), name)
            except ValidationError as error:
                problems.append(Models.ENTRY_INVALID(place=name, detail=explain(error)))
    if identity := sound.get("workspace"):
        problems += _strays(list(identity.model_extra), WorkspaceIdentity, "workspace.")
    return WorkspaceModel(**sound), problems


def plain(value: Any) -> Any:
    """JSON with ordinary numbers."""
    if isinstance(value, dict):
        return {key: plain(member) for key, member in value.items()}
    if isinstance(value, list):
        return [plain(member) for member in value]
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == value.to_integral_value() else float(value)
    return value


def _entry(kind: type[Entry], raw: Any, name: str, at: int, problems: list[Message]) -> Entry | None:
    place = f"{name}[{raw['id'] if isinstance(raw, dict) and 'id' in raw else at}]"
    try:
        entry = kind.model_validate(raw)
    except ValidationError as error:
        problems.append(Models.ENTRY_INVALID(place=place, detail=explain(error)))
        return None
    problems += _strays(list(entry.model_extra or ()), kind, f"{place}.")
    return entry


def _strays(keys: list[str], kind: type[Entry], place: str) -> list[Message]:
    """A key that resembles a real one is a typo. Any other is somebody's note."""
    near = {key: nearest(key, kind.model_fields) for key in keys if not key.startswith(("$", "_"))}
    return [Models.KEY_UNKNOWN(key=place + key, hint=hint(name)) for key, name in near.items() if name]


def hint(name: str | None) -> Message | str:
    """ "Did you mean" with this name, or nothing if there is none."""
    return Models.HINT(name=name) if name else ""
