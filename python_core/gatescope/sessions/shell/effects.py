"""What one program does to files. A program that is not known here may do anything."""

import re
import sys
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from gatescope.sessions.events.types import Change, Outcome, Read, Search
from gatescope.sessions.shell import changes, reads
from gatescope.sessions.shell.arguments import flags, split
from gatescope.sessions.shell.dependencies import MANAGERS, changes_dependencies

Writes = Literal["no", "maybe", "likely"]

HARMLESS = flags(
    "echo printf true : cd pushd popd pwd export set unset mkdir chmod sleep date wait trap source . "
    "cat head tail tee sort uniq wc cut tr nl sed awk column touch cp mv rm ls"
)
"""When a line fails, these are the last to suspect."""
_INERT = HARMLESS | flags(
    "false exit return test [ [[ read shift break continue local alias ulimit umask which type command hash whoami "
    "id env printenv uname hostname stat file realpath readlink dirname basename seq expr bc yes clear chown mktemp "
    "ps pgrep pkill kill killall lsof netstat ss top free df uptime nproc jobs disown tput open xdg-open code man "
    "ping dig nslookup nc ssh gh glab jira bd docker podman docker-compose kubectl helm systemctl journalctl tmux "
    "psql mysql sqlite3 redis-cli aws gcloud az brew apt apt-get pip conda nvm rustup coverage gatescope cloc "
    "pbcopy pbpaste time xargs json.tool http.server venv xcpretty xcbeautify"
)
_REWRITERS = flags(
    "patch black isort autopep8 yapf autoflake pyupgrade prettier rustfmt gofmt goimports clang-format shfmt "
    "jscodeshift sd rename ed ex vim vi nano protoc unzip"
)
_INTERPRETERS = flags("python node ruby perl php deno bun tsx ts-node")
_SERVERS = flags("uvicorn gunicorn hypercorn")
_START_SERVERS = flags("npm pnpm yarn bun vite next nuxt astro ng rails php")
_SERVING = flags("dev serve server preview runserver")
_REWRITING = re.compile(r"\b(fmt|format|fix|generate|gen|codegen|codemod|prettier)\b")
_GIT_REWRITES = flags("apply am merge rebase pull cherry-pick revert switch checkout stash reset bisect")
GIT_VALUED = flags("-C -c --git-dir --work-tree")

_WRITING_CODE = re.compile(
    r"""open\([^\n]{0,200}["'](?:[wax]|r\+)[bt+]?["']|\.write_(?:text|bytes)\(|\b(?:write|append)File|\bFile\.write"""
    r"|\bshutil\.|\bos\.(?:remove|unlink|rename|replace|system)\(|\.(?:unlink|rename|rm)(?:Sync)?\(|inplace="
    r"|file_put_contents"
)
_SPAWNING_CODE = re.compile(r"subprocess|child_process|\bexec\(|runpy")
_IMPORT = re.compile(
    r"""(?:^|;|\b(?=require))[ \t]*(?:import |from |require\(["'])([\w/@]+|\.)""", re.MULTILINE
)
_COMPUTED_PATHS = re.compile(r"glob|walk\(|listdir|iterdir|readdir|argv|os\.system|\bf[\"'][^\n]{0,80}\}\.\w")
_PATH_IN_CODE = re.compile(r"""["']([\w./~@-]{0,200}[\w]\.[a-z]{1,5})["']""")


class Effects(Struct):
    """The files that a program surely touches, and how likely it is to write others."""

    actions: list[Read | Search | Change] = []
    """Paths are as written. A change that may not have happened has the outcome UNKNOWN, the rest PASSED."""
    writes: Writes = "no"
    script: bool = False
    code: str = ""
    """What an interpreter was given in the command itself."""
    git_verb: str = ""
    """`commit` or `push`."""


