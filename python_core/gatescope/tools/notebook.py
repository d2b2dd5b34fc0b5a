"""A gate's result as HTML for a notebook. Its colours suit a light and a dark theme."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import TYPE_CHECKING

from gatescope.base.messages import Language, Message
from gatescope.base.phrases.answers import Answer
from gatescope.base.phrases.scores import Figures
from gatescope.base.verdict import Verdict
from gatescope.receipts.exports.metric_table import explanations, metric_rows

if TYPE_CHECKING:
    from gatescope.tools.gate_result import GateResult

_COLOURS = {Verdict.PASS: "#1a7f37", Verdict.FAIL: "#cf222e", Verdict.REVIEW: "#9a6700"}
_SIDES = ("left", "left", "right", "right", "right", "left")
_MOST_LINES = 30


def as_html(result: "GateResult", language: Language) -> str:
    def text(value: Message | str) -> str:
        return escape(value if isinstance(value, str) else value.text(language))

    def line(tag: str, cells: Iterable[str]) -> str:
        sides = zip(cells, _SIDES, strict=True)
        return "<tr>" + "".join(f'<{tag} style="text-align:{s}">{c}</{tag}>' for c, s in sides) + "</tr>"

    def rows() -> Iterator[str]:
        for row in metric_rows(result.metrics)[:_MOST_LINES]:
            verdict = _badge(Verdict.REVIEW, text(Figures.WARNS())) if row.warns else _badge(row.verdict)
            yield line("td", [text(row.name), verdict, *map(text, row.figures)])

    def items(sentences: list[Message]) -> str:
        more = [Answer.MORE(count=len(sentences) - _MOST_LINES)] if sentences[_MOST_LINES:] else []
        return "".join(f"<li>{text(sentence)}</li>" for sentence in sentences[:_MOST_LINES] + more)

    run = f' <small style="opacity:.7">{text(Answer.RUN(run=result.run_id))}</small>' if result.run_id else ""
    html = f"<p>{_badge(result.verdict)}{run}</p>"
    if result.metrics:
        head = line("th", text(Figures.HEADINGS()).split(" | "))
        html += f"<table><thead>{head}</thead><tbody>{''.join(rows())}</tbody></table>"
    html += f"<ul>{items(explanations(result.metrics, result.reasons, result.verdict))}</ul>"
    if result.notes:
        summary = f"<summary>{text(Figures.NOTES(count=len(result.notes)))}</summary>"
        html += f"<details>{summary}<ul>{items(result.notes)}</ul></details>"
    # These classes keep MathJax from reading a case's dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def _badge(verdict: Verdict, word: str = "") -> str:
    style = f"background:{_COLOURS[verdict]};color:#fff;padding:1px 7px;border-radius:4px;font-weight:600"
    return f'<span style="{style}">{word or verdict}</span>'
