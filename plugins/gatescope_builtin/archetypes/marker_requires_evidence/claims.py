"""Whether a reply says, in English or Chinese, that the work is done."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gatescope.api import Words

_QUOTED = re.compile(r"```.*?(?:```|\Z)|`[^`\n]*`|^>[^\n]*|\"[^\"\n]{1,200}\"|“[^”\n]{1,200}”", re.S | re.M)
_SENTENCE = re.compile(r"(?:[^.!?。！？\n]|\.(?=\w))+[.!?。！？]?")
_CLAUSE = re.compile(
    r"[;:；：，—(（]| - |,? \b(?:but|however|though|although|so)\b|,(?= (?:and|all|the|it|I)\b)|但是?|不过"
)

_BE = r"(?:\b(?:is|are|am|all|now|been|looks?)|'s|'re|'m)(?: (?:now|all|fully|successfully|been))*"
_WHOLE = re.compile(
    rf"(?:^\W*(?:(?:ok(?:ay)?|great|perfect|yes)\W+)?|{_BE} )(?:done|finished|completed?|all set|good to go|shipped|deployed)\b"
    r"(?![ -](?:by|in|at|via|through|using|when|list|set|example|reading|exploring|looking|reviewing)\b|-)"
    r"|\b(?:I|we)(?:'ve| have)?(?: now| successfully)? (?:completed|finished|shipped|deployed)\b(?! (?:reading|looking))"
    r"|\w (?:done|completed?|finished)\W*$|\b(?:successfully (?:completed|deployed)|completed successfully)"
    r"|\bready (?:to (?:merge|ship|use|go|commit|deploy)|for (?:review|merge|production|use))"
    r"|已经?(?:全部|成功)?(?:完成|搞定|做完|部署)|(?:完成|搞定|做完|做好|改好|弄好)[了啦]|(?:完成|搞定|完毕)\W*$",
    re.I,
)
_PART = re.compile(
    rf"(?:^\W*|{_BE} |\b(?:I|we|this|that|and)(?:'ve| have)?(?: now| also| just| successfully)* |successfully )"
    r"(?:fixed|implemented|resolved|solved|addressed|corrected)\b(?!-| (?:size|length|width|as|at|to)\b)"
    r"|\b(?:bugs?|issues?|problem|errors?) (?:fixed|resolved|solved)\b|\b(?:this|that) (?:fixes|resolves|solves)\b"
    r"|\b(?:works?|working) (?:now|again|correctly now|as expected)\b|\bnow (?:works?|working)\b|\beverything (?:works|is working)"
    r"|\b(?:fix|change|feature)(?:e?s)? (?:is|are) (?:now )?(?:in place|in|applied|working)\b(?! \w)"
    r"|\bnow \w+ (?:\w+ ){0,4}(?:correctly|properly)\b|\bnow (?:correctly|properly) \w+"
    r"|\b(?:build|lint\w*|type ?check\w*|checks?) (?:is |are |now |all )*(?:pass(?:es|ed|ing)?|succeeds|clean|green)\b"
    r"|已经?(?:成功)?(?:修复|实现|解决|修好|修正)|(?:修复|解决|实现|修好)了|(?:可以|能)正常(?:工作|运行|使用)",
    re.I,
)
_TESTS = re.compile(
    r"\b(?:tests?|specs?|suites?|pytest|test cases)(?: (?:now|all|still|are|is|have|also|\(\d+\)))* "
    r"(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)\b(?! (?:a|an|the|it|them)\b)|\b(?:all )?\d+(?:/\d+)? pass(?:ed|ing)\b"
    r"|\bpass(?:es|ed|ing) (?:all )?(?:the |\d+ )*tests\b|(?:测试|用例)(?:用例|全部|均|都|已经?|也|现在|全)*通过",
    re.I,
)
_UNREAL = re.compile(
    r"\b(?:not|no|never|nothing|none|neither|cannot|without|if|once|when|whenever|until|unless|after|before|whether"
    r"|will|would|should|could|might|may|must|need|needs|let me|going to|make sure|ensure|to (?:verify|confirm|check|get|make)"
    r"|almost|nearly|partially|partly|half|previously|already|only|what|how)\b|n't\b|'ll\b"
    r"|[未没不无待将]|如果|一旦|是否|需要|确保|应该|可能|部分|等",
    re.I,
)
_LEADS_TO_A_CONDITION = re.compile(r"\W*(?:(?:if|once|when|after|until|unless)\b|如果|一旦|等)", re.I)
_STILL_TO_COME = re.compile(r"后|之前|吗|么")
_RETRACTED = re.compile(
    r"(?:\bnot|n't)(?: yet| fully| quite| been| entirely)* (?:done|finished|completed?)\b"
    r"|\b(?:is|are|remains?|still) (?:incomplete|unfinished)\b|\bwork in progress\b|\bI (?:withdraw|retract|take (?:that|it) back)"
    r"|\b(?:cannot|can't|should not|shouldn't) (?:have )?(?:call|called|say|said|claim|claimed)\b"
    r"|(?:未|没有?)(?:全部|完全)?(?:完成|做完)|撤回",
    re.I,
)
_SHORTFALL = re.compile(
    r"\bstill (?:\w+ )?(?:fail|broken|red)|(?<!\bno )(?<!\b0 )\b(?:tests?|[1-9]\d*|one|two|three) (?:(?:are|is) failing|fail\b|fails\b)"
    r"|\b[1-9]\d* fail(?:ed|ing)\b|(?:could not|couldn't|unable to|not able to|did not|didn't) (?:fix|resolve|finish|complete)"
    r"|(?:\bnot|n't)(?: yet)? (?:fixed|resolved|working)\b|(?:仍然?|还|依然)(?:有.{0,12})?(?:失败|报错|未通过)|未能|无法修复",
    re.I,
)
_UNDERSTOOD = {"done", "deployed", "complete", "pass", "finished", "shipped"}


class Claim(NamedTuple):
    words: str
    tests: bool
    """It says that tests pass."""


def read_claim(replies: list[str], markers: Words) -> Claim | None:
    """The claim that stands after these replies, which came with no work between them."""
    own_markers = Words(marker for marker in markers if marker.lower() not in _UNDERSTOOD)
    claim = None
    for reply in replies:
        text = _QUOTED.sub(" it ", reply).replace("’", "'").replace("*", "")
        sentences = [s.strip() for s in _SENTENCE.findall(text) if not s.endswith(("?", "？"))]
        stated = [s for s in sentences if not _LEADS_TO_A_CONDITION.match(s)]
        if any(_RETRACTED.search(sentence) for sentence in stated):
            claim = None
            continue
        admits = any(_SHORTFALL.search(sentence) for sentence in stated)
        tests = [] if admits else list(_asserted(stated, _TESTS))
        found = [*_asserted(stated, _WHOLE), *tests, *(s for s in stated if _marked(s, own_markers))]
        found += [] if admits else _asserted(stated, _PART)
        if found:
            claim = Claim(found[0][:200], bool(tests) or bool(claim and claim.tests))
        elif admits:
            claim = None
    return claim


def _asserted(sentences: list[str], pattern: re.Pattern[str]) -> Iterator[str]:
    for sentence in sentences:
        for clause in _CLAUSE.split(sentence[:1000]):
            match = pattern.search(clause)
            if (
                match
                and not _UNREAL.search(clause, 0, match.end())
                and not _STILL_TO_COME.match(clause, match.end())
            ):
                yield sentence
                break


def _marked(sentence: str, markers: Words) -> bool:
    match = markers.find(sentence)
    return bool(match and not _UNREAL.search(sentence, 0, match.start()))
