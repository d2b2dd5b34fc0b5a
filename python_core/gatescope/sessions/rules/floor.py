"""How one rulebook is looser than another, and what a pinned one therefore adds to a later one."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import TYPE_CHECKING

from gatescope.base.messages import Message
from gatescope.base.phrases.tasks import Loosened

if TYPE_CHECKING:
    from gatescope.sessions.rules.rulebook import Rule, Rulebook


def loosenings(before: "Rulebook", after: "Rulebook") -> Iterator[Message]:
    """Each way in which `after` may pass an audit that `before` would not."""
    for old in _sound_rules(before):
        if old.severity == "fail" and not _is_kept(old, before, after):
            new = next((rule for rule in after.rules if rule.id == old.id), None)
            yield _loosening(old, before, new, after) or Loosened.RULE_DROPPED(rule=old.id)
    if before.is_sound:
        if after.model.engine != before.model.engine:
            yield Loosened.SECTION_ALTERED(key="engine")
        yield from (
            Loosened.CHECK_ADDED(command=command) for command, _ in sorted(after.checks - before.checks)
        )


def hold_to(book: "Rulebook", pinned: "Rulebook") -> None:
    """Add the pinned rules that the book dropped or may have loosened, and drop the checks that it added."""
    for old in _sound_rules(pinned):
        if _is_kept(old, pinned, book):
            continue
        rules, kept = {rule.id: rule for rule in book.rules}, replace(old, pinned_in=pinned)
        new = rules.get(old.id)
        if new and new.enabled and not _is_kept(new, book, pinned):
            # Which way a parameter is stricter is not known, so both forms apply.
            ids = (f"{old.id}@pinned{number if number > 1 else ''}" for number in count(1))
            kept.id, kept.twin = next(id for id in ids if id not in rules), new
        book.rules = list((rules | {kept.id: kept}).values())
    if pinned.is_sound:
        book.checks &= pinned.checks


def _sound_rules(book: "Rulebook") -> list["Rule"]:
    """A faulty model may not say what was meant, so only the rules that it states without fault count."""
    stated = {entry.id for entry in book.model.rules if not entry.model_extra}
    runnable = (rule for rule in book.rules if rule.enabled and rule.params is not None and not rule.problems)
    return [rule for rule in runnable if book.is_sound or rule.id in stated or rule.pinned_in]


def _is_kept(old: "Rule", before: "Rulebook", after: "Rulebook") -> bool:
    forms = (rule for rule in after.rules if (rule.twin or rule).id == (old.twin or old).id)
    return any(_loosening(old, before, rule, after) is None for rule in forms)


def _loosening(old: "Rule", before: "Rulebook", new: "Rule | None", after: "Rulebook") -> Message | None:
    if new is None or not new.enabled or new.params is None:
        return Loosened.RULE_DROPPED(rule=old.id)
    if old.severity == "fail" and new.severity != "fail":
        return Loosened.RULE_DEMOTED(rule=old.id, severity=new.severity)
    if new.archetype_name != old.archetype_name:
        return Loosened.RULE_ALTERED(rule=old.id, key="archetype")
    if altered := [key for key, value in old.settings.items() if new.settings[key] != value]:
        return Loosened.RULE_ALTERED(rule=old.id, key=altered[0])
    then, now = (old.pinned_in or before).model, (new.pinned_in or after).model
    if now.roles != then.roles:
        return Loosened.SECTION_ALTERED(key="roles")
    if then.workspace.roots and now.workspace.roots != then.workspace.roots:
        return Loosened.SECTION_ALTERED(key="workspace.roots")
    return None
