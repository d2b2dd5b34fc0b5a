"""What a command's output tells of its parts: runners' summaries, echoed words and echoed statuses."""

import re
from collections import defaultdict
from functools import cached_property

from gatescope.sessions.events.excerpts import GAP
from gatescope.sessions.events.types import Command, Outcome
from gatescope.sessions.shell import reads
from gatescope.sessions.shell.arguments import flags, program_name, split
from gatescope.sessions.shell.plan import Plan, Program
from gatescope.sessions.shell.runner_output import RunnerSummary, Said, plain_lines, summarise
from gatescope.sessions.shell.runners import Recognised
from gatescope.sessions.shell.tree import UNKNOWN, Block, Node, Simple
from gatescope.sessions.shell.words import STATUS_MARK

_CUT = re.compile(r"(?:lines|tokens|characters|chars|output) (?:truncated|omitted)|<persisted-output>", re.I)
_NOISE = re.compile(
    r"[>$] \S|\(.{0,30}no (output|content)\)|Shell cwd was reset|yarn run v|Done in [\d.]+m?s"
)
_UNFILTERED = ("head", "tail", "cat", "tee")


class OutputEvidence:
    def __init__(self, plan: Plan, command: Command) -> None:
        self._plan, self._command = plan, command
        self._said: dict[Program, Said | None] = {}
        self._summaries: dict[Program, RunnerSummary] = {}

    @cached_property
    def cut(self) -> bool:
        """The agent itself was not shown all of the output."""
        return bool(_CUT.search(self._command.output))

    @cached_property
    def _whole(self) -> bool:
        ended = self._command.outcome in (Outcome.PASSED, Outcome.FAILED)
        return ended and self._command.size is not None and GAP not in self._command.output and not self.cut

    @cached_property
    def _all_lines(self) -> list[str]:
        return plain_lines(self._command.output)

    @cached_property
    def _echoes(self) -> dict[Node, str]:
        return {
            program.node: " ".join(word for word in program.node.words[1:] if word != "-e").strip()
            for program in self._plan.programs
            if program.name in ("echo", "printf") and isinstance(program.node, Simple)
        }

    @cached_property
    def _lines(self) -> list[str]:
        """What the command merely echoed is no runner's word."""
        echoed = {
            line.strip() for text in self._echoes.values() for line in text.replace("\\n", "\n").split("\n")
        }
        return [line for line in self._all_lines if line.strip() not in echoed] if echoed else self._all_lines

    def ran(self, node: Node) -> bool | None:
        """Whether a branch was taken, if it begins by echoing words of its own."""
        while isinstance(node, Block) and node.statements and not node.optional:
            node = node.statements[0].node
        text, program = self._echoes.get(node, ""), self._plan.by_node.get(node)
        if not text or not program or program.hidden or program.filters or program.name != "echo":
            return None
        if re.search(f"[{UNKNOWN}\\\\\n*]|^-", text) or STATUS_MARK.search(text):
            return None
        if sum(text == other for other in self._echoes.values()) > 1:
            return None
        if any(line.strip() == text for line in self._all_lines):
            return True
        return False if self._whole and text not in self._command.output else None

    def statuses(self) -> dict[Node, bool]:
        """Whether each statement succeeded whose `$?` was echoed."""
        sharing: dict[str, list[list[str]]] = defaultdict(list)
        for text in self._echoes.values() if self._plan.marked else ():
            if marks := STATUS_MARK.findall(text):
                parts = STATUS_MARK.split(text.replace("\\n", "").replace("%s ", "").replace("%d ", ""))
                sharing[r"(\d{1,3})".join(map(re.escape, parts))].append(marks)
        found = {}
        for pattern, echoes in sharing.items():
            lines = [match for line in self._all_lines if (match := re.fullmatch(pattern, line.strip()))]
            for marks, line in zip(echoes, lines if len(lines) == len(echoes) else [], strict=False):
                for mark, code in zip(marks, line.groups(), strict=True):
                    if mark in self._plan.marked:
                        found[self._plan.marked[mark]] = code == "0"
        return found

    def shows_tests(self) -> bool:
        return summarise(self._lines, "", "test").tested

    def said(self, program: Program) -> Said | None:
        """A check's own account of itself."""
        if program not in self._said:
            self._said[program] = None if program.discarded else self._account(program, program.checks[-1])
        return self._said[program]

    def _account(self, program: Program, found: Recognised) -> Said | None:
        summary = self.summary(program)
        rivals = [
            p for p in self._plan.programs if p.checks and not p.discarded and _alike(p.checks[-1], found)
        ]
        said = summary.overall
        if len(rivals) > 1 and said:
            in_order = len(summary.said) == len(rivals) and not summary.repeats
            if in_order and (not summary.hinted or "failed" in summary.said):
                return summary.said[rivals.index(program)]
            return "failed" if said == "failed" else None
        if said == "passed":
            return None if self._may_hide(program, summary) else said
        return "passed" if not said and self._passed_silently(program, found) else said

    def summary(self, program: Program) -> RunnerSummary:
        """All that the output says in this check's dialect, whoever printed it."""
        if program not in self._summaries:
            found, lines = program.checks[-1], [] if program.discarded else self._lines
            summary = summarise(lines, found.runner.summary, found.check.kind)
            vague = found.runner.vague and not summary.overall
            self._summaries[program] = summarise(lines, "", "test") if vague else summary
        return self._summaries[program]

    def _may_hide(self, program: Program, summary: RunnerSummary) -> bool:
        """Whether a failure could have been filtered out, or cut off, behind the pass that shows."""
        many = program.checks[-1].many
        for words in program.filters:
            name = program_name(words[0])
            if name == "tail" and (many or summary.between):
                if self._fills(words) and (many or all(re.match(summary.between, x) for x in self._lines)):
                    return True
            elif name == "head" and (many or summary.apart):
                if len(self._command.output.splitlines()) >= (reads.shown(name, words)[1][0][1] or 0):
                    return True
            elif name in ("grep", "egrep", "rg"):
                given = split(words, flags("-e -A -B -C -m"))
                wanted = re.split(r"\\?\|", "|".join(given.values("-e") or given.operands[:1]).lower())
                kept = any(word.strip("^()\\ ") in summary.apart.lower() for word in wanted)
                if given.has("-o") or (summary.apart and kept == given.has("-v")):
                    return True
            elif name not in _UNFILTERED and name != "sed":
                return True
        return False

    def _fills(self, tail: list[str]) -> bool:
        """Whether `tail` may have dropped lines. Agents trim the blank ones at either end."""
        count = re.search(r"\d{1,9}", " ".join(tail[1:]))
        return len(self._command.output.splitlines()) + 2 >= (int(count[0]) if count else 10)

    def _passed_silently(self, program: Program, found: Recognised) -> bool:
        quiet = found.runner.silent or (found.check.kind == "typecheck" and found.check.ecosystem == "node")
        unfiltered = all(program_name(words[0]) in _UNFILTERED for words in program.filters)
        if not (quiet and unfiltered and self._whole) or program.hidden or program.node.writes:
            return False
        return all(_NOISE.match(line) for line in self._around(program))

    def _around(self, program: Program) -> list[str]:
        """The output between the headings that were echoed just before and just after it."""
        programs, lines = self._plan.programs, [line.strip() for line in self._all_lines]
        start, end, at = 0, len(lines), programs.index(program)
        for position, other in enumerate(programs):
            text = self._echoes.get(other.node, "")
            if text and lines.count(text) == 1:
                if position < at:
                    start = lines.index(text) + 1
                else:
                    end = min(end, lines.index(text))
        return [line for line in self._all_lines[start:end] if line in self._lines]


def _alike(one: Recognised, other: Recognised) -> bool:
    """Whether either's summary could be taken for the other's."""
    if one.runner.summary and other.runner.summary:
        return one.runner.summary == other.runner.summary
    return one.check.kind == other.check.kind
