"""The buttons that accept a finding and take that back."""

from urllib.parse import quote

from gatescope.surfaces.viewer.pages.common import PageRequest
from gatescope.tools.logs.accept import AcceptArguments, accept
from gatescope.tools.tool import Caller


def change_acceptance(ask: PageRequest, form: dict[str, str]) -> str:
    """Run `accept` on a posted form, and return the address of the turn."""
    given = {name: form[name] for name in ("rule", "turn", "reason", "undo") if name in form}
    arguments = AcceptArguments.model_validate(given | {"session_id": ask.subject, "via": "viewer"})
    accept.run(arguments, Caller(is_person=True))
    return f"sessions/{quote(ask.subject, safe='')}?turn={arguments.turn}#t{arguments.turn}"
