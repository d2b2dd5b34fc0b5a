"""A full report for people: the verdict then and now, and all that the receipt binds."""

from collections.abc import Iterator, Sequence

from gatescope.base.judgement import MetricResult
from gatescope.base.messages import Language
from gatescope.base.phrases.receipts import MarkdownWords
from gatescope.receipts.exports import ExportedRun
from gatescope.receipts.exports.markup import Markup


def markdown(runs: Sequence[ExportedRun], language: Language) -> bytes:
    """A section for each run, under one title."""
    page = _Page(language)
    blocks = [f"# {page.words(MarkdownWords.TITLE())}", *(block for run in runs for block in page.run(run))]
    return "\n\n".join([*blocks, page.words(MarkdownWords.LIMITS())]).encode() + b"\n"


class _Page(Markup):
    def run(self, run: ExportedRun) -> Iterator[str]:
        receipt, current, judgement = run.receipt, run.current, run.receipt.judgement
        yield f"## {current.verdict}: {self.text(receipt.run_id)}"
        state = (
            receipt.kind,
            receipt.created_at,
            judgement.verdict,
            current.verdict,
            current.freshness,
            current.integrity,
        )
        yield from self.table(MarkdownWords.STATE(), [state])
        sentences = dict.fromkeys([*current.reasons, *judgement.reasons, *judgement.notes])
        yield "\n".join(f"- {self.text(sentence)}" for sentence in sentences)
        yield from self.table(MarkdownWords.METRICS(), map(_metric, judgement.metrics))
        yield from self.table(
            MarkdownWords.FINDINGS(),
            ((f.rule, f.severity, f.turn, f.verdict, f.reason) for f in judgement.findings),
        )
        yield from self.table(
            MarkdownWords.COMMITS(),
            ((c.sha[:12], c.subject, c.verdict, " ".join(c.sessions)) for c in judgement.commits),
        )
        yield from self.table(
            MarkdownWords.FILES(), ((role, f.path, f.size, f.sha256) for role, f in receipt.files.items())
        )
        if receipt.session:
            session = receipt.session
            yield self.text(MarkdownWords.SESSION(source=session.source, id=session.id, turn=session.turn))
        judges = ", ".join(judge.name for judge in receipt.judges)
        yield self.text(MarkdownWords.JUDGES(version=receipt.gatescope_version, judges=judges))


def _metric(metric: MetricResult) -> Sequence[object]:
    moved = metric.baseline
    change = f"{moved.change:+.4g}" if moved and moved.change is not None else ""
    if moved and moved.low is not None:
        change += f" ({moved.low:+.4g} … {moved.high:+.4g})"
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
