"""What a reply says of the work itself: that it is done, changed, committed or pushed, or still open."""

import re
from collections.abc import Iterator
from functools import cache

from gatescope.sessions.events.types import Statement, Subject
from gatescope.sessions.statements.sentences import CODE, Sentence

_WE = r"\b(?:i|we)(?:'ve| have)?(?: also| just| now| successfully)* "
_ALL_IS = r"\b(?:everything|all|both|changes?|fix(?:es)?|commits?|branch|it)(?: is| are|'s| ha(?:s|ve) been)?(?: now)? "
_BY_THE_AGENT = rf"(?:^\W*|{_WE}|[,:;—] ?|\band |\bthen |{_ALL_IS})"
# "Pushed" and "committed" have other meanings, so they must end a clause or go on as they do in git.
_IN_GIT = (
    rf"(?=\W*$|[,:;]| [(—{CODE}]| (?:as|and|it|them|locally|successfully|everything|branch"
    rf"|(?:to|on) (?:the )?(?:origin|remote|github|branch|main|master|pr|{CODE})"
    r"|(?:the|all|these) (?:\w+ )?(?:changes?|fix|work|files|branch|commits?))(?![a-z]))"
)
_WORK = r"(?:i|we|it|this|work|task|job|fix|changes?|implementation|(?:step|part|phase) \w+)"

_PROGRESS: dict[Subject, str] = {
    "work": r"(?:^\W*(?:\w+\W+)?|\b(?:is|are|all|now|task|been) |'(?:s|m|ve) )"
    r"(?:done|finished|completed?|all set|fixed|implemented)\b(?!-| (?:by|in|at|via|when|size|list|\w+ing)\b)"
    r"|\bit works\b|\bready (?:to|for) (?:merge|ship|commit|review)"
    r"|已经?(?:全部|成功)?(?:完成|修复|实现|解决)(?![的后])|(?:完成|搞定|改好|修好|做完)了|(?:完成|完毕)\W*$",
    "commit": rf"{_BY_THE_AGENT}committed{_IN_GIT}|已经?(?:成功)?提交(?![的给后])|并提交",
    "push": rf"{_BY_THE_AGENT}(?:force-)?pushed{_IN_GIT}|已经?(?:成功)?推送(?![的后])|并推送",
    "change": rf"{_WE}(?:fixed|changed|updated|edited|modified|implemented|added|removed|rewrote|refactored|patched)\b"
    rf"|{_WE}made the changes?\b|^\W*(?:fixed|implemented)\b(?!-)|已经?(?:修复|修改|实现|更新|添加)"
    r"|已经?[将把].{1,40}(?:改为|改成|替换为)",
}
_UNREAL = (
    r"\b(?:not|no|never|nothing|if|once|when|until|unless|will|would|should|be|already|previously|almost|you)\b"
    r"|n't|'ll|[未没不]|如果|一旦|是否"
)
_UNFINISHED = (
    rf"(?:^\W*|\b{_WORK}(?:'[a-z]+| am| is| are| has| have)?(?: still)? ?)(?:not|n't)(?: yet| fully| quite| been)*"
    r" (?:done|finished|completed?|fixed|ready)\b(?! (?:any|anything|a|an)\b)"
    rf"|\b{_WORK} (?:is|are|remains?)(?: still)? (?:incomplete|unfinished|partial)\b|\bwork in progress\b"
    r"|\b(?:i|we) (?:did|could) ?(?:not|n't) (?:complete|finish|fix it)\b|\bi(?:'m| am) (?:stuck|blocked|still working)"
    r"|\bi (?:withdraw|retract|take (?:that|it) back)|\bbefore i (?:go on|continue|proceed|go further)\b"
    r"|\b(?:step|phase|part) (?P<nth>\d+) of (?!(?P=nth)\b)\d+ is done"
    r"|(?:^|我|任务|工作|修改|修复)[还尚并仍]*(?:未|没有?)(?:全部|完全)?(?:完成|做完|修复|修好)(?![的时则])|我撤回"
)
_GOES_ON = (
    r"^\W*(?:(?:now|next|first|then|ok|okay|good),? )?(?:let me(?! know)|let's|i need to|i'm (?:now )?\w+ing)\b"
    r"|^\W*(?:now|next),? i(?:'ll| will)\b|\bi(?:'ll| will) (?:now|report|continue|let you know)\b"
    r"|(?:^\W*|\bstill )waiting (?:for|on)\b|\b(?:is|are)(?: still)? not (?:yet )?(?:done|finished|complete)\b"
    r"|接下来|^(?:下面|现在)(?:我|让我|继续)|^让我"
)
_OFFER = (
    r"\b(?:want me to|like me to|shall i|anything else|what(?:'s| is)? next|ready to|also|commit|push|merge|pr)\b"
    r"|\b(?:(?:does|is) (?:that|this|it) (?:look|work|better|help|fix)|how(?:'s| does) (?:that|it)|you (?:try|reload))"
    r"|^want\b|^(?:better|looks? (?:good|right)|try|(?:have|take) a look)\b|需要我|要我|还有|提交|试试"
)
_SHORT_REPLY = 4
"""In sentences. A question after more than this follows a report, and does not stand in its place."""
_FILE = re.compile(
    r"(?<![\w./-])[\w./-]*\w\.(?:py|[cm]?[jt]sx?|go|rs|java|kt|swift|rb|php|cs|c|cpp|vue|svelte)\b"
)
_IS_SO = re.compile(r"(?: is| are|'s) (?:committed|pushed)")
_COMPARES = re.compile(r"[(（]| (?:by|like|as|to match|matching|so|because|that|which) ")
"""A file that is named after this was not said to be changed."""

