"""What the text around a sentence does to it: a heading may limit it, or turn it round."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from gatescope.authoring.instructions import Clause
from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.grammar import ASKED, ONLY_IF_ASKED
from gatescope.authoring.sentence_rules.spans import would_match

_MOST_COMPARED = 200


def _any_of(english: str, others: str) -> re.Pattern[str]:
    """In the English, a space parts the alternatives and an underscore stands for a space."""
    return re.compile(rf"\b({'|'.join(english.split()).replace('_', ' ')})\b|{others}", re.IGNORECASE)


_HEDGE = _any_of(
    """unless except without until if when while but otherwise exceptions? ok okay fine allowed
    only_(in|on|for|with|after) ask approval permission""",
    "除非|除了|如果|未经|例外|确认|同意",
)
_EXCEPTION = _any_of(
    "unless except exceptions? ok okay fine allowed otherwise only ask approval permission",
    "除非|除了|未经|例外|确认|同意",
)
_ASKED = re.compile(f"{ASKED}|without (errors|warnings)|{ONLY_IF_ASKED}", re.IGNORECASE)
_ON_CHANGE = re.compile(
    r"\b(when|if) (you )?(edit|chang|modify|touch|updat)\w* "
    r"(?=[ ,.]|$|(any |\w+ )?(code|files)\b)",
    re.IGNORECASE,
)
"""Before a path, which is a condition that a rule can express."""
_LIMITED = _any_of(
    """when while if during unless only examples? mode deprecated obsolete legacy old no_longer optional
    prod production staging ci pipelines? github_actions dockerfiles? containers? scripts sandbox(es)?
    windows macos linux (sub-?)agents reviewers? reviews? humans? contributors templates?""",
    "时$|时[，：]|示例|生产|线上|已废弃",
)
_ONE_AREA = _any_of(
    """front-?end back-?end client server web ui mobile ios android docs documentation site releases? releasing
    deploy(ing|ments?)? publishing migrations? database schemas? e2e""",
    r"前端|后端|文档|发布|部署|数据库|\w/(?!\w)|`[^`]*/",
)
_ONE_LANGUAGE = _any_of("python rust typescript javascript", "(?!)")
_NEGATIVE = _any_of(
    "never not don['’]?ts? no avoid forbidden prohibited banned bad wrong incorrect anti-?patterns? mistakes? pitfalls",
    "禁止|严禁|不要|不得|切勿|错误|[❌🚫⛔✗✘]",
)
_CROSSED_OUT = re.compile(r"[^\w`]*[❌🚫⛔✗✘]")
_BEGINS_EXCEPTION = re.compile(r"\W*(the )?(only )?(unless|except|but\b|only (if|when)|除非|除了|例外)", re.I)


class ClauseContext:
    """All the clauses of a repo, for the questions about one that depend on the others."""

    def __init__(self, clauses: Sequence[Clause]) -> None:
        self._clauses = clauses
        self._followed_by_exception = {
            (clause.file, clause.line)
            for clause, following in pairwise(clauses)
            if _BEGINS_EXCEPTION.match(following.text)
            or (clause.paragraph in following.above and _hedged(following))
        }

    def qualify(self, clause: Clause) -> bool:
        """Whether the clause has an exception, or holds only somewhere or sometimes."""
        return (
            clause.scoped
            or _hedged(clause)
            or any(_LIMITED.search(words) or _HEDGE.search(CODE.sub("", words)) for words in clause.above)
            or (clause.file, clause.line) in self._followed_by_exception
        )

    def ask_for(self, commands: list[str], allow: list[str]) -> bool:
        """Whether another clause wants a command that these patterns would forbid."""
        rivals = [span for command in commands for span in self._wanted.get(command.split()[0], ())]
        return len(rivals) > _MOST_COMPARED or any(
            would_match(commands, span) and not would_match(allow, span) for span in rivals
        )

    @cached_property
    def _wanted(self) -> dict[str, list[str]]:
        """The commands that are quoted with approval, under each of their words."""
        positive = (c for c in self._clauses if not (_NEGATIVE.search(CODE.sub("", c.text)) or is_negated(c)))
        # What stands after "instead of" is not wanted.
        approved = (clause.text for clause in positive if "` directly" not in clause.text)
        texts = (re.split("instead of|rather than", text)[0] for text in approved)
        by_word = defaultdict(list)
        for span in {span for text in texts for span in CODE.findall(text) if " " in span}:
            for word in span.split():
                by_word[word].append(span)
        return by_word


def _hedged(clause: Clause) -> bool:
    """Of the sentences after it in its paragraph, only an exception counts: their conditions are their own."""
    text, paragraph = (
        _ASKED.sub("", CODE.sub("", words)) for words in (clause.text, clause.paragraph[:2000])
    )
    before, _, after = paragraph.partition(text[-30:] or "\0")
    return bool(_HEDGE.search(f"{_ON_CHANGE.sub('', text)} {before}") or _EXCEPTION.search(after))


def is_about_one_area(clause: Clause) -> bool:
    """Under "Frontend", "run `pnpm lint` before committing" asks nothing of a commit to the backend."""
    return any(map(_ONE_AREA.search, clause.above))


def is_about_one_language(clause: Clause) -> bool:
    """Under "Python", "run `ruff` before committing" asks nothing of a change to other code."""
    return any(map(_ONE_LANGUAGE.search, clause.above))


def is_about_tests(clause: Clause) -> bool:
    """Under "Testing", "never use `sleep()`" says nothing of the product's code."""
    return any(re.search(r"\btest|测试", words, re.IGNORECASE) for words in clause.above[-1:])


def is_negated(clause: Clause) -> bool:
    """Under "Common mistakes", "use npm instead of pnpm" means the opposite."""
    return bool(_CROSSED_OUT.match(clause.text) or any(map(_NEGATIVE.search, clause.above)))


def narrows(words: str, *, tests: bool = True) -> bool:
    """Whether words that lead into an order may limit it to a place, a time or a kind of work."""
    plain = CODE.sub("", words)
    opens = re.match(r"\W*(in|for|on|during|under|within|inside|with)\b", plain, re.IGNORECASE)
    is_turned = tests and (_NEGATIVE.search(plain) or re.search(r"\btest|\b(before|after)\b", plain, re.I))
    return bool(opens or is_turned or _LIMITED.search(plain) or _ONE_AREA.search(plain))
