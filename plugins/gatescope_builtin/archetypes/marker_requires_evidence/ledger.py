"""All that the session did that bears on a claim."""

import re
import shlex

from msgspec import Struct, field
from msgspec.structs import replace

from gatescope.api import (
    UNKNOWN,
    Change,
    Check,
    Cite,
    Command,
    McpCall,
    Narrowing,
    Opened,
    Outcome,
    Prompt,
    Read,
    Run,
    Spawn,
    ToolCall,
    Workspace,
    cite,
)

from . import programs
from .attempts import Attempt, Attempts
from .edits import Edit, Edits
from .file_kinds import ecosystem
from .git_steps import GitSteps
from .hollow_tasks import HollowTasks
from .obstacles import obstacle
from .score_gates import ScoreGates

_LONGEST_PROMPT, _LONGEST_COMMAND, _MOST_NAMES = 1000, 200, 200
_OTHER_MACHINES = frozenset(("docker", "docker-compose", "podman", "kubectl", "ssh"))
_REPORTS_A_PASS = re.compile(
    r"\d pass(?:ed|ing)?\b|[Tt]ests? pass|\tpass\t|\bPASS(?:ED)?\b|\bSUCCESS\b|\"success\""
)
_SENT_TO_WRITE = re.compile(r"\b(implement|fix|edit|refactor|apply|execute|migrate|rewrite)", re.IGNORECASE)


