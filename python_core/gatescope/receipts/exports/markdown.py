"""A report for people, such as a pull request's readers."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gatescope.base.judgement import MetricResult
from gatescope.base.messages import Language, Message, printable
from gatescope.base.phrases.receipts import Report
from gatescope.receipts.exports import ExportedRun


def markdown(runs: Sequence[ExportedRun], language: Language) -> bytes:
    page = _Page(language)
    blocks = [f"# {page.words(Report.TITLE())}", *(block for run in runs for block in page.run(run))]
    return "\n\n".join([*blocks, page.words(Report.LIMITS())]).encode() + b"\n"


class _Page:
    def __init__(self, language: Language) -> None:
        self._language = language

    def words(self, message: Message) -> str:
        return message.text(self._language)

    def text(self, value: object) -> str:
        """A user's text, which must not become a link, a tag, a mention or a cell."""
        if isinstance(value, float):
            return repr(value)
        plain = self.words(value) if isinstance(value, Message) else "" if value is None else str(value)
        escaped = re.sub(
            r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+-]|:(?=//)|(?<=www)\.",
            r"\\\g<0>",
            printable(plain, 2000),
        )
        return escaped.replace("@", "@\u200b")

    def table(self, heading: Message, rows: Iterable[Sequence[object]]) -> Iterator[str]:
        if lines := ["| " + " | ".join(map(self.text, row)) + " |" for row in rows]:
            header = self.words(heading)
            yield "\n".join([f"| {header} |", "|---" * (header.count("|") + 1) + "|", *lines])

    def run(self, run: ExportedRun) -> Iterator[str]:
        receipt, standing, judgement = run.receipt, run.standing, run.receipt.judgement
        yield f"## {standing.verdict}: {self.text(receipt.run_id)}"
        state = (
            receipt.kind,
            receipt.created_at,
            judgement.verdict,
            standing.verdict,
            standing.freshness,
            standing.integrity,
        )
        yield from self.table(Report.STATE(), [state])
        sentences = dict.fromkeys([*standing.reasons, *judgement.reasons, *judgement.notes])
        yield "\n".join(f"- {self.text(sentence)}" for sentence in sentences)
        yield from self.table(Report.METRICS(), map(_metric, judgement.metrics))
        yield from self.table(
            Report.FINDINGS(), ((f.rule, f.severity, f.turn, f.verdict, f.reason) for f in judgement.findings)
        )
        yield from self.table(
            Report.FILES(), ((role, f.path, f.size, f.sha256) for role, f in receipt.files.items())
        )
        if receipt.session:
            session = receipt.session
            yield self.text(Report.SESSION(source=session.source, id=session.id, turn=session.turn))
        judges = ", ".join(judge.name for judge in receipt.judges)
        yield self.text(Report.JUDGES(version=receipt.gatescope_version, judges=judges))


def _metric(metric: MetricResult) -> Sequence[object]:
    moved = metric.baseline
    change = (
        f"{moved.change:+.4g} ({moved.low:+.4g} … {moved.high:+.4g})"
        if moved and moved.change is not None
        else None
    )
    return (
        metric.name,
        metric.verdict,
        metric.aggregation,
        metric.value,
        metric.operator,
        metric.threshold,
        metric.row_threshold,
        f"{metric.valid} / {metric.missing} / {metric.invalid}",
        change,
    )
