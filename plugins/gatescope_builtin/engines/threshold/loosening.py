"""How one policy is looser than another. Where that cannot be ruled out, it is said to be."""

from collections.abc import Iterator
from decimal import Decimal

from gatescope.api import Message

from .arithmetic import shown
from .phrases import Looser
from .policy import MetricRule, Policy

_EASED = ("review", "warn")


def loosenings(before: Policy, after: Policy) -> list[Message]:
    """Each way in which `after` may pass scores that `before` would not."""
    found = []
    if after.where != before.where:
        found.append(Looser.POLICY_KEY_CHANGED(key="where"))
    if not set(before.group_by) <= set(after.group_by):
        found.append(Looser.POLICY_KEY_CHANGED(key="group_by"))
    if before.expect_rows not in (None, after.expect_rows):
        found.append(Looser.POLICY_KEY_CHANGED(key="expect_rows"))
    for old in before.rules:
        if old.severity == "fail":
            successors = [list(_of_rule(old, new)) for new in after.rules if new.metric == old.metric]
            nearest = min(successors, key=len, default=[Looser.RULE_REMOVED(metric=old.metric)])
            found += nearest
    return found


def _of_rule(old: MetricRule, new: MetricRule) -> Iterator[Message]:
    changed = [
        key
        for key in ("operator", "aggregation", "percentile", "where")
        if getattr(old, key) != getattr(new, key)
    ]
    if new.severity == "warn":
        changed.append("severity")
    if old.max_drop is not None and new.comparison != old.comparison:
        changed.append("comparison")
    changed += [key for key in ("undecided", "unpaired") if (getattr(old, key), getattr(new, key)) == _EASED]
    if new.missing == "worst" and old.missing == "review":
        changed.append("missing")
    if new.range != old.range and _range_may_loosen(old, new):
        changed.append("range")
    if (old.pass_at is None) != (new.pass_at is None):
        changed.append("pass_at")
    yield from (Looser.RULE_KEY_CHANGED(metric=old.metric, key=key) for key in changed)
    sign = 1 if old.operator == "gte" else -1
    stricter_way = {
        "threshold": 1 if old.aggregation == "pass_rate" else sign,
        "case_threshold": 1 if old.aggregation == "pass_rate" else sign,
        "row_threshold": sign,
        "pass_at": sign,
        "max_drop": -1,
        "max_new_failures": -1,
        "max_missing": -1,
        "tolerance": -1,
    }
    for key, way in stricter_way.items():
        was, now = (None if (n := getattr(rule, key)) is None else Decimal(n) for rule in (old, new))
        if was is not None and key not in changed and (now is None or now.compare(was) == -way):
            yield Looser.LIMIT_EASED(
                metric=old.metric, key=key, before=shown(was), after="-" if now is None else shown(now)
            )


def _range_may_loosen(old: MetricRule, new: MetricRule) -> bool:
    """A wider range admits more scores. A narrower one flatters the worst case and narrows the interval."""
    if new.missing == "worst" or old.needs_baseline:
        return True
    if old.range is None or new.range is None:
        return new.range is None
    ends = [(old.range.min, new.range.min), (old.range.max, new.range.max)]
    return any(was is not None and (now is None or not old.range.holds(now)) for was, now in ends)
