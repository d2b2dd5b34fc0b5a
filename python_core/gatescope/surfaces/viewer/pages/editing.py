"""The form for a rule. A change is validated, and then the sessions are judged anew."""

from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from gatescope.authoring.drafting import Drafts
from gatescope.authoring.edits import RuleChange, remove_rule, set_rule
from gatescope.authoring.guide import archetype_guides, common_params
from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.preview import Preview, preview
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.reports import Reports
from gatescope.base.phrases.viewing import Serving
from gatescope.base.validation import Model, explain
from gatescope.sessions.queries.sessions import titles
from gatescope.surfaces.viewer.pages.common import PageRequest, snapshot
from gatescope.surfaces.viewer.pages.fields import Field
from gatescope.surfaces.viewer.pages.merging import ONE_AT_A_TIME, Merged
from gatescope.surfaces.viewer.pages.setup import applied, model_for


class RuleForm(Model):
    """A rule as its form shows it, with any fault, clash or preview since it was posted."""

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
    params: dict[str, Any]
    """As the model or the draft has them, without the defaults."""
    editable: bool
    was: list[tuple[str, str]] = []
    """Each field as it is saved."""
    clashes: list[tuple[str, str]] = []
    """Those of them that were also changed here."""
    fault: Message | None = None
    preview: Preview | None = None
    sessions: dict[str, str] = {}

    @property
    def texts(self) -> dict[str, str]:
        """As a browser would send them."""
        own = {
            "title": self.title,
            "canon": self.canon,
            "severity": self.severity,
            "enabled": "on" * self.enabled,
        }
        return own | {f"param.{field.name}": field.text for field in self.fields}

    def filled(self, texts: dict[str, str]) -> "RuleForm":
        """The same form with these texts in its fields."""
        fields = [field.model_copy(update={"text": texts[f"param.{field.name}"]}) for field in self.fields]
        own = {name: texts[name] for name in ("title", "canon", "severity")}
        return self.model_copy(update=own | {"enabled": bool(texts["enabled"]), "fields": fields})


def rule_form(ask: PageRequest) -> RuleForm:
    """For the rule that the query names, for one that `compile` would draft, or for a new one of an archetype."""
    model, query, guides = model_for(ask), ask.query, {guide.name: guide for guide in archetype_guides()}
    is_new = model.book.rule(query.rule or "") is None
    if is_new and query.draft:
        drafts = Drafts(model, read_instructions(model.repo)).rules
        if draft := next((each for each in drafts if each.id == query.draft), None):
            model, _ = set_rule(model, RuleChange(**dict(draft)), write=False)
    rule = model.book.rule(query.rule or query.draft or "")
    if rule is None and query.archetype not in guides:
        raise Problem(Reports.RULE_UNKNOWN(rule=query.rule or query.draft or query.archetype or "", hint=""))
    name = rule.archetype_name if rule else str(query.archetype)
    schemas = guides[name].params["properties"] | common_params() if name in guides else {}
    entry = next((entry for entry in reversed(model.book.model.rules) if rule and entry.id == rule.id), None)
    values = rule.params.model_dump(mode="json") if rule and rule.params else entry.params if entry else {}
    values = values | (rule.exemptions.model_dump(mode="json") if rule and rule.exemptions else {})
    form = RuleForm(
        id=rule.id if rule else query.rule or "",
        is_new=is_new,
        is_preset=any(query.rule in guide.presets for guide in guides.values()),
        archetype=name,
        description=guides[name].description if name in guides else "",
        title=(entry and entry.title) or "",
        shown_title=rule.title if rule and not is_new else None,
        canon=rule.canon if rule else query.canon or "",
        severity=rule.severity if rule else "warn",
        enabled=rule.enabled if rule else True,
        fields=[
            Field.of(key, schema, values.get(key, schema.get("default"))) for key, schema in schemas.items()
        ],
        params=entry.params if entry else {},
        editable=model_for(ask).editable,
    )
    return form.model_copy(update={"was": [] if is_new else [*form.texts.items()]})


def change_rule(ask: PageRequest, form: dict[str, str]) -> RuleForm | str:
    """A change that is only tried, or that is refused, comes back with all that was typed."""
    is_trial = form.get("do") == "try"
    with ONE_AT_A_TIME:
        model = model_for(ask)
        if form.get("do") == "remove":
            remove_rule(model, ask.query.rule or "")
            return applied(ask, "rules")
        # With the form's archetype, a rule that was removed meanwhile comes back as a new one.
        query = ask.query.model_copy(update={"archetype": form.get("archetype") or ask.query.archetype})
        before = rule_form(replace(ask, query=query))
        sent = {name: text for name, text in form.items() if not (before.is_new and name.startswith("was."))}
        merged = Merged.of({"enabled": ""} | sent, before.texts)
        own = {"id": form.get("id", before.id).strip(), "clashes": [*merged.clashes.items()]}
        typed = before.filled(merged.values).model_copy(update=own)
        try:
            if before.is_new and query.rule and "id" not in form:
                raise Problem(Serving.REMOVED_ELSEWHERE())
            merged.require_safe()
            after, rule = set_rule(model, _change(model, before, typed), write=not is_trial)
        except Problem as problem:
            return typed.model_copy(update={"fault": problem.message})
        except ValidationError as error:
            return typed.model_copy(update={"fault": explain(error)})
    if not is_trial:
        return applied(ask, "rules")
    with snapshot() as db:
        found = preview(db, after, rule)
        return typed.model_copy(
            update={"preview": found, "sessions": titles(db, (f.session for f in found.findings))}
        )


def _change(model: ModelFile, before: RuleForm, typed: RuleForm) -> RuleChange:
    """Only what was changed is written, so the rest goes on following the preset."""
    if before.is_new and model.book.rule(typed.id):
        raise Problem(Serving.ID_TAKEN(id=typed.id))
    params = dict(before.params)
    for old, new in zip(before.fields, typed.fields, strict=True):
        if (value := new.parsed(new.text)) != old.parsed(old.text):
            params[new.name] = value
    names = ("title", "canon", "severity", "enabled")
    facts = {name: getattr(typed, name) for name in names if getattr(typed, name) != getattr(before, name)}
    if before.is_new or params != before.params:
        facts["params"] = {name: value for name, value in params.items() if value is not None}
    if before.is_new:
        facts |= {name: getattr(typed, name) or None for name in ("archetype", "title", "canon", "severity")}
    return RuleChange(id=typed.id if before.is_new else before.id, **facts)
