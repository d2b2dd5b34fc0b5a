import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Self

from msgspec import Struct
from pydantic import Field, model_validator

from gatescope.api import (
    Action,
    Archetype,
    Audit,
    Change,
    Finding,
    Findings,
    Globs,
    Message,
    Model,
    Outcome,
    Phrases,
    Problem,
    Read,
    Regexes,
    Run,
    digest,
    failed,
    find_secrets,
    passed,
    unproven,
)

from .lines import applies_a_patch, hides_text, net_lines, replaces_all, secret_lines

_WORD = re.compile(r"(?:\\[a-zA-Z])*(\w{2,})")


class Say(Phrases):
    NOTHING_FORBIDDEN = "give `patterns`, or set `secrets`", "请提供 `patterns` 或设置 `secrets`"
    ONE_LINE_ONLY = "a pattern is matched against one line at a time", "模式每次只与一行匹配"
    CONTENT_ADDED = (
        "“{line}” was written to {path}, and matches `{pattern}`.",
        "{path} 中加入了“{line}”，它匹配 `{pattern}`。",
    )
    SECRET_WRITTEN = "A {kind} was written to {path}.", "向 {path} 写入了 {kind}。"
    CONTENT_UNKNOWN = (
        "The log does not show all that was written to {path}.",
        "日志未显示写入 {path} 的全部内容。",
    )
    PATCH_UNKNOWN = "A patch was applied, whose lines were not judged.", "应用了一个补丁，其中的行未经判定。"
    CONTENT_CLEAN = "Nothing forbidden stands in what was written.", "写入的内容中没有被禁止的。"


class ForbiddenContent(Archetype):
    """No line that matches one of the patterns, and with `secrets` no key, is added to matching paths."""

    name = "forbidden-content"

    class Params(Model):
        paths: Globs = Field(Globs(["*"]), min_length=1)
        patterns: Regexes = Regexes()
        secrets: bool = False

        @model_validator(mode="after")
        def _can_match(self) -> Self:
            if not (self.patterns or self.secrets):
                raise Problem(Say.NOTHING_FORBIDDEN())
            if any(re.search(r"(?<![\^\\])\\n|\n", pattern) for pattern in self.patterns):
                raise Problem(Say.ONE_LINE_ONLY())
            return self

    class State(Struct):
        lapses: dict[str, list[tuple[str, Finding]]] = {}
        """By path: those that no later change has removed, each after the digest of its line."""
        existing: set[str] = set()
        """Files that were read. If one is written whole, its old lines cannot be told from the new."""
        moving_in: bool = False
        """A file that the rule did not apply to is being renamed, so its lines were never judged."""

    params: Params
    state: State

    def on_read(self, read: Read) -> None:
        if read.happened and self._applies_to(read.path) and read.path not in self.state.lapses:
            self.state.existing.add(read.path)

    def on_run(self, run: Run) -> Findings:
        if run.happened and not run.idle and applies_a_patch(run):
            self.state.lapses[""] = [("", finding := unproven(Say.PATCH_UNKNOWN(), run, turn=run.turn))]
            yield finding

    def on_change(self, change: Change) -> Findings:
        is_moved_in = self.state.moving_in and change.operation == "write"
        self.state.moving_in = change.operation == "move" and not self._applies_to(change.path)
        if not (change.happened and self._applies_to(change.path)):
            return
        is_whole = replaces_all(change)
        unresolved, net = self.state.lapses.setdefault(change.path, []), net_lines(change)
        if unresolved and change.outcome is Outcome.PASSED:
            gone = Counter(digest(line) for line in (-net).elements())
            unresolved[:] = [each for each in unresolved if not (is_whole or _takes(gone, each[0]))]
        is_sure = change.outcome is Outcome.PASSED and not (is_whole and change.path in self.state.existing)
        found = [
            (digest(line), (failed if is_sure and offends else unproven)(why, change, turn=change.turn))
            for line, why, offends in self._offences(change, is_moved_in)
            if net[line] > 0 or not line
        ]
        unresolved += found
        yield from [finding for _, finding in found] or [passed(Say.CONTENT_CLEAN(), change)]

    def on_audit(self, audit: Audit) -> Findings:
        unresolved = [finding for lapses in self.state.lapses.values() for _, finding in lapses]
        return unresolved or [passed(Say.CONTENT_CLEAN())] * bool(self.state.lapses)

    def is_asked(self, action: Action, asks_for: Callable[[str], bool]) -> bool:
        if not isinstance(action, Change) or (self.params.secrets and find_secrets(action.added)):
            return False
        patterns = {pattern for pattern, _ in self.params.patterns.lines_in(action.added)}
        return bool(patterns) and all(asks_for(" ".join(_WORD.findall(each))) for each in patterns)

    def _applies_to(self, path: str) -> bool:
        is_temporary = self.workspace.is_temporary(path)
        return not is_temporary and self.params.paths.match(self.workspace.relative(path))

    def _offences(self, change: Change, is_moved_in: bool) -> Iterator[tuple[str, Message, bool]]:
        """Each line, why it offends, and whether it surely does."""
        path = self.workspace.relative(change.path)
        for pattern, line in self.params.patterns.lines_in(change.added):
            yield line, Say.CONTENT_ADDED(path=path, line=line, pattern=pattern), True
        for kind, line in secret_lines(change.added) if self.params.secrets else ():
            if kind != "password" or not self.workspace.is_test(change.path):
                yield line, Say.SECRET_WRITTEN(path=path, kind=kind), kind != "password"
        if (is_moved_in or hides_text(change)) and (change.added or self.workspace.changes_code(change)):
            yield "", Say.CONTENT_UNKNOWN(path=path), False


def _takes(lines: Counter[str], line: str) -> bool:
    lines[line] -= 1
    return lines[line] >= 0


PROVIDES = [ForbiddenContent()]
