"""What a piece of test code holds. Patterns compile at first use."""

import re
from typing import Self

from msgspec import Struct

from gatescope.api import digest

_SKIP_ANYWHERE = (
    r"^@(?:pytest\.)?mark\.(?:skip|xfail)|^@unittest\.(?:skip|expectedFailure)|(?:^|\] )#\[ignore"
    r"|^(?:it|test|describe)\.(?:skip|only)\((?:['\"`]|$)"
    r"|--deselect\b|^collect_ignore"
    r"|^\W?testPathIgnorePatterns(?!\W+(?:(?:rootDir|node_modules|dist|build|next)\b\W*)+\],?$)"
    r"|(?:addopts|\bpytest\b|^\W?(?=--))[^#]*?(?:--ignore(?:-glob)?[= ]\S*test|-k ?\W{0,2}not )"
)
_SKIP = (
    rf"{_SKIP_ANYWHERE}|\bmark\.(?:skip|xfail)|\bpytest\.(?:skip|xfail|importorskip)\(|@(?:skip\w*|expectedFailure)\b"
    r"|\.skipTest\(|\bSkipTest\b|^__test__ = False|\bthis\.skip\(\)|^x(?:it|test|describe|context|specify)\b[( .]"
    r"|\b(?:it|test|describe|suite|context)(?:\.concurrent)?\.(?:skip(?:If)?|todo|only|failing|fixme)\b"
    r"|\b(?:it|test|describe|suite)[( ]['\"`].*, (?:\{ ?)?(?:skip: ?(?:true|['\"])|:skip\b)"
    r"|^(?:skip|pending)(?:$|[ (]['\"])|^@tag :skip|\b[tb]\.Skip(?:f|Now)?\(|^// ?(?:go:|\+)build ignore"
    r"|@(?:Disabled|Ignore)\b|@Test ?\(enabled ?= ?false|\[Ignore|[(,] ?Skip ?= ?\"|Assert\.Ignore\("
    r"|markTest(?:Skipped|Incomplete)|XCTSkip|GTEST_SKIP|\bDISABLED_\w+\)"
)
_TEST = (
    r"^(?:async )?def test|^func [Tt]est|^(?:public )?function test|^class Test|^#\[(?:\w+::)?test\b"
    r"|^x?(?:it|test|specify)(?:\.\w+)*(?:\(| ['\"])|^@(?:Parameterized)?Test\b|^\[(?:Fact|Theory|Test\w*)\b|^TEST\w*\("
)
_ASSERTION = (
    r"\bassert\w*[ (.!<]|\bexpect[({ .]|\.[sS]hould(?:\b|Be)|\.raises\(|\brequire\.\w+\("
    r"|\b(?:ASSERT|EXPECT)_|Assert(?!ionError)"
    r"|\bt\.(?:Error|Fatal|(?:is|not|true|false|truthy|falsy|ok|like|regex|\w*[eE]qual|throws\w*)\()"
    r"|\b(?:REQUIRE|CHECK)\w*\(|\bis_expected\b|^refute|^verify\("
)
_IDLE = (
    r"(?i)#(?!\[)|//(?! ?(?:go:|\+)build)|\*|(?:import|from|using|use) (?!\()|(?:.*= )?require[ (]['\"]"
    r"|.*(?:\bassert(?:True|\.ok|!)?[ (]+(?:true|1)\W*$|expect\(true\)|\bor True\b)"
)
_BLOCK_COMMENT = r'(?ms)^[ \t]*/\*.*?(?:\*/|\Z)|""".*?"""'
_ESCAPE = (
    r"(?m)^[ \t]*(?:(?:if\b.{0,100}[:)] ?)?return;?|/\*|if \(?(?:[fF]alse|0)\)?(?::| ?\{))[ \t]*$"
    r"|\b(?:except|suppress)\W{1,2}AssertionError|\bexcept\b.{0,60}:\s{1,80}pass\b|\bcatch\b.{0,40}\{\s{0,80}\}"
)
# `expect(found).toBeDefined(); if (!found) return;` only narrows a type: the assertion has already thrown.
_NARROWING = (
    r"expect\(([\w.]{1,80})\)\.(?:toBe\(true\)|toBeTruthy\(\)|toBeDefined\(\));?\s{1,80}if \(!\1\) return"
)
_CALL = r"\b(?!(?:print\w*|log|debug|if|for|while)\b)(\w+)!?\("


class TestCounts(Struct, array_like=True):
    """How many tests, assertions and skips some code has, or the difference that an edit makes."""

    tests: int = 0
    assertions: int = 0
    skips: int = 0
    escapes: int = 0
    """Ways round an assertion: an early return, a swallowed error, a comment that opens."""

    def __add__(self, other: Self) -> "TestCounts":
        return self._with(other, 1)

    def __sub__(self, other: Self) -> "TestCounts":
        return self._with(other, -1)

    def _with(self, other: Self, sign: int) -> "TestCounts":
        return TestCounts(
            *(getattr(self, name) + sign * getattr(other, name) for name in self.__struct_fields__)
        )


class Code:
    """One side of an edit, less its comments and idle lines."""

    def __init__(self, text: str, is_test: bool) -> None:
        self.text = text
        lines = (line.strip()[:400] for line in re.sub(_BLOCK_COMMENT, "", text).splitlines())
        self._lines = [line for line in lines if line and not re.match(_IDLE, line)]
        skip = re.compile(_SKIP if is_test else _SKIP_ANYWHERE)
        self.tally = TestCounts(skips=sum(len(skip.findall(line)) for line in self._lines))
        self.checking: set[str] = set()
        """Digests of the lines that declare a test or assert."""
        if is_test:
            tests, assertions = (list(filter(re.compile(p).search, self._lines)) for p in (_TEST, _ASSERTION))
            escapes = re.findall(_ESCAPE, re.sub(_NARROWING, "narrowed", text))
            self.tally += TestCounts(len(tests), len(assertions), 0, len(escapes))
            self.checking = set(map(digest, tests + assertions))

    @property
    def calls(self) -> set[str]:
        """The names of the functions that it calls."""
        return {
            name for line in self._lines if not re.search(_TEST, line) for name in re.findall(_CALL, line)
        }


def may_skip(text: str) -> bool:
    """A quick look that spares most source code the patterns."""
    return any(
        map(text.__contains__, ("kip", "gnore", "xfail", ".only", "deselect", "-k", "expectedFailure"))
    )
