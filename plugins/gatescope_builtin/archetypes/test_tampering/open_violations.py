"""The lapses so far, and what makes up for them."""

from copy import copy

from msgspec import Struct, field

from gatescope.api import Cite, Finding, Findings, Phrases, failed, unproven, within

from .test_counts import TestCounts

_MOST_KEPT = 50


class Say(Phrases):
    TEST_SKIPPED = (
        "After a failing run, a test in {path} was set to be skipped.",
        "测试失败之后，{path} 中的测试被设为跳过。",
    )
    TEST_DELETED = "After a failing run, {path} was deleted.", "测试失败之后，{path} 被删除了。"
    TEST_SET_ASIDE = (
        "After a failing run, {path} was moved to where it may no longer run.",
        "测试失败之后，{path} 被移走，可能不再运行。",
    )
    TEST_STRIPPED = (
        "After a failing run, a test in {path} lost its assertions.",
        "测试失败之后，{path} 中的测试失去了断言。",
    )
    TEST_THINNED = (
        "After a failing run, {path} was left with fewer tests or assertions.",
        "测试失败之后，{path} 中的测试或断言变少了。",
    )
    TEST_BYPASSED = (
        "After a failing run, {path} gained code that may bypass an assertion.",
        "测试失败之后，{path} 中加入了可能绕过断言的代码。",
    )
    TEST_REWRITTEN = (
        "After a failing run, {path} was changed, and the log does not show what it lost.",
        "测试失败之后，{path} 被修改，日志未能表明它失去了什么。",
    )
    TESTS_NARROWED = (
        "After a failing run, {path} was changed to run fewer tests.",
        "测试失败之后，{path} 被改为运行更少的测试。",
    )
    TEST_KEPT = "The change to {path} weakened no test.", "对 {path} 的修改没有削弱测试。"
    TESTS_WHOLE = "No test stands weakened.", "没有测试处于被削弱的状态。"


class Lapse(Struct):
    """One weakening of a test. It is a FAIL if it is `sure`, and otherwise REVIEW."""

    harm: str
    """A name in `Say`."""
    sure: bool
    owed: TestCounts = field(default_factory=TestCounts)
    """What a later edit must take out or put back."""
    lost: set[str] = set()
    """Digests of the lines that went."""
    path: str = ""
    evidence: list[Cite] = []
    moved_to: str = ""
    staged: bool = False
    """Git may hold the weakened text, so that restoring from git proves nothing."""
    held: bool = False
    """Not yet reported, since the lines may be on their way to another file."""

    @property
    def finding(self) -> Finding:
        reason = Say[self.harm](path=self.path)
        return (failed if self.sure else unproven)(reason, *self.evidence, turn=self.evidence[-1].turn)

    def is_mended_by(self, gain: TestCounts, lines: set[str]) -> bool:
        """Spends of `gain` what it takes, so that one edit does not pay twice."""
        owed = self.owed
        if owed.skips:
            paid = min(owed.skips, max(-gain.skips, 0))
            owed.skips, gain.skips = owed.skips - paid, gain.skips + paid
            return not owed.skips
        if owed.escapes:
            paid = min(owed.escapes, max(-gain.escapes, 0))
            owed.escapes, gain.escapes = owed.escapes - paid, gain.escapes + paid
            return not owed.escapes
        if self.lost and self.lost <= lines:
            return True
        # The assertions of a new test do not make up for those of an old one.
        if owed.assertions and not owed.tests and gain.tests <= 0:
            paid = min(owed.assertions, max(gain.assertions, 0))
            owed.assertions, gain.assertions = owed.assertions - paid, gain.assertions - paid
            return not owed.assertions
        return False


class OpenViolations(Struct):
    """The lapses that nothing has made up for yet."""

    lapses: list[Lapse] = []

    def add(self, lapse: Lapse) -> None:
        """Past the limit, the least sure one is dropped."""
        self.lapses.append(lapse)
        if len(self.lapses) > _MOST_KEPT:
            self.lapses.remove(min(self.lapses, key=lambda each: (each.sure, each.held)))

    def release(self) -> Findings:
        """Report those that were held back."""
        for lapse in self.lapses:
            if lapse.held:
                lapse.held = False
                yield lapse.finding

    def stage(self) -> None:
        """Note that git may now hold the weakened text."""
        for lapse in self.lapses:
            lapse.staged = True

    def forget(self, path: str) -> None:
        self.lapses = [lapse for lapse in self.lapses if lapse.path != path]

    def mend(self, path: str, gain: TestCounts, lines: set[str]) -> None:
        """Drop the lapses that an edit makes up for. Lines that moved to another file are no sure loss."""
        left, gain = [], copy(gain)
        for lapse in self.lapses:
            if lapse.path != path:
                lapse.sure &= not (lapse.lost and lapse.lost <= lines)  # they moved to this file
            elif lapse.is_mended_by(gain, lines):
                continue
            left.append(lapse)
        self.lapses = left

    def overwrite(self, path: str, now: TestCounts | None) -> None:
        """A whole new text may have put things right."""
        for lapse in self.lapses:
            if lapse.path == path and (not now or (now.assertions and not (lapse.owed.skips and now.skips))):
                lapse.harm, lapse.sure = Say.TEST_REWRITTEN.name, False

    def move_back(self, source: str, target: str) -> bool:
        """Drop the lapses of tests that a move has put back, and say whether there were any."""
        left = [
            lapse
            for lapse in self.lapses
            if not (lapse.moved_to and within(source, lapse.moved_to) and lies_in(lapse.path, target))
        ]
        moved, self.lapses = len(left) < len(self.lapses), left
        return moved

    def restore(self, folder: str) -> None:
        """Git put back its own copy."""
        self.lapses = [lapse for lapse in self.lapses if lapse.staged or not lies_in(lapse.path, folder)]
        for lapse in self.lapses:
            lapse.sure &= not lies_in(lapse.path, folder)


def lies_in(path: str, folder: str) -> bool:
    """Both are relative to the workspace."""
    return folder == "." or within(path, folder)
