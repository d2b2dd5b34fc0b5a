"""The changes that can be made to a model. Each leaves alone whatever it does not name."""

from collections.abc import Callable, Collection
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from gatescope.authoring.model_file import Document, ModelFile
from gatescope.base.messages import Problem
from gatescope.base.phrases.authoring import Editing
from gatescope.base.validation import Model
from gatescope.sessions.rules.rulebook import MODEL_RULE, Rule
from gatescope.sessions.workspace.model import Id, Severity

Note = Annotated[str, Field(max_length=2000)]


class RuleChange(Model):
    """The fields to set on the rule with this id. The others stay as they are."""

    id: Annotated[Id, BeforeValidator(lambda id: id.strip() if isinstance(id, str) else id)]
    archetype: str | None = Field(None, description="Needed for a new rule.")
    params: dict[str, Any] | None = Field(None, description="As the archetype's schema says. Replaces all.")
    severity: Severity | None = Field(None, description="Only fail blocks. A new rule is warn.")
    enabled: bool | None = None
    title: Note | None = None
    canon: Note | None = Field(None, description="The clause's `canon`, from suggest_rules.")
    rationale: Note | None = None


class RoleChange(Model):
    """The fields to set on the role with this pattern and match."""

    pattern: Note = Field(min_length=1, description="Of a path or a tool's name.")
    match: Literal["substring", "prefix", "glob"] = "substring"
    label: Note | None = None
    node: Note | None = None
    kinds: list[Id] | None = Field(None, max_length=100)
    boundary: Literal["local", "off-host"] | None = None
    category: Note | None = None
    rationale: Note | None = None


def set_rule(model: ModelFile, change: RuleChange, *, write: bool = True) -> tuple[ModelFile, Rule]:
    """The model afterwards, and the rule as it would run."""
    after = model.changed(lambda document: put_rule(document, change), write=False)
    rule = next(rule for rule in after.book.rules if rule.id == change.id)
    only_switches_off = change.enabled is False and not change.archetype and change.params is None
    if rule.problems and not (only_switches_off and any(known.id == rule.id for known in model.book.rules)):
        raise Problem(rule.problems[0])
    return model.changed(lambda document: put_rule(document, change), write=True) if write else after, rule


def put_rule(document: Document, change: RuleChange) -> None:
    """Add or change a rule in a model's JSON. A new archetype drops the old parameters."""
    if change.id == MODEL_RULE:
        raise Problem(Editing.ID_RESERVED(id=MODEL_RULE))
    entry = _entry(document, "rules", lambda rule: rule.get("id") == change.id)
    if change.archetype and entry.get("archetype") not in (None, change.archetype):
        entry.pop("params", None)
    entry |= change.model_dump(include=set(RuleChange.model_fields), exclude_none=True)


def remove_rule(model: ModelFile, rule_id: str) -> ModelFile:
    """A preset goes back to its defaults."""
    return _remove(model, "rules", lambda rule: rule.get("id") == rule_id)


def set_role(
    model: ModelFile, change: RoleChange, *, write: bool = True, unset: Collection[str] = ()
) -> ModelFile:
    """A new role goes before the catch-alls such as `*.py`, which would otherwise hide it."""

    def put(document: Document) -> None:
        entry = _entry(document, "roles", _is_role(change))
        if not entry:
            roles = document["roles"]
            wide = (at for at, role in enumerate(roles) if isinstance(role, dict) and _is_catch_all(role))
            roles.insert(next(wide, len(roles) - 1), roles.pop())
        entry |= change.model_dump(include=set(RoleChange.model_fields), exclude_none=True)
        if change.kinds is not None:
            entry.pop("kind", None)  # HarnessScope's spelling of `kinds`
        for key in unset:
            entry.pop(key, None)
        entry.setdefault("label", change.pattern)

    return model.changed(put, write=write)


def remove_role(model: ModelFile, role: RoleChange) -> ModelFile:
    """Take the role with this pattern and match out of the model, and save that."""
    return _remove(model, "roles", _is_role(role))


def _is_role(named: RoleChange) -> Callable[[Document], bool]:
    wanted = named.pattern, named.match
    return lambda role: (role.get("pattern"), str(role.get("match") or "substring").lower()) == wanted


def _remove(model: ModelFile, section: str, is_it: Callable[[Document], bool]) -> ModelFile:
    def remove(document: Document) -> None:
        if isinstance(entries := document.get(section), list):
            document[section] = [entry for entry in entries if not (isinstance(entry, dict) and is_it(entry))]

    return model.changed(remove, write=True)


def _is_catch_all(role: Document) -> bool:
    return role.get("match") == "glob" and str(role.get("pattern")).startswith("*.")


def put_unmeasurable(document: Document, clause: str, source: str, reason: str) -> None:
    """Record in a model's JSON why no log can confirm a clause."""
    entry = _entry(document, "unmeasurable", lambda entry: entry.get("clause") == clause)
    entry |= {"clause": clause, "source": source, "reason": reason}


def _entry(document: Document, section: str, is_it: Callable[[Document], bool]) -> Document:
    """The entry that counts, which of several is the last. It is added if there is none."""
    entries = document[section] = document.get(section) or []
    if not isinstance(entries, list):
        raise Problem(Editing.NOT_A_LIST(section=section))
    found = [entry for entry in entries if isinstance(entry, dict) and is_it(entry)]
    if not found:
        entries.append({})
    return (found or entries)[-1]
