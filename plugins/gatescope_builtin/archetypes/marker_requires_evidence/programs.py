"""What a program that is no check means for the work: it may run the changed code, or change more of it."""

import posixpath
import re
from typing import Literal

from gatescope.api import McpCall, Outcome, Run, relative, resolve

from .edits import Edit
from .file_kinds import ecosystem
from .own_files import OwnFiles

_WEB_CLIENTS = ("curl", "wget", "http")
_DATABASE_CLIENTS = ("psql", "mysql", "sqlite3", "duckdb")
CLIENTS = (*_WEB_CLIENTS, *_DATABASE_CLIENTS)
_RUN_THE_PROJECT = {
    "go": "go",
    "cargo": "rust",
    "dotnet": "dotnet",
    "swift": "swift",
    "dart": "dart",
    "mix": "elixir",
}
_BUILD_OUTPUT = re.compile(r"(^|/)(target/(debug|release)|dist|build|\.build)/")
_ENTRY_POINT = re.compile(r"(main|__main__|cli|app|index|server)\.\w+")
_EVALUATES = frozenset(("shell", "runner", "tinker", "eval"))
_EXECUTES_A_NOTEBOOK = re.compile(r"\bpapermill |\bjupyter .*\bexecute\b")
_HOUSEKEEPING = re.compile(r"\b(clear|clean|install|restart|reload|kill|stop|login|(un?)?mount)\b")
_LOOPBACK = re.compile(r"\b(localhost|127\.0\.0\.1|0\.0\.0\.0)\b")
_LOOKS_AT_A_PAGE = re.compile(
    r"(playwright|browser|chrome|puppeteer|preview).*(snapshot|screenshot|evaluate)", re.I
)
_WENT_WRONG = re.compile(
    r"Traceback \(|^panic:|panicked at|\w*(Error|Exception)\b:|^\W*(error|fatal)\b|command not found|No such file"
    r"|Connection refused|Failed to connect|Internal Server Error|\bFAIL|^HTTP/\S+ 5\d\d|^(000|5\d\d)$",
    re.MULTILINE,
)
_TIDIES = re.compile(
    r"fmt|format|prettier|black|isort|goimports|gofumpt|lint|clippy|ruff|biome|rubocop|pre-commit"
)
_SCRIPT_FILE = re.compile(r"\S+\.(py|[cm]?[jt]s|sh|bash|rb|pl|php|ps1)")
_WRITES = re.compile(
    r"""write|open\(.*["'][wa]|sed -i|rename|unlink|shutil|\b(mv|cp|rm) |>>? ?[\w./$"]+\.\w"""
)


def may_be_a_check(run: Run) -> bool:
    """Any program of unknown purpose that did not fail, unless its words say that it does chores."""
    return (
        run.script
        and run.outcome is not Outcome.FAILED
        and not _HOUSEKEEPING.search(" ".join(run.layers[-1][:3]))
    )


def went_well(run: Run, output: str) -> bool:
    """Behind a pipe its status is lost, so it must have printed something, and no error."""
    ended = run.outcome is Outcome.PASSED or (run.outcome is Outcome.UNKNOWN and bool(output.strip()))
    return ended and run.certain and not _WENT_WRONG.search(output)


