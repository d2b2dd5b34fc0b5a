"""Which lines each program of a command may have printed, going by the headings between them."""

import re
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property

from gatescope.sessions.shell.arguments import flags
from gatescope.sessions.shell.output.lines import Line, marked_lines, shown_lines
from gatescope.sessions.shell.plan import Plan
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.tree import UNKNOWN, Block, Node, Simple
from gatescope.sessions.shell.words import STATUS_MARK

_PRINT_NOTHING = flags("cd pushd popd export set unset true : sleep source . mkdir rm cp mv touch test exit")
_EXPANDED = re.compile(f"[{UNKNOWN}\U000f0000-\U000ffffd]|%[sd]")


@dataclass(slots=True)
class OutputSection:
    """The lines between two headings."""

    lines: list[Line] = field(default_factory=list)
    programs: list[Program] = field(default_factory=list)
    """Those that may have printed the lines."""


class Sections:
    """The output, divided at what the command echoed and at the headers of package scripts."""

    def __init__(self, plan: Plan, output: str, *, whole: bool) -> None:
        self._plan, self._shown, self._whole = plan, shown_lines(output), whole
        self._echoes: dict[Node, str] = {
            program.node: " ".join(word for word in program.node.words[1:] if word != "-e").strip()
            for program in plan.programs
            if program.name in ("echo", "printf") and isinstance(program.node, Simple)
        }

    def of(self, program: Program) -> OutputSection:
        return self._divided[program]

    @property
    def last(self) -> OutputSection:
        """Where a host that keeps the two streams apart puts all of standard error."""
        return self._divided[self._plan.programs[-1]]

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
        if text in self._positions:
            return True
        return False if self._whole and not any(text in line for line in self._shown) else None

    def statuses(self) -> dict[Node, bool]:
        """Whether each statement succeeded whose `$?` was echoed."""
        sharing: dict[str, list[list[str]]] = {}
        for text in self._echoes.values() if self._plan.marked else ():
            if marks := STATUS_MARK.findall(text):
                parts = STATUS_MARK.split(text.replace("\\n", "").replace("%s ", "").replace("%d ", ""))
                sharing.setdefault(r"(\d{1,3})".join(map(re.escape, parts)), []).append(marks)
        found = {}
        for pattern, echoes in sharing.items():
            lines = [match for line in self._shown if (match := re.fullmatch(pattern, line.strip()))]
            for marks, line in zip(echoes, lines if len(lines) == len(echoes) else [], strict=False):
                for mark, code in zip(marks, line.groups(), strict=True):
                    if mark in self._plan.marked:
                        found[self._plan.marked[mark]] = code == "0"
        return found

    @cached_property
    def _lines(self) -> list[Line]:
        return marked_lines(self._shown)

    @cached_property
    def _positions(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = {}
        for at, line in enumerate(self._shown):
            found.setdefault(line.strip(), []).append(at)
        return found

    @cached_property
    def _divided(self) -> dict[Program, OutputSection]:
        said = {node: _printed_lines(text) for node, text in self._echoes.items()}
        # What the command merely echoed is no runner's word.
        echoed = {at for texts in said.values() for text in texts for at in self._find(text)}
        headings, starts = self._headings(said), [0]
        sections, divided = [OutputSection()], {}
        for program in self._plan.programs:
            at = headings.get(program.node, self._script_header(program, starts[-1]))
            if at is not None and at >= starts[-1]:
                starts.append(at)
                sections.append(OutputSection())
            divided[program] = sections[-1]
            if program.checks or not (self._is_quiet(program) or program.hidden or program.piped):
                sections[-1].programs.append(program)
        for section, start, end in zip(sections, starts, [*starts[1:], len(self._lines)], strict=True):
            section.lines = [self._lines[at] for at in range(start, end) if at not in echoed]
        return divided

    def _is_quiet(self, program: Program) -> bool:
        echo = self._echoes.get(program.node)
        return program.name in _PRINT_NOTHING or not program.name or (echo is not None and echo != UNKNOWN)

    def _headings(self, said: dict[Node, list[str]]) -> dict[Node, int]:
        """An echo places itself only if its words appear just as often as they were echoed."""
        shown = {
            node: texts[-1]
            for node, texts in said.items()
            if texts and not ((program := self._plan.by_node[node]).hidden or program.filters)
        }
        times = Counter(shown.values())
        found = {text: iter(at) for text in times if len(at := self._find(text)) == times[text]}
        return {node: next(found[text]) for node, text in shown.items() if text in found}

    def _find(self, text: str) -> list[int]:
        start, *rest = text.split(UNKNOWN)
        if not rest:
            return self._positions.get(text, [])
        start = start.rstrip()
        return sorted(
            at
            for line, positions in self._positions.items()
            if len(start) > 2 and line.startswith(start) and line.endswith(rest[-1].strip())
            for at in positions
        )

    def _script_header(self, program: Program, start: int) -> int | None:
        """Where `> shop@1.0.0 test` or `$ turbo run test` opens a task's output, behind another check's."""
        task = program.checks[0].task if program.checks else ""
        if not task or program.hidden or self._checking[0] is program or self._tasks[task] > 1:
            return None
        for at in range(start, len(self._lines)):
            line = self._lines[at]
            names = [mark.name.split() for mark in line.marks if mark.dialect.name == "echoes" and mark.name]
            if not line.prefix and any(words[-1] in (task, f"pre{task}") for words in names):
                # With the start cut off, the header that shows may be that of a later package.
                return None if program.checks[0].many and program.filters else at
        return None

    @cached_property
    def _checking(self) -> list[Program]:
        return [program for program in self._plan.programs if program.checks]

    @cached_property
    def _tasks(self) -> Counter[str]:
        return Counter(found.task for program in self._checking for found in program.checks)


def _printed_lines(text: str) -> list[str]:
    lines = _EXPANDED.sub(UNKNOWN, text).replace("\\n", "\n").split("\n")
    return [line.strip() for line in lines if line.strip()]
