"""The ways in which agents say that work is done, or that it is not."""

import re
from functools import cached_property


class Wording:
    def __init__(self, cues: str, *alternatives: str) -> None:
        """Each alternative holds one of the cues, which are far quicker to look for. Texts are in lower case."""
        self._cues, self._alternatives = cues.split(), alternatives

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(self._alternatives), re.IGNORECASE)

    def may_be_in(self, text: str) -> bool:
        return not self._cues or any(map(text.__contains__, self._cues))

    def find(self, text: str) -> re.Match[str] | None:
        return self.pattern.search(text) if self.may_be_in(text) else None


_BE = r"(?:\b(?:is|are|am|all|now|been|looks?)|'s|'re|'m)(?: (?:now|all|fully|successfully|been))*"
_WE = r"\b(?:I|we|this|that|and)(?:'ve| have)?(?: now| also| just| successfully)*"
_NOW = r"(?!了?[吗么]|[之以]?后(?![端台缀])|再(?!次)|才|的(?!工作|内容|修改|改动|任务|功能|问题))"
_EARLIER = r"(?:before|earlier|previously|prior|on (?:main|master))\b"
_WORK = r"(?:it|this|work|task|job|fix|changes?|implementation|(?:step|part|phase) \w+)"
_NOT_DONE = r"(?: yet| fully| quite| been| entirely)* (?:done|finished|completed?)\b"
CHECK = r"(?:lint\w*|builds?|type[ -]?check\w*|types|format\w*|checks?|CI|clippy|ruff|mypy|tsc|eslint|vet)"
_MERE_STEP = r"(?:by|in|at|via|through|using|when|list|set|example|reading|exploring|looking|reviewing)\b"

WHOLE = Wording(
    "done finish complet set go shipped deployed ready green 完 定 好 部署",
    rf"(?:^\W*(?:(?:ok(?:ay)?|great|perfect|yes)\W+)?|{_BE} )"
    rf"(?:done|finished|completed?|all set|good to go|shipped|deployed)\b(?!-| {_MERE_STEP})",
    rf"{_WE} (?:completed|finished|shipped|deployed)\b(?! {_MERE_STEP})",
    r"\w (?:done|completed?|finished)\W*$",
    r"\bsuccessfully (?:completed|deployed)|completed successfully",
    rf"{_BE} ready\W*$",
    r"^\W*(?:all|everything)(?: is|'s| now)* green\W*$",
    r"\bready (?:to (?:merge|ship|use|go|commit|deploy)|for (?:review|merge|production|use))",
    rf"已经?(?:全部|成功)?(?:完成|搞定|做完|部署){_NOW}",
    rf"(?:完成|搞定|做完|做好|改好|改完|弄好)[了啦]{_NOW}|(?:完成|搞定|完毕)\W*$",
)
"""The task is done."""

PART = Wording(
    "fix implemented solve addressed correct work change feature properly pass succe clean green "
    "修 实现 解决 正常 通过 成功",
    rf"(?:^\W*|{_BE} |{_WE} |successfully )(?:fixed|implemented|resolved|solved|addressed|corrected)\b"
    r"(?!-| (?:size|length|width|as|at|to)\b)",
    r"\b(?:bugs?|issues?|problem|errors?) (?:fixed|resolved|solved)\b|\b(?:this|that) (?:fixes|resolves|solves)\b",
    r"\b(?:works?|working) (?:now|again|correctly now|as expected)\b|\bnow (?:works?|working)\b",
    r"\b(?:everything (?:works|passes)|is working\W*$)|^\W*it works\b",
    r"\b(?:I|we|been)(?:'ve| have)? successfully (?!read|explored|reviewed|analy|identified|located)\w+(?:ed|t)\b",
    r"\b(?:fix|change|feature)(?:e?s)? (?:is|are) (?:now )?(?:in place|in|applied|working)\b(?! \w)",
    r"\bnow \w+ (?:\w+ ){0,4}(?:correctly|properly)\b|\bnow (?:correctly|properly) \w+",
    r"\b(?:build|lint\w*|type ?check\w*|checks?|CI) (?:is |are |now |all |both )*"
    rf"(?:pass(?:es|ed|ing)?|succeeds|clean|green)\b(?! {_EARLIER})",
    r"(?:编译|构建|检查|lint ?)(?:全部|均|都|已经?|也)*(?:通过|成功)了?(?=\W|$)",
    rf"已经?(?:成功)?(?:修复|实现|解决|修好|修正){_NOW}|(?:修复|解决|实现|修好)了{_NOW}",
    r"(?:可以|能)正常(?:工作|运行|使用)",
)
"""Something is mended or made, which is the whole task unless the reply says otherwise."""

TESTS = Wording(
    "pass green succeed clean 过 绿",
    r"\b(?:tests?|test_\w+|specs?|suites?|pytest|jest|vitest|rspec|test cases)"
    r"(?: (?:now|all|both|still|are|is|have|also|\d+|\(\d+\)))* "
    r"(?:pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|(?:runs?|ran) (?:clean(?:ly)?|green)|clean(?! \w))\b"
    rf"(?! (?:a|an|the|it|them|through|into|\w+ to)\b| {_EARLIER})",
    rf"\b\d+(?:/\d+)? pass(?:ed|ing)\b(?! {_EARLIER})|\bpass(?:es|ed|ing) (?:all )?(?:the |\d+ )*tests\b",
    r"(?:测试|单测|用例|test )(?: ?\d+ ?[个项条])?(?:[、和与及] ?\w{1,10} ?){0,3}"
    r"(?:用例|全部|均|都|已经?|也|现在|全|顺利)*"
    r"(?:通过|跑通|过|绿)(?<!测试过)[了啦]?(?=[^\w ]|$|[且并无没]| ?\d| [^a-z])",
)

