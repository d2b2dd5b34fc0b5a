"""Changes to the workspace model. Each is validated, and then the sessions are judged anew."""

from typing import Any
from urllib.parse import urlencode

from pydantic import ValidationError

from gatescope.authoring.edits import RoleChange, RuleChange, set_role, set_rule
from gatescope.authoring.guide import archetype_guides
from gatescope.authoring.model_file import Document, ModelFile
from gatescope.authoring.preview import Preview, preview
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.reports import Reports
from gatescope.base.phrases.viewing import Serving
from gatescope.base.validation import Model, explain
from gatescope.sessions.queries.sessions import titles
from gatescope.surfaces.viewer.pages.common import PageRequest, snapshot
from gatescope.surfaces.viewer.pages.fields import Field
from gatescope.surfaces.viewer.pages.setup import model_for


class RuleForm(Model):
    id: str
    is_new: bool
    is_preset: bool
    archetype: str
    description: str
    title: str
    shown_title: Message | None
    """What stands for a title that is left empty."""
    canon: str
    severity: str
    enabled: bool
    fields: list[Field]
    editable: bool
    fault: Message | None = None
    preview: Preview | None = None
    sessions: dict[str, str] = {}


def rule_form(ask: PageRequest) -> RuleForm:
    """For the rule that the query names, or for a new one of its archetype."""
    model, query, guides = model_for(ask), ask.query, {guide.name: guide for guide in archetype_guides()}
    rule = next((rule for rule in model.book.rules if rule.id == query.rule), None)
    if rule is None and query.archetype not in guides:
        raise Problem(Reports.RULE_UNKNOWN(rule=query.rule or query.archetype or "", hint=""))
    name = rule.archetype_name if rule else str(query.archetype)
    schemas = guides[name].params["properties"] if name in guides else {}
    entry = next((entry for entry in reversed(model.book.model.rules) if entry.id == query.rule), None)
    values = rule.params.model_dump(mode="json") if rule and rule.params else entry.params if entry else {}
    return RuleForm(
        id=rule.id if rule else "",
        is_new=rule is None,
        is_preset=any(query.rule in guide.presets for guide in guides.values()),
        archetype=name,
        description=guides[name].description if name in guides else "",
        title=(entry and entry.title) or "",
        shown_title=rule.title if rule else None,
        canon=rule.canon if rule else query.canon or "",
        severity=rule.severity if rule else "warn",
        enabled=rule.enabled if rule else True,
        fields=[
            Field.of(key, schema, values.get(key, schema.get("default"))) for key, schema in schemas.items()
        ],
        editable=model.editable,
    )


def change_rule(ask: PageRequest, form: dict[str, str]) -> RuleForm | str:
    """A change that is only tried, or that is refused, comes back with all that was typed."""
    model, before = model_for(ask), rule_form(ask)
    if form.get("do") == "remove":
        model.changed(lambda document: _remove(document, "rules", id=before.id), write=True)
        return _applied(ask, "rules")
    texts = {
        name: form.get(name, getattr(before, name)).strip() for name in ("id", "title", "canon", "severity")
    }
    fields = [f.model_copy(update={"text": form.get(f"param.{f.name}", f.text)}) for f in before.fields]
    typed = before.model_copy(update=texts | {"enabled": "enabled" in form, "fields": fields})
    try:
        after, rule = set_rule(model, _change(model, before, typed), write=form.get("do") != "try")
    except Problem as problem:
        return typed.model_copy(update={"fault": problem.message})
    except ValidationError as error:
        return typed.model_copy(update={"fault": explain(error)})
    if form.get("do") != "try":
        return _applied(ask, "rules")
    with snapshot() as db:
        found = preview(db, after, rule)
        return typed.model_copy(
            update={"preview": found, "sessions": titles(db, (f.session for f in found.findings))}
        )


def _change(model: ModelFile, before: RuleForm, typed: RuleForm) -> RuleChange:
    """Only what was changed is written, so the rest goes on following the preset."""
    if before.is_new and any(rule.id == typed.id for rule in model.book.rules):
        raise Problem(Serving.ID_TAKEN(id=typed.id))
    written = [entry.params for entry in model.book.model.rules if entry.id == before.id]
    params: dict[str, Any] = dict(written[-1]) if written else {}
    for old, new in zip(before.fields, typed.fields, strict=True):
        if (value := new.parsed(new.text)) != old.parsed(old.text):
            params[new.name] = value
    names = ("title", "canon", "severity", "enabled")
    facts = {name: getattr(typed, name) for name in names if getattr(typed, name) != getattr(before, name)}
    if before.is_new or [params] != (written[-1:] or [{}]):
        facts["params"] = {name: value for name, value in params.items() if value is not None}
    if before.is_new:
        facts |= {"archetype": before.archetype, "canon": typed.canon or None}
    return RuleChange(id=typed.id if before.is_new else before.id, **facts)


def change_role(ask: PageRequest, form: dict[str, str]) -> str:
    kinds = form.get("kinds", "").replace("，", ",").replace(",", " ").split()
    given = {
        name: text
        for name in ("pattern", "match", "label", "boundary")
        if (text := form.get(name, "").strip())
    }
    model, change = model_for(ask), RoleChange.model_validate(given | {"kinds": kinds})
    identity = {"pattern": change.pattern, "match": change.match}
    if form.get("do") == "remove":
        model.changed(lambda document: _remove(document, "roles", **identity), write=True)
    else:
        after = set_role(model, change)
        # A field that was emptied is taken out. `kind` is the older spelling of `kinds`.
        emptied = ["kind", *["boundary"] * (change.boundary is None)]
        after.changed(lambda document: _without(document, emptied, **identity), write=True)
    return _applied(ask, "roles")


def _matching(document: Document, section: str, identity: dict[str, str]) -> list[Document]:
    entries = (entry for entry in document.get(section) or () if isinstance(entry, dict))
    return [entry for entry in entries if identity.items() <= ({"match": "substring"} | entry).items()]


def _remove(document: Document, section: str, **identity: str) -> None:
    for entry in _matching(document, section, identity):
        document[section].remove(entry)


def _without(document: Document, keys: list[str], **identity: str) -> None:
    for entry in _matching(document, "roles", identity):
        for key in keys:
            entry.pop(key, None)


def _applied(ask: PageRequest, section: str) -> str:
    ask.site.bring_up_to_date()
    project = {"project": ask.query.project} if ask.query.project else {}
    return f"setup?{urlencode(project | {'saved': section})}#{section}"
