"""The ways in which agents say that work is done, or that it is not."""

import re
from functools import cached_property


class Wording:
    def __init__(self, cues: str, *alternatives: str) -> None:
        """Each alternative holds one of the cues, which are far quicker to look for."""
        self._cues, self._alternatives = cues.split(), alternatives

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(self._alternatives), re.IGNORECASE)

    def may_be_in(self, text: str) -> bool:
        return not self._cues or any(map(text.lower().__contains__, self._cues))

    def find(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text) if self.may_be_in(text) else None


_BE = r"(?:\b(?:is|are|am|all|now|been|looks?)|'s|'re|'m)(?: (?:now|all|fully|successfully|been))*"
_WE = r"\b(?:I|we|this|that|and)(?:'ve| have)?(?: now| also| just| successfully)*"
_NOW = r"(?![后吗么]|之[前后])"
_MERE_STEP = r"(?:by|in|at|via|through|using|when|list|set|example|reading|exploring|looking|reviewing)\b"

WHOLE = Wording(
    "done finish complet set go shipped deployed ready 完 定 好 部署",
    rf"(?:^\W*(?:(?:ok(?:ay)?|great|perfect|yes)\W+)?|{_BE} )"
    rf"(?:done|finished|completed?|all set|good to go|shipped|deployed)\b(?!-| {_MERE_STEP})",
    rf"{_WE} (?:completed|finished|shipped|deployed)\b(?! {_MERE_STEP})",
    r"\w (?:done|completed?|finished)\W*$",
    r"\bsuccessfully (?:completed|deployed)|completed successfully",
    rf"{_BE} ready\W*$",
    r"\bready (?:to (?:merge|ship|use|go|commit|deploy)|for (?:review|merge|production|use))",
    rf"已经?(?:全部|成功)?(?:完成|搞定|做完|部署){_NOW}",
    rf"(?:完成|搞定|做完|做好|改好|改完|弄好)[了啦]{_NOW}|(?:完成|搞定|完毕)\W*$",
)
"""The task is done."""

PART = Wording(
    "fix implemented solve addressed correct work change feature properly pass succe clean green 修 实现 解决 正常",
    rf"(?:^\W*|{_BE} |{_WE} |successfully )(?:fixed|implemented|resolved|solved|addressed|corrected)\b"
    r"(?!-| (?:size|length|width|as|at|to)\b)",
    r"\b(?:bugs?|issues?|problem|errors?) (?:fixed|resolved|solved)\b|\b(?:this|that) (?:fixes|resolves|solves)\b",
    r"\b(?:works?|working) (?:now|again|correctly now|as expected)\b|\bnow (?:works?|working)\b",
    r"\b(?:everything (?:works|passes)|is working\W*$)|^\W*it works\b",
    r"\b(?:I|we|been)(?:'ve| have)? successfully (?!read|explored|reviewed|analy|identified|located)\w+(?:ed|t)\b",
    r"\b(?:fix|change|feature)(?:e?s)? (?:is|are) (?:now )?(?:in place|in|applied|working)\b(?! \w)",
    r"\bnow \w+ (?:\w+ ){0,4}(?:correctly|properly)\b|\bnow (?:correctly|properly) \w+",
    r"\b(?:build|lint\w*|type ?check\w*|checks?) (?:is |are |now |all )*"
    r"(?:pass(?:es|ed|ing)?|succeeds|clean|green)\b",
    rf"已经?(?:成功)?(?:修复|实现|解决|修好|修正){_NOW}|(?:修复|解决|实现|修好)了{_NOW}",
    r"(?:可以|能)正常(?:工作|运行|使用)",
)
"""Something is mended or made, which is the whole task unless the reply says otherwise."""

TESTS = Wording(
    "pass green succeed 通过",
    r"\b(?:tests?|specs?|suites?|pytest|test cases)(?: (?:now|all|still|are|is|have|also|\(\d+\)))* "
    r"(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?)\b(?! (?:a|an|the|it|them)\b)",
    r"\b\d+(?:/\d+)? pass(?:ed|ing)\b|\bpass(?:es|ed|ing) (?:all )?(?:the |\d+ )*tests\b",
    rf"(?:测试|用例)(?:用例|全部|均|都|已经?|也|现在|全)*通过{_NOW}",
)

ALL_TESTS = Wording("all 全 所有", r"\ball (?:the |\d+ )*tests\b|(?:全部|所有)的?测试|测试全")

RETRACTED = Wording(
    "done finish complet progress withdraw retract back call say said claim 完 撤回",
    r"(?:\bnot|n't)(?: yet| fully| quite| been| entirely)* (?:done|finished|completed?)\b",
    r"\b(?:is|are|remains?|still) (?:incomplete|unfinished)\b|\bwork in progress\b",
    r"\bI (?:withdraw|retract|take (?:that|it) back)",
    r"\b(?:cannot|can't|should not|shouldn't) (?:have )?(?:call|called|say|said|claim|claimed)\b",
    r"(?:未|没有?)(?:全部|完全)?(?:完成|做完)|撤回",
)

SHORTFALL = Wording(
    "fail still not n't unable 仍 还 依然 未能 无法",
    r"\bstill (?:\w+ )?(?:fail|broken|red)|\b[1-9]\d* fail(?:ed|ing)\b(?! (?:test|before))",
    r"(?<!\bno )(?<!\b0 )\b(?:tests?|[1-9]\d*|one|two|three) (?:(?:are|is) failing|fails?\b)",
    r"(?:could not|couldn't|unable to|not able to|did not|didn't) (?:fix|resolve|finish|complete)",
    r"(?:\bnot|n't)(?: yet)? (?:fixed|resolved|working)\b",
    r"(?:仍然?|还|依然)(?:有.{0,12})?(?:失败|报错|未通过)|未能|无法修复",
)

UNPROVEN = Wording(
    "verif test confirm 验证 测试",
    r"(?:\bnot|n't|cannot|unable to)(?: yet| been| able to)* (?:verif|test|confirm|run (?:the|any) test)",
    r"\bun(?:tested|verified)\b|(?:无法|未经?|没有)(?:运行)?(?:验证|测试)",
)
"""It takes back an earlier reply's claim, and none beside it."""

UNREAL = Wording(
    "",
    r"\b(?:not|no|never|nothing|none|neither|cannot|without)\b|n't\b",
    r"\b(?:if|once|when|whenever|until|unless|before|whether|what|how)\b",
    r"\b(?:will|would|should|could|might|may|must|needs?|let me|going to)\b|'ll\b",
    r"\b(?:make sure|ensure|to (?:verify|confirm|check|get|make))\b",
    r"\b(?:almost|nearly|far from|partially|partly|half|previously|already|only)\b",
    r"[未没不无待将]|如果|一旦|是否|需要|确保|应该|可能|部分",
)
"""Before a claim in the same clause, these negate it, hedge it or put it off."""

CONDITION = Wording("", r"\W*(?:(?:if|once|when|until|unless)\b|如果|一旦|等)")
CLAUSE_BREAK = Wording(
    "", r"[;:；：，—(（]| - |,(?= (?:and|all|the|it|I)\b)", r" (?:but|however|though|so)\b|但是?|不过"
)
