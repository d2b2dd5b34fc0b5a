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
    Problem,
    Score,
    ScoreReader,
    ScoreTable,
    as_flag,
    checkpoint,
    parse_score,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

MAX_DEPTH = 128
_FAULTS = ("error", "failure")
_PASSED = {"", "run", "completed", "pass", "passed", "success", "successful", "succeeded", "ok"}
"""Any other status, such as ignored, pending or notrun, is no evidence of a pass."""
_FAILED = {"fail", "failed", "failure"}


class Why(Phrases):
    XML_INVALID = (
        "{path} is not valid XML at line {line}, column {column}.",
        "{path} 第 {line} 行第 {column} 列不是有效的 XML。",
    )
    XML_ENTITIES = (
        "{path} declares XML entities, which a test report does not need. They are refused.",
        "{path} 声明了测试报告不需要的 XML 实体，已拒绝读取。",
    )
    XML_ENCODING = (
        "{path} declares an encoding that cannot be read. Save it as UTF-8.",
        "{path} 声明的编码无法读取，请另存为 UTF-8。",
    )
    XML_TOO_DEEP = "{path} nests deeper than {limit} levels.", "{path} 的嵌套超过 {limit} 层。"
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
    name = "junit"

    def recognise(self, file: Evidence) -> Match:
        is_report = file.opening.startswith("<") and re.search(r"<(\w+:)?testsuites?[\s>/]", file.opening)
        return Match.OWN if is_report else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        tests: dict[tuple[Element, str], _Test] = {}
        listed: dict[Element, Counter[str]] = defaultdict(Counter)
        table = ScoreTable()
        table.flags.add("passed")
        for element, parent in _elements(file):
            if _tag(element) == "testcase":
                classname = element.get("classname", "")
                name = "::".join(filter(None, (classname, element.get("name"))))
                labels = {"suite": parent.get("name", ""), "classname": classname}
                listed[parent].update(
                    tests=1, faults=tests.setdefault((parent, name), _Test(labels)).take(element)
                )
                element.clear()
            elif _tag(element) in _FAULTS and _tag(parent).startswith("testsuite"):
                table.doubts = [Why.FAULTS_WITHOUT_TESTS()]
            elif _tag(element).startswith("testsuite"):
                listed[parent].update(listed[element])
        for (_, name), test in tests.items():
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
            yield Why.FAULTS_WITHOUT_TESTS()
        elif tests > found["tests"] and not counts_subtests:
            yield Why.TESTS_LOST(counted=tests, listed=found["tests"])


def _count(suite: "Element", key: str) -> int:
    return int(text) if re.fullmatch("[0-9]{1,18}", text := suite.get(key, "").strip()) else 0


def _tag(element: "Element") -> str:
    return element.tag.rpartition("}")[2]


def _elements(file: Evidence) -> Iterator[tuple["Element", "Element"]]:
    """Each element under the root, once it is complete, with its parent."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import ParseError, iterparse

    above: list[Element] = []
    stream = file.open()
    if file.opening.startswith("<?"):  # XML allows no blank line above its declaration, but scripts write one
        stream.read(file.head.find(b"<"))
    try:
        for event, element in iterparse(stream, events=("start", "end")):
            checkpoint()
            if event == "start":
                above.append(element)
                if len(above) > MAX_DEPTH:
                    raise Problem(Why.XML_TOO_DEEP(path=file.path, limit=MAX_DEPTH))
                continue
            above.pop()
            if above:
                yield element, above[-1]
    except ParseError as error:
        line, column = error.position
        raise Problem(Why.XML_INVALID(path=file.path, line=line, column=column + 1)) from None
    except DefusedXmlException:
        raise Problem(Why.XML_ENTITIES(path=file.path)) from None
    except Problem:
        raise
    except (LookupError, ValueError):
        raise Problem(Why.XML_ENCODING(path=file.path)) from None
    finally:
        stream.close()


PROVIDES = [JUnitReader()]
