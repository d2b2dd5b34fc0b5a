"""All that a command's text says, before its outcome is looked at."""

from msgspec import Struct
from msgspec.structs import replace

from gatescope.sessions.events.excerpts import Keep, excerpt
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Change, Check, CheckKind, Run
from gatescope.sessions.shell import powershell, reads
from gatescope.sessions.shell.arguments import program_name, split
from gatescope.sessions.shell.checks import checks_in
from gatescope.sessions.shell.effects import GIT_VALUED, Effects, effects_of
from gatescope.sessions.shell.files import placed_files, printed_text, redirected_files
from gatescope.sessions.shell.git_messages import message_of
from gatescope.sessions.shell.inline_code import spawned_commands
from gatescope.sessions.shell.patterns import Pattern
from gatescope.sessions.shell.program import Program
from gatescope.sessions.shell.runners import Recognised, Runner
from gatescope.sessions.shell.syntax import Parser
from gatescope.sessions.shell.tree import UNKNOWN, Block, Chain, Node, Pipeline, Simple
from gatescope.sessions.shell.words import STATUS_MARK
from gatescope.sessions.shell.wrappers import quoted, unwrap

OwnChecks = tuple[tuple[Pattern, CheckKind], ...]
"""The checks that a workspace adds."""

_IDLE = {"--help", "--version", "--dry-run"}
_ALONE_IDLE = (["-h"], ["-V"], ["-version"])
_CONTAINERS = ("docker", "docker-compose", "podman")


class _Place(Struct):
    cwd: str
    powershell: bool = False
    remote: bool = False
    container: bool = False
    hidden: bool = False
    saved_to: frozenset[str] = frozenset()
    merges_stderr: bool = False
    unwatched: bool = False
    filters: tuple[list[str], ...] = ()
    piped: bool = False
    stdin: str | None = None
    wrappers: tuple[list[str], ...] = ()
    left: tuple[str, ...] = ()
    """The folders that `cd -` and `popd` return to."""