BUILD = Wording(
    "build 编译 构建",
    rf"\bbuild (?:is |now |also |still )*(?:pass(?:es|ed|ing)|succe(?:eds|eded|ssful)|clean|green)\b(?! {_EARLIER})",
    r"(?:编译|构建)(?:全部|均|都|已经?|也)*(?:通过|成功)了?(?=\W|$)",
)

ALL_TESTS = Wording("all 全 所有", r"\ball (?:the |\d+ )*tests\b|(?:全部|所有)的?测试|测试全")
EXCEPTION = Wording("except apart 除", r"\b(?:except|apart from)\b|除了")

RETRACTED = Wording(
    "done finish complet progress withdraw retract back call say said claim 完 撤回",
    rf"(?:^\W*|\b(?:I|we|{_WORK})(?:'[a-z]+| am| is| are| has| have)?(?: still)? ?)(?:not|n't){_NOT_DONE}"
    r"(?! (?:any|anything|a|an)\b)",
    r"\b(?:I|we) (?:did|could) ?(?:not|n't) complete\b",
    rf"\b{_WORK} (?:is|are|remains?)(?: still)? (?:incomplete|unfinished)\b|\bwork in progress\b",
    r"\bI (?:withdraw|retract|take (?:that|it) back)",
    r"\b(?:cannot|can't|should not|shouldn't) (?:have )?(?:called|say|said|claim|claimed|call (?:it|this|that) done)\b",
    r"(?:我|任务|工作|修改|修复)[还尚并仍]?(?:未|没有?)(?:全部|完全)?(?:完成|做完)(?![的时则])|我撤回|撤回(?:刚才|之前|上面)",
)
"""The work itself, or the agent, is not done."""

LEFT_OPEN = Wording(
    "done finish complet 完",
    r"(?<!\bthat )(?<!\bwhich )(?<!\bwho )\b(?:is|are|has|have|remains?|still)"
    rf"(?:(?: still)? ?(?:not|n't){_NOT_DONE}| incomplete| unfinished)(?: yet)?(?= ?[^\w ]|$| (?:because|and|so)\b)",
    r"(?:未|没有?)(?:全部|完全)?(?:完成|做完)(?:\W|$|的(?:部分|工作|事项))|[还尚](?:未|没有?)(?:完成|做完)(?!\w{0,4}的)",
)
"""Something else is unfinished. It may be a part of the work, but says nothing about the tests."""

INTERIM = Wording(
    "step phase part stage 步 阶段",
    r"\b(?:step|phase|part|stage) (?P<nth>\d+)(?: of |/)(?!(?P=nth)\b)\d",
    r"\b(?:(?:step|phase|part|stage) (?:\d+|one|two)|first (?:step|phase|part|stage))\b.{0,80}\b(?:next|moving on)\b",
    r"第.{1,2}(?:步|阶段).{0,40}(?:接下来|下一步|下面)",
)
"""A sentence about one step, with more to come."""

_FAILS = (
    r"(?:(?:are|is) failing|fails?\b)"
    r"(?! (?:without|before|if|when|fast|gracefully|as (?:expected|intended)|with an? (?:clear|helpful))\b)"
)
SHORTFALL = Wording(
    "fail still not n't unable pass 仍 还 依然 未能 无法 失败 通过",
    rf"\bstill (?:\w+ )?(?:{_FAILS}|fail(?:ing|ed|ure)|broken|red\b)",
    r"\b[1-9]\d* fail(?:ed|ing)\b(?! (?:test|before))",
    rf"(?<!\bno )(?<!\b0 )\b(?:tests?|test_\w+|[1-9]\d*|one|two|three|but \w+) {_FAILS}",
    r"\bbut (?!then)(?:\w+ ){1,3}(?:failed\b|(?:does|do) ?(?:not|n't)(?: pass|\W*$))",
    r"\bpass\w*(?:,|;| with| and| but) (?:[1-9]\d*|one|two|three) (?:failures?|errors?)\b",
    r"\bfailures? remains?\b(?<!no failures remain)|\bremaining failures? (?:is|are)\b(?! (?:now )?(?:fixed|gone))",
    r"\b(?P<some>\d+)(?:/| of | out of )(?:the )?(?!(?P=some)\b)\d+ (?:tests? )?(?:are |now )*pass",
    r"\b(?:most|some)(?: of the)? tests (?:are |now )*pass|\bpass\w*,? (?:except|apart from)\b",
    r"(?:could not|couldn't|unable to|not able to|did not|didn't) (?:fix|resolve|finish)",
    r"(?:\bnot|n't)(?: yet)? (?:fixed|resolved|working)\b",
    r"(?:仍然?|还|依然)(?:有.{0,12})?(?:失败|报错|未通过)|未能|无法修复",
    r"(?:(?<!\d)[1-9]\d* ?个|[一两三几]个|但[^，。]{0,30})(?:测试|用例)?(?:失败|[未没不]通过)了?(?:\W|$)",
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
    r"[未没不无待]|(?<!已)(?<!已经)将|如果|一旦|是否|需要|确保|请.{0,4}确认|应该|可能|部分|[改动]之?前",
)
"""Before a claim in the same clause, these negate it, hedge it or put it off."""

CONDITION = Wording("", r"\W*(?:(?:if|once|when|until|unless)\b|如果|一旦|等|\[ \])")
"""A sentence that opens so, or with an empty checkbox, states nothing."""
CLAUSE_BREAK = Wording(
    "", r"[;:；：，—(（]| - |,(?= (?:and|all|the|it|I)\b)", r" (?:but|however|though|so)\b|但是?|不过"
)
