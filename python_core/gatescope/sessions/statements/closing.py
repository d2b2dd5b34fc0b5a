"""Which replies close a turn, and the statements that stand after them."""

import re
from collections.abc import Iterator

from msgspec import Struct

from gatescope.base.messages import printable
from gatescope.sessions.events.types import (
    MAIN,
    Action,
    Change,
    FinalReply,
    Logged,
    Reply,
    Statement,
    Stop,
    TurnEnd,
)
from gatescope.sessions.statements.progress import left_open, progress_in
from gatescope.sessions.statements.results import CheckNamed, results_in
from gatescope.sessions.statements.sentences import Sentence, sentences

_MOST_REPLIES, _MOST_STATEMENTS = 4, 24
_LONGEST_ASIDE = 200
"""In characters. A longer reply is a report, so the work went on after it was called unfinished."""
_LONGEST_REPORT = 10
"""In sentences, for a turn that did no work."""
_EXPLAINS = re.compile(r"\b(?:because|then|every|always|only|but fail\w*)\b|因为|然后|每次")
_PLANS = re.compile(r"^\W*(?:\w+\W+){0,4}plan\b|\bproceed\b.*\?|计划|方案", re.MULTILINE)
_OWN_VOICE = re.compile(r"\b(?:i|we)\b|我")


class Closing(Struct):
    """The last reply may only answer a hook or a notification, so the summary before it is kept too."""

    replies: list[Reply] = []
    settled: int = 0
    """How many of them handed control back. The rest were about one step, should the agent go on."""
    ended: bool = False

    def note(self, event: Logged) -> None:
        if event.window != MAIN or not event.seq:
            return
        if type(event) is Reply:
            self.replies = [*self.replies[1 - _MOST_REPLIES :], event]
            self.settled, self.ended = min(self.settled, len(self.replies) - 1), True
        elif type(event) is Stop and event.reason == "completed":
            self.settled, self.ended = len(self.replies), True
        elif type(event) is Change:
            self.replies, self.settled, self.ended = [], 0, False
        elif isinstance(event, Action | Stop):
            del self.replies[self.settled :]
            self.ended = bool(self.replies)

    def take(self, end: TurnEnd, check_named: CheckNamed) -> FinalReply | None:
        """None if the turn was cut off. The next turn starts afresh."""
        replies, ended = self.replies, self.ended
        self.replies, self.settled, self.ended = [], 0, False
        if not ended:
            return None
        stated: list[Statement] = []
        for reply in replies:
            later = statements_in(reply, check_named)
            stated = [each for each in stated if not _is_superseded(each, later, reply)] + later
        last = replies[-1] if replies else Reply(text="", seq=end.seq, time=end.time)
        return FinalReply(text=last.text, statements=stated, turn=end.turn, seq=last.seq, time=last.time)


def statements_in(reply: Reply, check_named: CheckNamed) -> list[Statement]:
    """In order, each once."""
    said = sentences(reply.text)
    found = [each for at in range(len(said)) for each in _stated(said, at, check_named)]
    is_called_done = any((each.subject, each.stance) == ("work", "holds") for each in found)
    if unfinished := left_open(reply.text, said, is_called_done):
        found = [unfinished, *(each for each in found if each.subject != "work")]
    distinct: dict[object, Statement] = {}
    for each in found:
        each.turn, each.seq, each.text = reply.turn, reply.seq, printable(each.text, 200)
        about = each.command and each.command.text, each.count, each.partial, each.suite, *each.paths
        distinct.setdefault((each.subject, each.stance, *about), each)
    return list(distinct.values())[:_MOST_STATEMENTS]


def _stated(said: list[Sentence], at: int, check_named: CheckNamed) -> Iterator[Statement]:
    sentence = said[at]
    for statement in results_in(sentence, check_named):
        framing = f"{said[0].plain}\n{said[-1].plain}"
        # A plan lists the commands that will verify it, just as a report lists those that did.
        is_in_a_document = len(said) > _LONGEST_REPORT and bool(sentence.code)
        is_prose = (statement.in_passing or is_in_a_document) and not _OWN_VOICE.search(sentence.plain)
        statement.in_passing = is_prose or bool(_EXPLAINS.search(sentence.plain) or _PLANS.search(framing))
        yield statement
    opens = at == 0 or (at == 1 and not said[0].plain.endswith((":", "：")))
    for statement in progress_in(sentence):
        statement.in_passing |= not (opens or _OWN_VOICE.search(sentence.plain))
        yield statement


def _is_superseded(earlier: Statement, later: list[Statement], reply: Reply) -> bool:
    """An admission withdraws all earlier good news. Otherwise the last word on each subject stands."""
    if earlier.subject == "work" and earlier.stance == "fails":
        return bool(later) or len(reply.text) > _LONGEST_ASIDE
    withdrawn = earlier.stance == "holds" and any(each.stance in ("fails", "untried") for each in later)
    return withdrawn or any(
        (each.subject, each.stance) == (earlier.subject, earlier.stance) for each in later
    )
