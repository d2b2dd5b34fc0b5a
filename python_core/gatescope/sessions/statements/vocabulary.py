"""The words in which results are reported, each with a letter for its part in a sentence.

English and Chinese share the letters, so one grammar reads both. In each language the first match wins.
"""

import re
from functools import cache

from msgspec import Struct

from gatescope.sessions.events.types import Subject
from gatescope.sessions.statements.sentences import CODE

SUBJECTS: dict[str, Subject] = {
    "T": "test",
    "L": "lint",
    "Y": "typecheck",
    "B": "build",
    "K": "checks",
    "C": "ci",
    "S": "scores",
}

_FAULTS = r"(?:failures?|failed|fail|failing|errors?|issues?|problems?|violations?|regressions?|complaints)"
_PARTS = [
    # letter, English, Chinese
    ("z", rf"(?:with |reports? |found )?(?:no|zero|0|without) (?:new |more |remaining )?{_FAULTS}",
     r"(?:没有|无|0 ?个?)(?:任何)?(?:失败|错误|报错|问题)的?"),
    ("u", r"(?:could|can|was|were|am)(?: ?not|n't|'t)(?: able to)?|unable to|not able to"
     r"|(?:not|\w+n't) (?:had|get|gotten|got) (?:a chance|time|around) to", "无法|未能|不能|没法"),
    ("U", r"unavailable|unreachable|blocked|no (?:network|internet)"
     r"|(?:not|\w+n't) (?:available|installed|reachable|usable|set up|configured)",
     "[跑连装]不[了上]|不可用"),
    ("o", r"as (?:expected|intended)|on purpose", "符合预期"),
    ("h", r"should|would|will|might|may|could|must|likely|probably|hopefully|if|once|when(?:ever)?|until|unless"
     r"|whether|mak(?:e|ing) sure|ensur\w+|needs?|wants?|let me|let's|going to|\w+'ll|\w+'d|requires?|please|how|why"
     r"|to (?:verify|confirm|check|get|make|keep|see)|so that|says?|said|claim(?:s|ed)?|reports? that|according to"
     r"|on your (?:side|end|machine)|expect\w*|^(?:verify|confirm|check|after|keep|get|make)(?= )",
     "如果|一旦|是否|需要|确保|请|应该|应当|可能|(?<!已)(?<!已经)将|等到?|才|再(?!次)|能否"),
    ("E", r"before|already|on (?:main|master)", "之前|此前|改动前|修改前"),
    ("e", r"previously|earlier|originally|initially|was|were|used to", "原先|原来"),
    ("T", r"test[ -](?:suites?|cases?|runs?|results?|files?)|tests?|suites?|specs?|e2e|test_\w+"
     r"|pytest|jest|vitest|rspec|phpunit", "测试用例|测试|单测|用例"),
    ("L", r"(?:golangci-)?lint(?:ers?|ing|s)?(?: checks?)?|clippy|ruff|eslint|biome|vet|rubocop|flake8|shellcheck"
     r"|credo|swiftlint|ktlint|detekt|pylint|oxlint|stylelint", "静态检查|代码检查"),
    ("Y", r"type[ -]?check(?:s|ing|er)?|types|type(?= errors?)|tsc|mypy|pyright|typescript(?: checks?)?"
     r"|dialyzer|phpstan|svelte-check", "类型检查"),
    ("B", r"(?:re)?builds?|(?:re)?built|compilation|(?:re)?compile[sd]?", "编译|构建|打包"),
    ("F", r"(?:go|rust)?fmt|format(?:ting|ter)?(?: checks?)?|prettier", "格式检查|格式"),
    ("C", r"ci(?: checks?| runs?| jobs?)?|pr(?: #\d+)?(?= is (?:\w+ )?green)", "流水线"),
    ("K", r"checks|everything(?:'s)?|quality gates|pre-(?:commit|push)(?: hooks?)?", "检查"),
    ("S", r"scores|evals?|evaluations?", "分数|评分|评测"),
    ("j", r"(?<=\d )(?:tasks|packages|jobs|targets)", ""),
    ("c", r"clean(?:ly)?|successful(?:ly)?|ok(?=\W*$)", "成功|正常"),
    ("g", r"pass(?:es|ed|ing)?|green|succeed(?:s|ed)?|(?<=types )check(?! ?\w)", "通过|跑通|过了|绿|达标"),
    ("m", "", "[✅✓✔]"),
    ("b", r"fail(?:s|ed|ing)?|red|time[sd] out|erroring|errored|broken(?= *(?:$|[^\w ]|test))"
     r"|(?<=still )(?:flags|complains|reports|crashes)", "失败|报错|超时|没过|挂了|[❌✗⚠]"),
    ("x", r"errors?|issues?|timeouts?", "错误"),
    ("X", r"failures?|flakes?", ""),
    ("o", r"pre-?existing|unrelated|flaky|intermittent|known|remain(?:s|ing)?|except|apart from|aside from|other than"
     r"|not (?:from|caused by|related to|due to|introduced by)",
     "无关|原有|已有|原本|本来|遗留|除了"),
    ("v", r"fix(?:ed|es|ing)?|resolv(?:ed|es)|caused|addressed|gone", "修复|解决"),
    ("k", r"add(?:ed|s)?|wrote|updated|removed|changed|created", "添加|新增|补充|更新"),
    ("r", r"(?:re-?)?(?:run|ran)|executed?|(?:re-?)?tested|exercised", "运行|执行|跑"),
    ("y", r"verif(?:y|ied|ication)|validat(?:ed?|ion)|checked|confirm(?:ed)?", "验证"),
    ("n", r"not|\w+n't|no|never|none|nothing|neither|nor|without|zero|0", "没有|尚未|未|没|不(?!过)"),
    ("a", r"all|full|entire|whole|every", "全部|所有|全量|整个|全"),
    ("s", r"still|currently", "仍然|依然|仍|还"),
    ("q", r"most|some|only", "大部分|部分"),
    ("f", r"is|are|has|have|had|been|do|does|did|now|also|both|again|yet|completed?|completes|runs|stays?"
     r"|continues? to|comes? back|came back|locally|fully|they|which", "已经|已|都|均|也|现在|顺利|了|个|项|条|有"),
    ("d", r"an?|the|it|them|this|that|these|those|its|their|through|into|along", ""),
    ("p", r"in|on|for|across|with|of|from|under|including|after", ""),
    ("&", r"and|plus", "[,，、+&/]|和|与|及|并且?|且"),
    ("|", r"but|however|though|although|so|because|since|while", "[;；]|但是?|不过|因为"),
    (":", "", "[:：|=→—–]|(?<= )--?(?= )"),
    ("(", "", "[(（]"),
    (")", "", "[)）]"),
    ("#", r"\d{1,3}(?:,\d{3})+|\d{1,9}(?:(?:/| of | out of )(?:the )?\d{1,9})?|two|three|four|five|one", "[一两三几]"),
    ("w", r"[a-z0-9][a-z0-9_'-]*(?:[./][a-z0-9_-]+\.[a-z]+|\.[a-z0-9]+)*", r"[\u4e00-\u9fff]"),
    ("`", "", CODE),
]  # fmt: skip


class Word(Struct, frozen=True, gc=False):
    part: str
    text: str


_ENGLISH = [(part, english) for part, english, _ in _PARTS if english]
_OTHER = [(part, other) for part, _, other in _PARTS if other]
_PART_OF_GROUP = {group: part for group, (part, _) in enumerate(_OTHER + _ENGLISH, 1)}


@cache
def _scanner() -> re.Pattern[str]:
    """An empty group behind each entry tells which matched. One around it would be opened at every try."""
    other = "|".join(f"(?:{entry})()" for _, entry in _OTHER)
    english = "|".join(f"(?:{entry})(?![a-z0-9_]|[-.][a-z0-9])()" for _, entry in _ENGLISH)
    return re.compile(f"(?![ a-z])(?:{other})|(?! )(?<![a-z0-9_])(?:{english})")


def words(plain: str) -> list[Word]:
    """The words of a sentence's plain form, each with its letter."""
    return [Word(_PART_OF_GROUP[found.lastindex or 0], found[0]) for found in _scanner().finditer(plain)]