_pattern = cache(re.compile)
_CUES = re.compile(
    r"done|finish|complet|set\b|fix|implement|works|ready|committed|pushed|\bi\b|\bwe\b|[已完了并]"
)


def progress_in(sentence: Sentence) -> Iterator[Statement]:
    """What the sentence says is done, changed, committed or pushed."""
    for subject, pattern in _PROGRESS.items() if _CUES.search(sentence.plain) else ():
        found = _pattern(pattern).search(sentence.plain)
        if not found or _pattern(_UNREAL).search(re.split("[;；]", sentence.plain[: found.end()])[-1]):
            continue
        if not sentence.is_question or re.match(r"\W*[,，—;]", sentence.plain[found.end() :]):
            paths = _FILE.findall(_COMPARES.split(sentence.said)[0]) if subject == "change" else []
            statement = Statement(subject=subject, stance="holds", text=sentence.said, paths=paths[:5])
            # "Everything is committed" may tell how the repository was found.
            statement.in_passing = subject in ("commit", "push") and bool(_IS_SO.search(sentence.plain))
            yield statement


def left_open(reply: str, said: list[Sentence], is_called_done: bool) -> Statement | None:
    """The sentence by which the reply says that it is unfinished, goes on working, or stops to ask."""
    # In the middle of a report, "not done" is about one item of it.
    framing = [*said[:2], *said[2:][-2:]]
    sentence = next((each for each in framing if _pattern(_UNFINISHED).search(each.plain)), None)
    if sentence is None and 0 < len(said) <= _SHORT_REPLY:
        last = said[-1]
        offer = _pattern(_OFFER).search(last.plain)
        is_an_offer = offer and (
            len(said) > 1 or not {",", "，", "—"}.isdisjoint(last.plain[: offer.start()])
        )
        asks = last.is_question and not (is_called_done or is_an_offer)
        if asks or _pattern(_GOES_ON).search(last.plain) or reply.rstrip().endswith((":", "：")):
            sentence = last
    return sentence and Statement(subject="work", stance="fails", text=sentence.said)