class Plan:
    """The programs of a command in order, each with its folder, its effects and its checks."""

    def __init__(self, text: str, cwd: str, shell: str, own_checks: OwnChecks) -> None:
        self._parser, self._own_checks = Parser(), own_checks
        self.programs: list[Program] = []
        windows = shell == "powershell"
        self.root = self._parser.script(powershell.as_bash(text) if windows else text)
        self._walk(self.root, _Place(cwd, windows))
        self.by_node = {program.node: program for program in self.programs}
        self.echoes = any(program.name == "echo" for program in self.programs)
        self.unlisted = _unlisted(self.programs)
        self.garbled, self.marked = self._parser.garbled, self._parser.words.marked
        del self._parser

    def _walk(self, node: Node, place: _Place) -> None:
        for inner in node.substitutions:
            self._walk(inner, replace(place, hidden=True, stdin=None))
        outer, cwd = place, place.cwd
        if (target := node.stdout) is not None:
            place = replace(place, hidden=True, saved_to=_files([target], cwd))
        if node.merges_stderr or node.writes:
            unwatched = place.unwatched or any(how.startswith("2") for how, _ in node.writes)
            place = replace(
                place, merges_stderr=place.merges_stderr or node.merges_stderr, unwatched=unwatched
            )
        program = Program(node, filters=place.filters, piped=place.piped, hidden=place.hidden)
        program.saved_to, program.merges_stderr = place.saved_to, place.merges_stderr
        program.unwatched = place.unwatched
        if isinstance(node, Simple):
            self._simple(node, program, place)
        elif isinstance(node, Chain):
            self._walk(node.left, place)
            self._walk(node.right, place)
        elif isinstance(node, Pipeline):
            self._pipeline(node, place)
        elif isinstance(node, Block):
            inside = replace(place) if node.subshell else place
            for statement in node.statements:
                self._walk(
                    statement.node, replace(inside, unwatched=True) if statement.background else inside
                )
        outer.cwd, outer.left = place.cwd, place.left
        if (node.reads or node.writes) and not place.remote:
            program.files += redirected_files(node, program.name, cwd)
        if program.files or (isinstance(node, Simple) and node.words):
            self.programs.append(program)

    def _pipeline(self, pipeline: Pipeline, place: _Place) -> None:
        stages = pipeline.stages
        words = [self._words(stage, place) for stage in stages]
        text = place.stdin
        for at, stage in enumerate(stages):
            filters = (*words[at + 1 :], *place.filters)
            hidden = place.hidden or stages[-1].stdout is not None
            inside = replace(place, filters=filters, hidden=hidden, piped=place.piped or at > 0, stdin=text)
            copies = [path for each in filters if each[0] == "tee" for path in split(each).operands]
            if at < len(stages) - 1 and (saved := _files([*copies, stages[-1].stdout or ""], place.cwd)):
                inside.saved_to = saved
            self._walk(stage, inside)
            text = printed_text(stage)

    def _words(self, node: Node, place: _Place) -> list[str]:
        words = [*node.words] if isinstance(node, Simple) else []
        if self._parser.words.marked:
            words = [STATUS_MARK.sub("$?", word) for word in words]
        return powershell.as_program(words) if place.powershell and words else words or [UNKNOWN]

    def _simple(self, node: Simple, program: Program, place: _Place) -> None:
        if node.body is not None:
            return self._walk(node.body, place)
        if not node.words:
            return None
        stdin = place.stdin if node.stdin is None else node.stdin
        found = unwrap(self._words(node, place), stdin)
        words, cwd = found.layers[-1], place.cwd
        name = program.name = program_name(words[0])
        for folder in found.folders + (
            split(words, GIT_VALUED, leading=True).values("-C") if name == "git" else []
        ):
            cwd = resolve(folder, cwd)
        layers, remote = [*place.wrappers, *found.layers], place.remote or found.remote
        program.keeps_status, container = found.keeps_status, place.container or found.container
        timed = any(program_name(layer[0]) in ("timeout", "gtimeout") for layer in layers)
        program.unwatched |= timed or not found.keeps_status
        if found.script is not None:
            script = powershell.as_bash(found.script) if found.powershell else found.script
            node.body = self._parser.script(script, found.shell_options)
            # The shell itself is no layer: its script is an argument, and would match as text.
            wrappers = (*layers[:-1], *([words[:1]] if name == "ssh" else []))
            inside = replace(place, cwd=cwd, remote=remote, powershell=found.powershell, wrappers=wrappers)
            inside.container, inside.unwatched = container, program.unwatched
            return self._walk(node.body, inside)
        if name == "trap" and len(words) > 2 and not words[1].startswith("-"):
            self._aside(node, words[1], place, optional={"EXIT", "0"}.isdisjoint(words[2:]))
        if name in ("cd", "pushd", "popd"):
            _move(place, name, words)
        run = program.run = Run(tool=name, layers=layers, cwd=cwd)
        run.message = message_of(name, words, stdin, cwd)
        program.checks = self._checks(layers, cwd)
        run.idle = _is_idle(name, words) or any(check.idle for check in program.checks)
        if run.idle or (program.checks and self._only_echoes(words, cwd)):
            program.checks = []
        elif program.checks:
            run.writes = "likely" if any(check.fixes for check in program.checks) else "no"
        else:
            effects = effects_of(name, words, stdin, place.piped or stdin is not None or bool(node.reads))
            run.script, run.writes = effects.script, "no" if remote else effects.writes
            if container and _rewrites(effects):
                run.writes = "maybe"
            program.files = [] if remote else placed_files(effects, program, cwd)
            program.git_verb, run.code = effects.git_verb, effects.code
            for command in spawned_commands(effects.code) if effects.code else ():
                self._aside(node, command, replace(place, cwd=cwd), optional=True)
        return None

    def _aside(self, node: Simple, text: str, place: _Place, *, optional: bool) -> None:
        """A trap's or inline code's programs run at no known point, so their files are not placed."""
        script = self._parser.script(text, [])
        script.optional = optional
        self._walk(script, replace(place, remote=True, hidden=True, stdin=None, saved_to=frozenset()))
        node.substitutions.append(script)

    def _only_echoes(self, words: list[str], cwd: str) -> bool:
        """Whether it is a shell script that this command wrote, and that runs nothing."""
        paths = {resolve(word, cwd) for word in words[:2] if word.endswith(".sh")}
        written = (
            [f for p in self.programs for f in p.files if type(f) is Change and f.path in paths]
            if paths
            else []
        )
        if not written or written[-1].operation != "write" or not written[-1].added:
            return False
        return all(program.does_nothing for program in Plan(written[-1].added, cwd, "posix", ()).programs)

    def _checks(self, layers: list[list[str]], cwd: str) -> list[Recognised]:
        words = layers[-1]
        found = [
            Recognised(Runner(kind), Check(tool=pattern.program, kind=kind, text="", scope=[cwd]))
            for pattern, kind in self._own_checks
            if pattern.matches(layers)
        ] or checks_in(layers, cwd)
        text = excerpt(quoted(words), Keep.NOTE) if found else ""
        for each in found:
            each.check.text = text
        return found


def _unlisted(programs: list[Program]) -> Program | None:
    """The program that printed a summary, should the output hold one that no known check explains."""
    found = None
    for program in programs:
        if any(each.check.kind == "test" or each.runner.vague for each in program.checks):
            return None
        if (run := program.run) and not (program.piped or program.node.stdout == "/dev/null"):
            starts = run.tool in _CONTAINERS and not {"up", "run"}.isdisjoint(run.layers[-1])
            found = program if run.script or starts else found
    return found


def _files(paths: list[str], cwd: str) -> frozenset[str]:
    return frozenset(resolve(path, cwd) for path in paths if path not in ("", "/dev/null"))


def _rewrites(effects: Effects) -> bool:
    changed = (action.path for action in effects.actions if isinstance(action, Change))
    return effects.writes == "likely" or any(not path.startswith("/tmp/") for path in changed)


def _is_idle(name: str, words: list[str]) -> bool:
    if name == "git":
        given = split(words, GIT_VALUED | {"-m"})
        return given.has(*_IDLE) or (given.has("-n") and given.operands[:1] in (["push"], ["clean"], ["rm"]))
    options = (
        words[: words.index("--")] if "--" in words and (name in reads.READERS or name == "rm") else words
    )
    return name not in ("echo", "printf") and (not _IDLE.isdisjoint(options) or words[1:] in _ALONE_IDLE)


def _move(place: _Place, name: str, words: list[str]) -> None:
    target = "".join(split(words).operands[:1]) or "~"
    if name == "popd" or target == "-":
        place.cwd = place.left[-1] if place.left else resolve(UNKNOWN, place.cwd)
        place.left = place.left[:-1]
    else:
        place.cwd, place.left = resolve(target, place.cwd), (*place.left, place.cwd)