def effects_of(name: str, words: list[str], stdin: str | None, piped: bool) -> Effects:
    """What a program does to files, going by its words alone."""
    if name in changes.WRITERS or changes.edits_in_place(name, words):
        return _certain([*changes.changes(name, words, stdin)])
    if name in reads.READERS:
        return _certain([*reads.retrievals(name, words, piped)])
    if name == "git":
        return _git(split(words, GIT_VALUED, leading=True).operands or [""])
    if name == "gh" and words[1:3] == ["pr", "checkout"]:
        return Effects(writes="likely")
    if name in _INERT or words[:3] == ["go", "tool", "cover"]:
        return Effects()
    if name == "tar" and "x" in "".join(words[1:2]):
        return Effects(writes="likely")
    if name in ("tar", "zip", "gzip", "scp"):
        return _certain(
            [Read(tool=name, path=path, first=None) for path in split(words, ("--exclude", "-x")).operands]
        )
    if name in MANAGERS and (changing := changes_dependencies(name, words)) is not None:
        return Effects(writes="likely" if changing else "no")
    if name in _INTERPRETERS:
        given = split(words, flags("-c -e -p -r --eval"), leading=True)
        inline = given.value("-c", "-e", "-p", "--eval") or (
            stdin if given.operands[:1] in ([], ["-"]) else ""
        )
        if inline:
            return replace(_inline(name, inline), code=inline)
    if name in ("prettier", "gofmt", "goimports", "shfmt") and not split(words).has("-w", "--write"):
        return Effects()
    if name in _REWRITERS or _REWRITING.search(" ".join(words[:3]).replace("_", " ").replace("--format", "")):
        return Effects(writes="likely")
    return Effects(writes="no" if _serves(name, words) else "maybe", script=True)


def _serves(name: str, words: list[str]) -> bool:
    """A development server runs the code, and leaves it as it is."""
    task = next((word for word in words[1:4] if word not in ("run", "manage.py", "artisan")), "")
    return name in _SERVERS or (task in _SERVING and (name in _START_SERVERS or "manage.py" in words[:2]))


def _certain(actions: list[Read | Search | Change]) -> Effects:
    for action in actions:
        action.outcome = Outcome.PASSED
    return Effects(actions)


def _git(words: list[str]) -> Effects:
    verb, given = words[0], split(words, flags("-b -B -c -C -s --source -m"))
    paths = words[words.index("--") + 1 :] if "--" in words else []
    if verb in ("rm", "mv") and not given.has("--cached"):
        return _certain([*changes.changes(verb, words, None)])
    if verb in ("commit", "push"):
        return Effects(git_verb=verb)
    if verb == "grep":
        return _certain([*reads.retrievals("grep", words, False)])
    if verb == "blame" and not paths:
        paths = split(words, ("-L",)).operands[-1:]
    if verb in ("show", "diff", "blame", "log"):
        paths += [
            operand.partition(":")[2] for operand in given.operands if ":" in operand and verb == "show"
        ]
        return _certain([Read(tool="git", path=path, first=None) for path in paths])
    if verb == "restore" and (given.has("--worktree", "-W") or not given.has("--staged", "-S")):
        paths = given.operands
    elif verb == "checkout" and not paths:
        paths = [operand for operand in given.operands if re.search(r"^\.$|\.[a-z]{1,4}$", operand)]
    if verb in ("restore", "checkout") and paths and not given.has("--staged", "-S"):
        return _certain([Change(tool="git", path=path) for path in paths])
    in_place = (
        (verb in ("checkout", "switch") and given.has("-b", "-B", "-c", "-C") and not given.operands)
        or (verb == "stash" and given.operands[:1] in (["list"], ["show"], ["drop"]))
        or (verb == "reset" and not given.has("--hard", "--merge", "--keep"))
        or given.has("--check", "--stat")
    )
    rewrites = (verb in _GIT_REWRITES and not in_place) or (verb == "restore" and bool(paths))
    return Effects(writes="likely" if rewrites else "maybe" if verb == "clean" else "no")


def _inline(name: str, code: str) -> Effects:
    """Code in the command itself shows whether it writes, and often where."""
    if not _WRITING_CODE.search(code):
        foreign = {module for module in _IMPORT.findall(code) if module not in sys.stdlib_module_names}
        acts = foreign and not re.search(r"print|assert|console\.", code)  # it was not run for its output
        return Effects(writes="maybe" if acts or _SPAWNING_CODE.search(code) else "no", script=True)
    paths = list(dict.fromkeys(_PATH_IN_CODE.findall(code)))[:20]
    computed = not paths or _COMPUTED_PATHS.search(code)
    edits: list[Read | Search | Change] = [Change(tool=name, path=path) for path in paths]
    if len(paths) == 1 and not computed and re.search(r"\.(replace|sub)\(", code):  # it rewrites what it read
        return _certain(edits)
    return Effects(edits, "likely" if computed else "no")
