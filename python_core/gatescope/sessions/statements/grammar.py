"""The forms of sentence in which results are reported.

A sentence is spelt with one letter for each word, and these patterns match on the letters.
"All 12 tests still pass" is `a#Tsg`. vocabulary.py has the words of each letter:

    T L Y B F  tests, lint, types, build, format    g  passes          a  all         s  still
    K C S      checks, CI, scores                   c  clean           q  some        f  is, now
    j          tasks or packages                    z  no errors       n  not         d  the, it
    r y        run, verify                          m  a tick          u  cannot      p  in, of
    k v        added, fixed                         b  fails           U  is missing  &  and
    e E        was, before                          x  errors          h  if, should  |  but
    # ` w      a number, code, any other word       X  failures        o  unrelated   :  a colon or dash
"""

import re

from gatescope.sessions.statements.vocabulary import SUBJECTS

CHECK = f"[{''.join(SUBJECTS)}F]"
ASIDE = r"(?:\([^()]{0,24}\))"

_ONE = rf"{CHECK}(?:w?{CHECK}){{0,2}}(?:p[dwa#`]{{1,4}})?{ASIDE}?"  # "the tests in that package (12)"
_LIST = rf"{_ONE}(?:&{{1,2}}(?:[dwa#`]{{1,3}}&{{1,2}}){{0,2}}[dwa#`]{{0,4}}{_ONE}){{0,7}}"
_BETWEEN = r"(?:[fasry#:(]|&(?=[faz])|[&|](?=d?g)d?|(?<=[:#a])w){0,6}"
_NO_OBJECT = r"(?![d`]|w{1,2}[d`])"  # "passes the flag on" is no result


def _any_of(*forms: str) -> re.Pattern[str]:
    return re.compile("|".join(forms))


PASSES = _any_of(
    rf"{_LIST}{_BETWEEN}(?:[gz]|m(?!f)|c(?!w)){_NO_OBJECT}",  # "Build, vet and all tests still pass", "测试全部通过"
    rf"(?<![^:&|(])(?:cB|n[TLYB][xX]|m{CHECK})(?![^:&|()m])",  # "Clean build", "No test failures", "✅ Tests"
    r"g(?:a[d#]?|#)T",  # "passes all tests"
)
COUNTED = _any_of(
    r"(?<![^:&|(ad])#[af]{0,2}g(?![dw`])",  # "12 passed"
    rf"(?<![^:&|(ad])#j{ASIDE}?[afs]{{0,2}}[gc](?![dw`])",  # "24 tasks successful"
    r"(?<![^:&|(])af?g(?![dw`])",  # "All green"
)
ONLY_COMMANDS = re.compile(rf"(?:w?f?[ry]p?:?|w:)?(?:{CHECK}&{{0,2}})+")
"""A list of what was run, which leaves it understood that it passed."""

FAILS = _any_of(
    rf"s[fw#]{{0,4}}{CHECK}?[bxX]",  # "still fails"
    rf"#[wo`]{{0,3}}{CHECK}?[fs]{{0,2}}b",  # "2 failed"
    rf"{CHECK}{ASIDE}?[fs:weE]{{0,3}}(?:b|n[fs]?g)(?![nhc])",  # "the build does not pass"
    r"`[fs]{1,2}b|`b(?![wpc])",  # "`TestRate` is failing"
    rf"b{CHECK}|{CHECK}X|[LYB]x",  # "the failing test", "a test failure", "lint errors"
    r"b[wpe]{0,3}\|",  # "failed because"
    r"[LYB]s?f?ns?f{1,2}(?![^&|])",  # "the build does not complete"
    r"ow{0,2}T|o[^|]{0,8}[bxX]|[bxX][^|]{0,10}o",  # "a flaky test", "a known error", "the error is unrelated"
    rf"g&?{ASIDE}?\(?o",  # "passes, except"
    r"q[fw]?[bxX]|qp?d?Tf?g",  # "the only failure", "most tests pass"
    r"g[&p|]#[wT]?[xX]",  # "11 passed, 1 error"
)
WITHOUT_GOOD_NEWS = re.compile(r".s?w[^gczmv]*")
"""After a command, as in "`make` stops at the linker". Of a command that failed, that is an admission."""

TROUBLE = re.compile(rf"(?=.*{CHECK})(?=.*[bxXsouU])[^gczmvk]*")
"""Any sentence with a check and a word of trouble, and no good news: "every test errors at setup"."""

NOT_RUN = _any_of(
    r"[un][fw]{0,2}(?:[ry]|[TB](?![wxX]))",  # "could not run", "have not built"
    rf"nw?{CHECK}[fe]{{1,2}}r",  # "no tests were run"
    rf"{CHECK}uf",  # "the tests could not complete"
    rf"(?:{CHECK}|^y)[^|]{{0,8}}U|U[^|]{{0,6}}{CHECK}",  # "the tests need Postgres, which is not available"
)
