"""JUnit XML for a CI page. FAIL is a failure and REVIEW an error, never a skip: a skip shows as green."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from gatescope.base.messages import Language, printable
from gatescope.base.verdict import Verdict
from gatescope.receipts.exports import ExportedRun

_TAGS = {Verdict.FAIL: "failure", Verdict.REVIEW: "error"}


def junit(runs: Sequence[ExportedRun], language: Language) -> bytes:
    """A test suite for each run, with a case for the gate and for each of its parts."""
    root = Element("testsuites", name="gatescope")
    for run in runs:
        suite = SubElement(
            root,
            "testsuite",
            name=_text(f"gatescope {run.receipt.run_id}"),
            timestamp=_text(run.receipt.created_at[:19]),
        )
        for name, verdict, why, blocks in _cases(run, language):
            case = SubElement(
                suite,
                "testcase",
                classname=_text(f"gatescope.{run.receipt.kind}.{run.receipt.run_id[:8]}"),
                name=_text(name),
            )
            if verdict in _TAGS and blocks:
                SubElement(case, _TAGS[verdict], type=verdict, message=_text(why))
            else:
                SubElement(case, "system-out").text = _text(f"{verdict}: {why}")
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error")):
            element.set(count, str(len(element.findall(f".//{tag}"))))
    indent(root)
    document: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return document + b"\n"


def _cases(run: ExportedRun, language: Language) -> Iterator[tuple[str, Verdict, str, bool]]:
    """The gate as it stands now, then its parts. A part is red only if it kept the gate from passing."""
    current, judgement = run.current, run.receipt.judgement
    yield "gate", current.verdict, " ".join(reason.text(language) for reason in current.reasons), True
    if current.changes:
        return  # its parts would be yesterday's passes
    blocked = judgement.verdict is not Verdict.PASS
    for number, metric in enumerate(judgement.metrics, 1):
        why = f"{metric.reason_code} ({metric.aggregation} {metric.value}, {metric.operator} {metric.threshold})"
        yield f"{number}. {metric.name}", metric.verdict, why, blocked and metric.severity == "fail"
    for number, finding in enumerate(judgement.findings, 1):
        blocks = blocked and finding.severity not in ("warn", "info") and not finding.accepted
        yield f"{number}. {finding.rule}", finding.verdict, finding.reason.text(language), blocks
    for commit in judgement.commits:
        if commit.verdict:
            why = " ".join(reason.text(language) for reason in commit.reasons)
            yield f"{commit.sha[:7]} {commit.subject}", commit.verdict, why, True


def _text(text: str) -> str:
    return re.sub("[\ufffe\uffff]", " ", printable(text, 4000))
