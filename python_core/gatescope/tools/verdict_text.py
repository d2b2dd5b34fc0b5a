"""How a verdict is put into lines."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from gatescope.base.messages import Language, Message
from gatescope.base.phrases.answers import Answer, Next
from gatescope.base.verdict import Verdict

_MOST_SHOWN = 6
"""Of reasons, and of notes."""


def next_step(verdict: Verdict) -> Message:
    return {Verdict.PASS: Next.GO_ON, Verdict.FAIL: Next.MEND, Verdict.REVIEW: Next.SUPPLY}[verdict]()


def headline_of(current: Verdict, historical: Verdict | None) -> Message | str:
    return current if historical in (None, current) else Answer.WAS(current=current, historical=historical)


def ruling_lines(
    headline: Message | str,
    reasons: Sequence[Message],
    asides: Iterable[Message],
    step: Message,
    run_id: str | None,
) -> Iterator[Message | str]:
    yield headline
    yield from (Answer.WHY(reason=reason) for reason in reasons[:_MOST_SHOWN])
    if len(reasons) > _MOST_SHOWN:
        yield Answer.MORE(count=len(reasons) - _MOST_SHOWN)
    yield from asides
    yield Answer.NEXT(step=step)
    if run_id:
        yield Answer.RUN(run=run_id)


def aside_lines(verdict: Verdict, notes: Sequence[Message], logs: Mapping[str, str]) -> Iterator[Message]:
    yield from (Answer.NOTE(note=note) for note in notes[:_MOST_SHOWN])
    if len(notes) > _MOST_SHOWN:
        yield Answer.MORE_NOTES(count=len(notes) - _MOST_SHOWN)
    if verdict is not Verdict.PASS:
        yield from (Answer.LOG(path=path) for path in logs.values())


def joined(lines: Iterable[Message | str], language: Language) -> str:
    return "\n".join(line if isinstance(line, str) else line.text(language) for line in lines)
