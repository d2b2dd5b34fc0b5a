"""What the text around a sentence does to it: a heading may limit it, or turn it round."""

import re
from collections import defaultdict
from functools import cached_property
from itertools import pairwise

from gatescope.authoring.instructions import Clause, Instructions
from gatescope.authoring.markdown import CODE
from gatescope.authoring.sentence_rules.grammar import ASKED, ONLY_IF_ASKED
from gatescope.authoring.sentence_rules.spans import bare_check, check_kinds, is_check, steps_of, would_match

_MOST_COMPARED = 200
_MOST_ANALYSED = 500
_MOST_ALTERNATIVES = 12
_MOST_STEPS = 5
_SUBMITS = re.compile(
    r"(^|: )((commit|push) (your|the|to|with|using)|(open|submit|create|send) an? (pr|pull request))\b", re.I
)
_ALL_CHECKS = re.compile(
    r"(^(make|just|task|pnpm|yarn|\w+ run) |/)(check|verify|validate|ci|all|pre-?commit)$"
)


def _any_of(english: str, others: str) -> re.Pattern[str]:
    """In the English, a space parts the alternatives and an underscore stands for a space."""
    return re.compile(rf"\b({'|'.join(english.split()).replace('_', ' ')})\b|{others}", re.IGNORECASE)


_HEDGE = _any_of(
    """unless except without until if when while but otherwise exceptions?(?!_(type|class|handl)) ok okay fine allowed
    only_(in|on|for|with|after) ask approval permission""",
    "除非|除了|如果|未经|例外|确认|同意",
)
_EXCEPTION = _any_of(
    "unless except exceptions?(?!_(type|class|handl)) ok okay fine allowed otherwise only ask approval permission",
    "除非|除了|未经|例外|确认|同意",
)
_NO_CONDITION = re.compile(
    rf"{ASKED}|{ONLY_IF_ASKED}|^ask (first|before)|without (any )?(errors|warnings|running)"
    rf"|no \w+ allowed|\breview checklist|strict mode|when to (use|run):"
    r"|\b(when|if) (you(['’]re| are| do)? )?((done|finished|ready|committing)(?=\W*$|[,:])"
    r"|making (code )?changes(?=\W*$|[,:])|(open|submit|creat)\w* an? (pr|pull request)(?=\W*$|[,:]))",
    re.IGNORECASE,
)
"""What only looks like one: "when opening a PR" names an occasion, and a rule can express "unless asked"."""
_ON_CHANGE = re.compile(
    r"\b(when|if) (you )?(\w+ or )?(edit|chang|modify|touch|updat)\w* "
    r"(?=[ ,.]|$|(any |\w+ )?(code|files?)\b|anything\b)",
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

    def __init__(self, instructions: Instructions) -> None:
        self._clauses = clauses = instructions.clauses
        self._fenced = instructions.commands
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
            or any(map(_limits, clause.above))
            or (clause.file, clause.line) in self._followed_by_exception
        )

    def ask_for(self, commands: list[str], allow: list[str]) -> bool:
        """Whether another clause wants a command that these patterns would forbid."""
        rivals = [span for command in commands for span in self._wanted.get(command.split()[0], ())]
        return len(rivals) > _MOST_COMPARED or any(
            would_match(commands, span) and not would_match(allow, span) for span in rivals
        )

    def leads_to_submitting(self, clause: Clause) -> bool:
        """Whether it is a step of a list that goes on to a commit, a push or a pull request."""
        return (clause.file, clause.line) in self._steps_to_submitting

    @cached_property
    def _steps_to_submitting(self) -> set[tuple[str, int]]:
        return {
            (step.file, step.line)
            for at, last in enumerate(self._clauses)
            if _SUBMITS.search(last.text)
            for step in self._clauses[max(0, at - _MOST_STEPS) : at]
            if step.above == last.above and step.file == last.file
        }

    def shows(self, command: str) -> bool:
        """Whether the instructions run the same program in a block of commands."""
        return command.partition(" ")[0] in self._programs

    def would_forbid_a_block(self, commands: list[str], allow: list[str]) -> bool:
        programs = {command.split()[0] for command in commands}
        lines = [line for line in self._fenced[:_MOST_ANALYSED] if not programs.isdisjoint(line.split())]
        return any(would_match(commands, line) and not would_match(allow, line) for line in lines)

    def commands_for(self, kind: str) -> list[str]:
        """The commands that the instructions give for one kind of check, and those that may run them all."""
        own = [command for command, kinds in self._checks.items() if kind in kinds]
        found = [*own, *(command for command in self._checks if own and _ALL_CHECKS.search(command))]
        kept: list[str] = []
        for command in sorted(found, key=len):
            kept += [] if would_match(kept, command) else [command]
        return kept if len(kept) <= _MOST_ALTERNATIVES else []

    @cached_property
    def _programs(self) -> set[str]:
        return {line.partition(" ")[0] for line in self._fenced}

    @cached_property
    def _checks(self) -> dict[str, set[str]]:
        quoted = [span for c in self._clauses if not c.scoped for span in CODE.findall(c.text)]
        lines = list(dict.fromkeys([*self._fenced, *quoted]))[:_MOST_ANALYSED]
        steps = (step for line in lines if is_check(line) for step in steps_of([line]))
        return {bare_check(step): kinds for step in steps if (kinds := check_kinds(step))}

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
        _NO_CONDITION.sub("", CODE.sub("", words)) for words in (clause.text, clause.paragraph[:2000])
    )
    before, end, after = paragraph.partition(text[-30:] or "\0")
    before = (before + end)[: -len(text) if end else None]
    return bool(_HEDGE.search(_ON_CHANGE.sub("", f"{text} {before}")) or _EXCEPTION.search(after))


def _limits(above: str) -> bool:
    """Under "Git & CI", not all is about CI."""
    words = _NO_CONDITION.sub("", above)
    parts = re.split(" & | and ", words) if words.count(" ") < 5 else [words]
    return all(map(_LIMITED.search, parts)) or bool(_HEDGE.search(CODE.sub("", words)))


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
    plain = _NO_CONDITION.sub("", CODE.sub("", words))
    opens = re.match(r"\W*(in|for|on|during|under|within|inside|with)\b", plain, re.IGNORECASE)
    is_turned = tests and (_NEGATIVE.search(plain) or re.search(r"\btest|\b(before|after)\b", plain, re.I))
    return bool(opens or is_turned or _LIMITED.search(plain) or _ONE_AREA.search(plain))
