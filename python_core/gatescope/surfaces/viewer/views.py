"""Every view: its path, its template, and the functions behind it."""

from collections.abc import Callable
from dataclasses import dataclass

from gatescope.base.validation import Model
from gatescope.surfaces.viewer.pages import (
    accepting,
    circuit,
    claims,
    editing,
    history,
    intent,
    overview,
    receipts,
    replay,
    roles,
    rules,
    sessions,
    setup,
    tokens,
)
from gatescope.surfaces.viewer.pages.common import PageRequest


@dataclass(frozen=True)
class View:
    """One address of the viewer. The model that `show` returns fills the template, or is sent as JSON."""

    path: str
    template: str
    section: str
    """Its place in the navigation."""
    show: Callable[[PageRequest], Model]
    change: Callable[[PageRequest, dict[str, str]], Model | str] | None = None
    """Takes a form, and gives the page to show or the section to go on to."""


_ID = "{subject:path}"
VIEWS = [
    View("", "overview", "", overview.overview),
    View("claims", "claims", "", claims.claim_list),
    View("sessions", "sessions", "sessions", sessions.session_list),
    View(f"sessions/{_ID}", "replay", "sessions", replay.replay, accepting.change_acceptance),
    View(f"circuit/{_ID}", "circuit", "sessions", circuit.circuit),
    View(f"intent/{_ID}", "intent", "sessions", intent.intent, intent.judge),
    View("rules", "rules", "rules", rules.health),
    View(f"rules/{_ID}", "rule", "rules", rules.rule_page),
    View("tokens", "tokens", "tokens", tokens.all_tokens),
    View(f"tokens/{_ID}", "session_tokens", "sessions", tokens.session_tokens),
    View("receipts", "receipts", "receipts", receipts.receipt_list),
    View(f"receipts/{_ID}", "receipt", "receipts", receipts.receipt_page),
    View("history", "history", "receipts", history.history),
    View("setup", "setup", "setup", setup.setup, roles.change_role),
    View("setup/rule", "rule_form", "setup", editing.rule_form, editing.change_rule),
    View("work", "work", "work", setup.work_items),
]
