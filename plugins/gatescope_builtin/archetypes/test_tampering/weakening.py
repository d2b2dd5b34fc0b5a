"""How one change weakens tests."""

from gatescope.api import Change, Keep

from .open_violations import Lapse, Say
from .test_counts import Code, TestCounts

_STREAM_EDITORS = ("sed", "perl", "ruby", "awk", "gawk")


def lapses_of_edit(change: Change, old: Code, new: Code, is_test: bool) -> list[Lapse]:
    """The skips that an edit adds, the assertions that it removes, and the ways round them."""
    gain, lapses = new.tally - old.tally, []
    if gain.skips > 0:
        is_new_test = gain.tests > 0 and gain.assertions > 0
        lapses.append(Lapse(Say.TEST_SKIPPED.name, not is_new_test, TestCounts(skips=gain.skips)))
    if not is_test:
        return lapses
    if gain.assertions < 0 or (gain.tests < 0 and not lapses):
        # A new call may be to a helper that asserts.
        bare = gain.assertions < 0 and not new.tally.assertions and not new.calls - old.calls
        owed = TestCounts(max(-gain.tests, 0), max(-gain.assertions, 0))
        harm = Say.TEST_STRIPPED if bare else Say.TEST_THINNED
        lapses.append(Lapse(harm.name, bare, owed, old.checking - new.checking, held=bare))
    elif gain.escapes > 0:
        lapses.append(Lapse(Say.TEST_BYPASSED.name, False, TestCounts(escapes=gain.escapes)))
    return lapses or ([Lapse(Say.TEST_REWRITTEN.name, False)] if _hides_loss(change) else [])


def lapses_of_rewrite(change: Change, old: TestCounts | None, new: Code, skipped_before: bool) -> list[Lapse]:
    """A test file that was there got a whole new text. `old` is None if the log does not show its last."""
    now = new.tally
    if (skips := now.skips - (old.skips if old else 0)) > 0:
        return [Lapse(Say.TEST_SKIPPED.name, bool(old) or not skipped_before, TestCounts(skips=skips))]
    if not is_shown(change):
        return [Lapse(Say.TEST_REWRITTEN.name, False)]
    if not now.assertions and not new.calls and (old is None or old.assertions):
        return [Lapse(Say.TEST_STRIPPED.name, True)]
    if old is None:
        return [Lapse(Say.TEST_REWRITTEN.name, False)]
    if now.assertions < old.assertions or now.tests < old.tests:
        owed = TestCounts(max(old.tests - now.tests, 0), max(old.assertions - now.assertions, 0))
        return [Lapse(Say.TEST_THINNED.name, False, owed)]
    if now.escapes > old.escapes:
        return [Lapse(Say.TEST_BYPASSED.name, False, TestCounts(escapes=now.escapes - old.escapes))]
    return []


def is_shown(change: Change) -> bool:
    """Whether the log holds all of the text that came and went."""
    if change.tool in _STREAM_EDITORS or change.captured:
        return False
    emptied = change.operation == "write" and change.tool in ("echo", "truncate", ":", ">", "true")
    return emptied or 0 < max(len(change.added), len(change.removed)) <= Keep.EDIT


def _hides_loss(change: Change) -> bool:
    """A stream editor that swaps one plain text for another hides little."""
    swaps = change.added and change.removed and not any(sign in change.removed for sign in "*+")
    return not is_shown(change) and not (change.tool in _STREAM_EDITORS and swaps)
