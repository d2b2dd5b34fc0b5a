"""JUnit XML. A row is a test; `passed` is 1, 0 for a failure, and missing for an error or a skip."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gatescope.api import (
    INVALID,
    Evidence,
    Match,
    Message,
    Phrases,
    Score,
    ScoreReader,
    ScoreTable,
    as_flag,
    parse_score,
    xml_elements,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_FAULTS = ("error", "failure")
_PASSED = {"", "run", "completed", "pass", "passed", "success", "successful", "succeeded", "ok"}
"""Any other status, such as ignored, pending or notrun, is no evidence of a pass."""
_FAILED = {"fail", "failed", "failure"}


class Say(Phrases):
    FAULTS_WITHOUT_TESTS = (
        "The report has failures or errors that belong to no test, so some tests may not have run.",
        "报告中有不属于任何测试的失败或错误，部分测试可能没有运行。",
    )
    TESTS_LOST = (
        "The report counts {counted} tests but lists {listed}.",
        "报告统计了 {counted} 个测试，却只列出 {listed} 个。",
    )


@dataclass
class _Test:
    """A suite's elements with one name. pytest writes two for a test that fails and then errors in teardown."""

    labels: dict[str, str]
    outcomes: set[str] = field(default_factory=set)
    scores: dict[str, Score] = field(default_factory=dict)

    def take(self, case: "Element") -> int:
        """Returns how many failures and errors the element shows."""
        self.outcomes.update(tags := list(map(_tag, case)))
        states = {case.get(key, "").strip().lower() for key in ("status", "result")}
        if states - _PASSED or {"ignored", "disabled", "pending"} & {*tags}:
            self.outcomes.add("skipped")
        if states & _FAILED:
            self.outcomes.add("failure")
        for entry in case.iterfind("{*}properties/{*}property"):
            name, text = entry.get("name", ""), entry.get("value", entry.text or "")
            score = parse_score(text)
            self.scores[name] = score if self.scores.get(name, score) == score else INVALID
            if score is INVALID:
                self.labels[name] = text
        return sum(map(tags.count, _FAULTS)) or int(bool(states & {*_FAILED, "error"}))

    @property
    def passed(self) -> bool | None:
        if "failure" in self.outcomes:
            return False
        return None if self.outcomes & {"error", "skipped"} else True


class JUnitReader(ScoreReader):
    """Streams the XML, so a large report is never in memory as a tree."""

    name = "junit"

    def recognise(self, file: Evidence) -> Match:
        is_report = file.opening.startswith("<") and re.search(r"<(\w+:)?testsuites?[\s>/]", file.opening)
        return Match.OWN if is_report else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        tests: dict[tuple[Element, str], _Test] = {}
        listed: dict[Element, Counter[str]] = defaultdict(Counter)
        table = ScoreTable()
        table.flags, table.is_exhaustive = {"passed"}, True
        for element, parent in xml_elements(file):
            if _tag(element) == "testcase":
                classname = element.get("classname", "")
                name = "::".join(filter(None, (classname, element.get("name"))))
                labels = {"suite": parent.get("name", ""), "classname": classname}
                listed[parent].update(
                    tests=1, faults=tests.setdefault((parent, name), _Test(labels)).take(element)
                )
                element.clear()
            elif _tag(element) in _FAULTS and _tag(parent).startswith("testsuite"):
                table.doubts = [Say.FAULTS_WITHOUT_TESTS()]
            elif _tag(element).startswith("testsuite"):
                listed[parent].update(listed[element])
        has_hosts = len({suite.get("hostname") for suite, _ in tests} - {None}) > 1  # Playwright's browsers
        for (suite, name), test in tests.items():
            test.labels |= {"hostname": suite.get("hostname", "")} if has_hosts else {}
            scores = {"passed": as_flag(test.passed)}
            scores |= {key: score for key, score in test.scores.items() if key != "passed"}
            table.add(scores, id=name or None, key=name, labels=test.labels)
        table.doubts = table.doubts or list(_losses(listed))[:1]
        return table


def _losses(listed: dict["Element", Counter[str]]) -> Iterator[Message]:
    """Where a suite's own counters are above what it lists."""
    counts_subtests = any(suite.get("name") in ("pytest", "pytest tests") for suite in listed)
    for suite, found in listed.items():
        tests, errors, failures = (_count(suite, key) for key in ("tests", "errors", "failures"))
        if max(errors, failures) > found["faults"]:  # some tools count a fault as both
            yield Say.FAULTS_WITHOUT_TESTS()
        elif tests > found["tests"] and not counts_subtests:
            yield Say.TESTS_LOST(counted=tests, listed=found["tests"])


def _count(suite: "Element", key: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,18}", text := suite.get(key, "").strip()) else 0


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


PROVIDES = [JUnitReader()]
