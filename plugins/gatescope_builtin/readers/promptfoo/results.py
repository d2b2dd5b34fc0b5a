"""One result for each test, prompt and provider, whichever export it came from."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field

from gatescope.api import Score, ScoreTable

from .phrases import Say

_LONGEST_NAME = 64


@dataclass
class PromptfooResult:
    """One cell of promptfoo's matrix of tests and prompts."""

    column: int
    """promptfoo's number for a prompt under a provider."""
    test: int
    provider: str
    prompt: str
    description: str
    variables: str
    errored: bool
    success: Score
    score: Score
    named: dict[str, Score]
    asserted: bool = True
    labels: dict[str, object] = field(default_factory=dict)


def tabulate(results: list[PromptfooResult]) -> ScoreTable:
    """The results as rows, labelled by provider and prompt."""
    table = ScoreTable()
    table.systems, table.flags, table.directions = ["provider", "prompt"], {"success"}, {"score": "gte"}
    columns = {result.column: (result.provider, result.prompt) for result in results}
    namesakes = Counter(columns.values())
    cases = Counter(description for description, _ in {(r.description, r.variables) for r in results})
    unasserted = set()
    for result in sorted(results, key=lambda result: (result.column, result.test)):
        scores = {"success": result.success, "score": result.score}
        scores |= {f"named.{name}" if name in scores else name: s for name, s in result.named.items()}
        # One provider may be listed twice, with other settings.
        suffix = f" #{result.column}" if namesakes[columns[result.column]] > 1 else ""
        system = {"provider": _short(result.provider) + suffix, "prompt": _short(result.prompt)}
        is_named = result.description and cases[result.description] == 1
        if not result.asserted and not result.errored:
            unasserted.add(len(table))
        table.titles.append(None if result.description else result.variables)
        table.add(
            dict.fromkeys(scores) if result.errored else scores,
            id=result.description or f"test-{result.test}",
            key=result.description if is_named else result.description + result.variables,
            labels=result.labels | system,
        )
    if unasserted:
        table.unmeasured = {"success": unasserted, "score": unasserted}
        table.notes.append(Say.NO_ASSERTIONS(count=len(unasserted)))
    return table


def _short(name: str) -> str:
    """A prompt without a label is named by its whole text, which nobody could type into a policy."""
    line = " ".join(name.split())
    if len(line) <= _LONGEST_NAME:
        return line
    return f"{line[:48]}...{hashlib.sha256(line.encode(errors='replace')).hexdigest()[:8]}"
