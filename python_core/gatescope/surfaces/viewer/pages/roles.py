"""The forms for roles, which stand on the setup page."""

from pydantic import ValidationError

from gatescope.authoring.edits import RoleChange, remove_role, set_role
from gatescope.base.messages import Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.base.validation import explain
from gatescope.surfaces.viewer.pages.common import PageRequest
from gatescope.surfaces.viewer.pages.merging import ONE_AT_A_TIME, Merged
from gatescope.surfaces.viewer.pages.setup import RefusedRole, SetupPage, applied, model_for, setup

_FIELDS = ("label", "kinds", "boundary")


def change_role(ask: PageRequest, form: dict[str, str]) -> SetupPage | str:
    """A change that is refused comes back with all that was typed."""
    is_new = "was.label" not in form
    # A saved pattern may begin or end with a space on purpose.
    pattern, match = form.get("pattern", ""), form.get("match") or "substring"
    name = {"pattern": pattern.strip() if is_new else pattern, "match": match}
    merged = Merged({field: form.get(field, "").strip() for field in _FIELDS}, {})
    try:
        with ONE_AT_A_TIME:
            model, named = model_for(ask), RoleChange.model_validate(name)
            roles = {(role.pattern, role.match): role for role in model.book.model.roles}
            saved = roles.get((named.pattern, named.match))
            if form.get("do") == "remove":
                remove_role(model, named)
                return applied(ask, "roles")
            if saved and is_new:
                raise Problem(Serving.ROLE_TAKEN(pattern=named.pattern))
            if saved:
                texts = saved.label, ", ".join(saved.all_kinds), saved.boundary or ""
                (merged := Merged.of(form, dict(zip(_FIELDS, texts, strict=True)))).require_safe()
            given = {field: text for field, text in merged.values.items() if text}
            kinds = given.get("kinds", "").replace("，", ",").replace(",", " ").split()
            change = RoleChange.model_validate({**name, **given, "kinds": kinds})
            set_role(model, change, unset={"label", "boundary"} - given.keys())
    except (Problem, ValidationError) as error:
        refused = RefusedRole(
            typed=name | merged.values,
            is_new=is_new,
            fault=error.message if isinstance(error, Problem) else explain(error),
            clashes=[*merged.clashes.items()],
        )
        return setup(ask).model_copy(update={"refused": refused})
    return applied(ask, "roles")
