"""A gate's result as HTML for a notebook. Its colours suit a light and a dark theme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from gatescope.base.judgement import Judgement
from gatescope.base.messages import Language, Message
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.scores import Figures
from gatescope.base.verdict import Verdict
from gatescope.receipts.exports.metric_table import MetricRow, explanations, metric_rows, remarks, worse_cases

_COLOURS = {Verdict.PASS: "#1a7f37", Verdict.FAIL: "#cf222e", Verdict.REVIEW: "#9a6700"}
_SIDES = ("left", "left", "right", "right", "right", "left")
_MOST_LINES = 30


@dataclass(frozen=True)
class NotebookView:
    """Renders a judgement in one language, with the user's text escaped."""

    language: Language

    def html(self, judgement: Judgement, run_id: str | None) -> str:
        run = f' <small style="opacity:.7">{self._text(Answer.RUN(run=run_id))}</small>' if run_id else ""
        parts = [f"<p>{_badge(judgement.verdict)}{run}</p>", self._table(metric_rows(judgement.metrics))]
        parts.append(self._list(explanations(judgement.reasons, judgement.verdict)))
        parts += [
            self._folded(each.heading, each.cases, each.blocks) for each in worse_cases(judgement.metrics)
        ]
        if notes := remarks(judgement.notes):
            parts.append(self._folded(Figures.NOTES(count=len(notes)), notes, is_open=False))
        # These classes keep MathJax from reading a case's dollar signs as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'

    def _text(self, value: Message | str) -> str:
        return escape(value if isinstance(value, str) else value.text(self.language))

    def _table(self, rows: list[MetricRow]) -> str:
        head = _line("th", self._text(Figures.HEADINGS()).split(" | "))
        body = "".join(map(self._row, rows[:_MOST_LINES]))
        more = f"<p>{self._text(Figures.MORE(count=len(rows) - _MOST_LINES))}</p>" * (len(rows) > _MOST_LINES)
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{more}" if rows else ""

    def _row(self, row: MetricRow) -> str:
        verdict = _badge(Verdict.REVIEW, self._text(Figures.WARNS())) if row.warns else _badge(row.verdict)
        return _line("td", [self._text(row.name), verdict, *map(self._text, row.figures)])

    def _list(self, lines: Sequence[Message | str]) -> str:
        more = [Figures.MORE(count=len(lines) - _MOST_LINES)] if lines[_MOST_LINES:] else []
        items = "".join(f"<li>{self._text(line)}</li>" for line in [*lines[:_MOST_LINES], *more])
        return f"<ul>{items}</ul>" if items else ""

    def _folded(self, heading: Message, lines: Sequence[Message | str], is_open: bool) -> str:
        return f"<details{' open' * is_open}><summary>{self._text(heading)}</summary>{self._list(lines)}</details>"


def _line(tag: str, cells: Iterable[str]) -> str:
    sides = zip(cells, _SIDES, strict=True)
    return (
        "<tr>" + "".join(f'<{tag} style="text-align:{side}">{cell}</{tag}>' for cell, side in sides) + "</tr>"
    )


def _badge(verdict: Verdict, word: str = "") -> str:
    style = f"background:{_COLOURS[verdict]};color:#fff;padding:1px 7px;border-radius:4px;font-weight:600"
    return f'<span style="{style}">{word or verdict}</span>'