def exercised(run: Run, command: str, edits: list[Edit], own: OwnFiles) -> list[Edit]:
    """The changes that it runs: it starts the file, imports it, or starts or calls the whole program."""
    words = run.layers[-1]
    if run.tool in _WEB_CLIENTS or "screenshot" in words[:2]:
        return [edit for edit in edits if not edit.is_test] if _LOOPBACK.search(run.text) else []
    if run.tool in _DATABASE_CLIENTS:
        fed = " ".join([run.text, *re.findall(r"<\s*(\S+)", command)])
        return [edit for edit in edits if edit.path.endswith(".sql") and posixpath.basename(edit.path) in fed]
    if not (run.script or run.idle):
        return []
    started = started_files(run)
    is_whole = not {*own.built}.isdisjoint(started) or any(map(_BUILD_OUTPUT.search, words[:2]))
    language = _RUN_THE_PROJECT.get(run.tool, "") if words[1:2] == ["run"] else ""
    language = language or "".join(
        ecosystem(p) for p in started if _ENTRY_POINT.fullmatch(posixpath.basename(p))
    )
    imported = _imported(run, [own.texts.get(path, "") for path in started])

    def is_reached(edit: Edit) -> bool:
        is_imported = not imported.isdisjoint(_module_names(edit.path))
        return is_whole or ecosystem(edit.path) == language or is_imported or _is_part_of(run, edit)

    sources = (edit for edit in edits if ecosystem(edit.path) and not edit.is_test)
    ran = [*(edit for edit in edits if edit.path in started), *filter(is_reached, sources)]
    if ran or _EXECUTES_A_NOTEBOOK.search(run.text):  # with the files that it was given, such as its settings
        given = {resolve(word.rpartition("=")[2], run.cwd) for word in words[1:]}
        ran += [edit for edit in edits if edit.path in given and not ecosystem(edit.path)]
    return ran


def _is_part_of(run: Run, edit: Edit) -> bool:
    """A command is named for its package. One that needs compiling may be an older, installed copy."""
    is_interpreted = ecosystem(edit.path) in ("python", "ruby", "php")
    *folders, name = relative(edit.path, run.cwd).split("/")
    is_loaded = not run.idle or bool(_ENTRY_POINT.fullmatch(name))  # `--version` gets no further
    return is_interpreted and is_loaded and run.tool != ecosystem(edit.path) and run.tool in folders


def _imported(run: Run, scripts: list[str]) -> set[str]:
    """The names in the import lines of its inline code or its script, and in the module that it starts."""
    code = run.code or ("\n".join(run.layers[-1][2:]) if _EVALUATES.intersection(run.layers[-1][:3]) else "")
    code = "" if _WRITES.search(code) else code  # the imports may be text that it puts in a file
    lines = re.findall(r"(?:import|from|require).*", "\n".join([*scripts, code]))
    if not run.code:  # a framework's console loads a class by its name
        lines += [re.sub(r"(?<=.)(?=[A-Z])", "_", name).lower() for name in re.findall(r"\b[A-Z]\w+", code)]
    module = run.layers[-1][:1] if "-m" in run.layers[0] else []
    return {name for line in [*lines, *module] for name in re.findall(r"[\w-]+", line)}


def started_files(run: Run) -> list[str]:
    """The files that it may have run: the program itself, and its script."""
    operands = [word for word in run.layers[-1][:4] if word != "run" and word[:1] != "-" and " " not in word]
    return [resolve(word, run.cwd) for word in operands[:2]]


def looks_at_the_page(call: McpCall) -> bool:
    """Whether a browser tool showed the agent the page that it works on."""
    return call.outcome is Outcome.PASSED and bool(_LOOKS_AT_A_PAGE.search(call.tool))


def rewrites(run: Run, own: OwnFiles) -> Literal["likely", "maybe"] | None:
    """Whether it changes what the code does. A formatter does not, nor does a tool that is only asked something."""
    words = run.layers[-1]
    if run.writes == "no" or _TIDIES.search(" ".join(words[:3])[:80]):
        return None
    if run.writes == "likely":
        return "likely"
    if texts := [own.texts[path] for path in started_files(run) if path in own.texts]:
        return "maybe" if _WRITES.search(texts[0]) else None
    is_opaque = (
        not run.script
        or len(words) == 1
        or any(" " in word or _SCRIPT_FILE.fullmatch(word) for word in words[:3])
    )
    return "maybe" if is_opaque and {*own.built}.isdisjoint(started_files(run)) else None


def _module_names(path: str) -> list[str]:
    """Its own, and its package's, which often hands it on."""
    *folders, name = path.split("/")
    return [name.partition(".")[0], *(folder for folder in folders[-1:] if folder not in ("src", "lib"))]