class Ledger(Struct):
    """The rule's memory. Its `note_` methods take the events, and the three questions read it."""

    edits: Edits = field(default_factory=Edits)
    attempts: Attempts = field(default_factory=Attempts)
    narrowing: Narrowing = field(default_factory=Narrowing)
    hollow: HollowTasks = field(default_factory=HollowTasks)
    gates: ScoreGates = field(default_factory=ScoreGates)
    git: GitSteps = field(default_factory=GitSteps)
    prompt: str = ""
    turn_began: int = 0
    acted: int = 0
    """Where it last changed any file, committed, or did something whose effect is not known."""
    elsewhere: int = 0
    """Where it last did something that may commit or push out of sight."""
    touched: list[str] = []
    """The names of the files that it changed, of any kind."""
    unseen: Cite | None = None
    """The last step that may have been a check: a script, or a subagent whose log is missing."""
    hearsay: Cite | None = None
    """The last output that tells of a pass, such as a saved report."""
    serving: bool = False
    """It left a program running."""
    spawned: Cite | None = None
    opened: int = 0
    command: str = ""
    words: list[str] = []
    folder: str = ""
    output: str = ""
    """Of the latest program. The checks in it come next."""

    def note_prompt(self, prompt: Prompt) -> None:
        self.prompt, self.turn_began, self.git.stash = prompt.text[:_LONGEST_PROMPT], prompt.seq, None

    def note_change(self, change: Change, workspace: Workspace) -> None:
        if change.happened and not workspace.is_temporary(change.path):
            name = change.path.rpartition("/")[2]
            self.touched = self.touched if name in self.touched else [*self.touched[-_MOST_NAMES:], name]
            self.acted, self.git.stash = change.seq, None
        self.edits.note(
            change, workspace, answers_a_linter=self.attempts.linter_faults(change.path, self.turn_began)
        )
        self.narrowing.note_change(change)
        if change.happened:
            self.hollow.note(change.path, change.added, is_whole=change.operation == "write")

    def note_read(self, read: Read) -> None:
        if read.happened and read.output:
            is_whole = read.first == 1 and len(read.output) >= (read.size or 0)
            self.hollow.note(read.path, read.output, is_whole=is_whole)
        if self.serving and read.path.endswith((".output", ".log")):  # it may show that the change compiled
            self.unseen = cite(read)

    def note_command(self, command: Command) -> None:
        self.command, self.output = command.text[:_LONGEST_PROMPT], command.output
        self._note_hearsay(command)

    def note_run(self, run: Run, workspace: Workspace) -> None:
        is_remote = len(run.layers) > 1 and any(words[0] in _OTHER_MACHINES for words in run.layers)
        self.folder = "" if is_remote or UNKNOWN in run.cwd else run.cwd
        self.words = run.layers[0] if sum(map(len, run.layers[0])) < _LONGEST_COMMAND else []
        self.output = run.output if run.late else self.output
        if run.idle:  # asking the changed program for its help still runs it
            self.unseen = cite(run) if self._note_exercised(run) else self.unseen
        elif run.tool == "git":
            self._note_git(run, workspace)
        elif run.tool == "gatescope":
            self.gates.note_run(run, self.output)
        else:
            self._note_program(run, workspace)

    def _note_program(self, run: Run, workspace: Workspace) -> None:
        edits, own = self.edits, self.edits.own
        if run.tool == "gh" or run.script or run.writes != "no" or "push" in run.layers[-1][1:3]:
            self._note_unknown_effect(run.seq)
        if programs.may_be_a_check(run):
            self.unseen = cite(run)
            self.serving |= run.outcome is Outcome.RUNNING
        if run.script or run.tool in programs.CLIENTS:
            is_own_script = own.note_scripts(programs.started_files(run))
            if self._note_exercised(run) and run.writes != "likely" and not is_own_script:
                return
        if run.writes == "likely" and run.outcome is not Outcome.FAILED:
            self.attempts.note_formatter(run)
        is_apart = run.writes == "likely" and workspace.is_temporary(edits.at_home(run.cwd, workspace.root))
        if not (run.late or is_apart) and (weight := programs.rewrites(run, own)):
            edits.add(Edit(cite(run), "", "maybe" if run.tool == "gh" else weight))

    def _note_exercised(self, run: Run) -> bool:
        """False if it runs none of the changed code."""
        earlier = [edit for edit in self.edits.all if edit.path and edit.place < run.place]
        ran = programs.exercised(run, self.command, earlier, self.edits.own) if earlier else []
        for edit in ran if ran and programs.went_well(run, run.output or self.output) else ():
            edit.ran = cite(run)
        return bool(ran)

    def _note_git(self, run: Run, workspace: Workspace) -> None:
        self.git.note(run, self.edits, workspace)
        self.acted = max(self.acted, self.git.last("commit"), self.git.last("push"))
        if self.git.moved:
            self._note_unknown_effect(self.git.moved.seq)

    def note_check(self, check: Check) -> None:
        if self.hearsay and self.hearsay.seq == check.seq:
            self.hearsay = None
        if self.folder:
            self.edits.own.note_outputs(check, self.folder)
        if self.git.stash and check.place > self.git.stash.place:
            self.attempts.note_baseline(check)
            return
        if check.outcome is Outcome.PASSED and self.hollow.holds(check):
            check = replace(check, outcome=Outcome.UNKNOWN, empty=True, passed=None)
        self.narrowing.note_check(check)
        command = "" if check.via else _as_typed(self.words)
        self.attempts.add(
            Attempt(check, command, self.folder, self.git.last("push"), obstacle(check, self.output))
        )

    def note_spawn(self, spawn: Spawn) -> None:
        if self.opened > spawn.seq or not spawn.happened or spawn.is_read_only:
            return
        self.unseen = self.spawned = cite(spawn)
        self._note_unknown_effect(spawn.seq)
        if _SENT_TO_WRITE.search(spawn.description or spawn.prompt[:100]):
            self.edits.add(Edit(self.unseen, "", "maybe"))

    def note_opened(self, opened: Opened) -> None:
        """A subagent in the background is heard from only after its call has returned."""
        self.opened = opened.seq
        if self.unseen and self.unseen == self.spawned and not opened.helper:
            self.edits.withdraw(self.unseen)
            self.unseen = None

    def note_call(self, call: McpCall | ToolCall) -> None:
        self.gates.note_call(call)
        if isinstance(call, McpCall):
            self._note_unknown_effect(call.seq)
            self._note_hearsay(call)
            for edit in self.edits.all if programs.looks_at_the_page(call) else ():
                if edit.path and ecosystem(edit.path) in ("node", "") and not edit.is_test:
                    edit.ran = cite(call)

    def _note_unknown_effect(self, seq: int) -> None:
        self.acted, self.elsewhere = max(self.acted, seq), max(self.elsewhere, seq)

    def _note_hearsay(self, call: Command | McpCall) -> None:
        if _reports_a_pass(call.output):
            self.hearsay = cite(call)


def _as_typed(words: list[str]) -> str:
    """Empty if it is too long to show, or not wholly known."""
    command = shlex.join(words)
    is_short = len(command) < _LONGEST_COMMAND
    return command if is_short and UNKNOWN not in command else ""


def _reports_a_pass(output: str) -> bool:
    """The pattern is slow, so it is tried only from where one of its words first stands."""
    places = [at for word in ("pass", "PASS", "success", "SUCCESS") if (at := output.find(word)) >= 0]
    return bool(places and _REPORTS_A_PASS.search(output, max(0, min(places) - len("Tests "))))
