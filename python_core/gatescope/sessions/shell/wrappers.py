"""Sees through programs whose job is to start another."""

import re
import shlex
from dataclasses import dataclass

from msgspec import Struct

from gatescope.sessions.shell.arguments import flags, program_name, split
from gatescope.sessions.shell.tree import UNKNOWN

_MOST_LAYERS = 16
_SHELLS = ("bash", "sh", "zsh", "dash", "ksh", "ash")
_CHDIR = ("-C", "--chdir", "--directory", "--dir", "--cwd")
_PYTHON_ENVIRONMENT = (
    "--with --with-requirements --python -p --project --directory --group --extra --package --from"
)
_NODE_VERSION = re.compile(r"v?\d|lts/|default$|stable$")
_CONTAINER = "-e --env --env-file -u --user -w --workdir -v --volume -p --publish --name --network --platform"


@dataclass(frozen=True)
class _Wrapper:
    valued: frozenset[str] = frozenset()
    skipped: int = 0
    """Operands of its own before the program."""
    remote: bool = False
    marks: tuple[str, ...] = ()
    """The program follows the first of these words, if there is one."""


def _wrappers(
    names: str, valued: str = "", skipped: int = 0, remote: bool = False, marks: tuple[str, ...] = ()
) -> dict[str, _Wrapper]:
    return dict.fromkeys(names.split(","), _Wrapper(flags(valued), skipped, remote, marks))


_WRAPPERS = {
    **_wrappers("time,nohup,exec,command,builtin,setsid,unbuffer,caffeinate,chronic,corepack,cross-env,call"),
    **_wrappers("env", "-u --unset -C --chdir"),
    **_wrappers("sudo,doas", "-u --user -g --group -p -D --chdir"),
    **_wrappers("nice,ionice,stdbuf,watch", "-n -c -o -e -i"),
    **_wrappers("timeout,gtimeout,flock,taskset", "-s --signal -k --kill-after -w", skipped=1),
    **_wrappers("xvfb-run", "-s --server-args -n"),
    **_wrappers("dotenv", "-e -f"),
    **_wrappers("uv run,uvx,uv tool run,pipx run", f"{_PYTHON_ENVIRONMENT} --env-file --spec"),
    **_wrappers("poetry run,pipenv run,pdm run,rye run,hatch run,pixi run,bundle exec,composer exec", "-e"),
    **_wrappers("conda run,mamba run,micromamba run", "-n --name -p --prefix --cwd"),
    **_wrappers("coverage run", "--source --rcfile --data-file --include --omit"),
    **_wrappers("nyc,c8", "-r --reporter"),
    **_wrappers("npx,bunx,pnpx,npm exec,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x", "-p --package -w"),
    **_wrappers("rustup run,direnv exec", skipped=1),
    **_wrappers("nvm exec,fnm exec,asdf exec,pyenv exec,rbenv exec,volta run", "--using --node"),
    **_wrappers("mise exec,mise x,op run,doppler run,infisical run,dotenvx run", marks=("--",)),
    **_wrappers("aws-vault exec", "-d --duration --region", skipped=1, marks=("--",)),
    **_wrappers("nix develop,nix shell", skipped=1, marks=("-c", "--command")),
    **_wrappers("xargs", "-I -n -P -L -d -a -s -E --max-args --max-procs"),
    **_wrappers("docker exec,docker run,podman exec,podman run", f"{_CONTAINER} --mount", 1, remote=True),
    **_wrappers("docker compose exec,docker compose run", _CONTAINER, 1, remote=True),
    **_wrappers("docker-compose exec,docker-compose run", _CONTAINER, 1, remote=True),
    **_wrappers("kubectl exec", "-n --namespace -c --container", 1, remote=True),
}
_OWN_OPTIONS = flags(
    "-f --file -p --project-name --profile --project --directory -C --dir --cwd --filter -F --prefix"
)
_WITH_SUBCOMMANDS = {name.split()[0] for name in _WRAPPERS if " " in name}


class Unwrapped(Struct):
    """A program's words at each depth, from the outermost wrapper in, and what the wrappers changed."""

    layers: list[list[str]]
    folders: list[str] = []
    """Where the wrappers moved to, in order."""
    remote: bool = False
    """On another machine or in a container, where paths mean something else."""
    container: bool = False
    """In a container on this machine, which often has the project mounted."""
    script: str | None = None
    """What the innermost shell was told to run."""
    shell_options: list[str] = []
    powershell: bool = False
    keeps_status: bool = True


def unwrap(words: list[str], stdin: str | None) -> Unwrapped:
    """Peel off wrappers such as `sudo`, `uv run` and `bash -c`."""
    found = Unwrapped([words])
    while len(found.layers) < _MOST_LAYERS and (inner := _inner(found.layers[-1], stdin, found)):
        found.layers.append(inner)
    return found


def _inner(words: list[str], stdin: str | None, found: Unwrapped) -> list[str]:
    name = program_name(words[0])
    if name in _SHELLS:
        given = split(words, flags("-o -O"), leading=True)
        found.shell_options = words[1 : len(words) - len(given.operands)]
        if not given.has("-n"):
            found.script = (
                "".join(given.operands[:1]) if given.has("-c") else None if given.operands else stdin
            )
    elif name == "eval":
        found.script = " ".join(words[1:])
    elif name in ("pwsh", "powershell", "cmd"):
        starts = [at for at, word in enumerate(words) if word.lower() in ("-c", "-command", "/c")]
        found.script, found.powershell = " ".join(words[starts[0] + 1 :]) if starts else None, True
    elif name == "ssh":
        operands = split(words, flags("-i -p -o -l -F -J -L -R"), leading=True).operands
        found.script, found.remote = " ".join(operands[1:]) or stdin, True
    elif name == "python":
        given = split(
            words[: words.index("-m") + 2] if "-m" in words else words, flags("-m -c -W -X"), leading=True
        )
        return words[words.index("-m") + 1 :] if given.has("-m") and "-m" in words else []
    elif name == "find":
        found.keeps_status = False
        return _found_command(words)
    elif name in _WRAPPERS or name in _WITH_SUBCOMMANDS:
        return _wrapped(name, words, found)
    return []


def _wrapped(name: str, words: list[str], found: Unwrapped) -> list[str]:
    folders = []
    while name not in _WRAPPERS:
        given = split(words, _OWN_OPTIONS, leading=True)
        if not given.operands or name.count(" ") == 2:
            return []
        folders += given.values(*_CHDIR, "--prefix")
        name, words = f"{name} {given.operands[0]}", given.operands
    wrapper = _WRAPPERS[name]
    given = split(words, wrapper.valued, leading=True)
    if name == "command" and given.has("-v", "-V"):
        return []
    inner = given.operands[wrapper.skipped :]
    if marked := [at for at, word in enumerate(words) if word in wrapper.marks]:
        inner = words[marked[0] + 1 :]
    elif name == "nvm exec" and inner and _NODE_VERSION.match(inner[0]):
        inner = inner[1:]
    while inner and (inner[0] == "--" or "=" in inner[0].partition(" ")[0]):
        inner = inner[1:]
    found.folders += folders + given.values(*_CHDIR)
    found.remote |= wrapper.remote
    if wrapper.remote and name != "kubectl exec":
        found.container = True
        found.keeps_status &= not given.has("-d", "--detach")
    if name == "xargs" and inner:
        hole = given.value("-I")
        return [word.replace(hole, UNKNOWN) for word in inner] if hole else [*inner, UNKNOWN]
    if len(inner) == 1 and " " in inner[0] and name in ("watch", "env"):
        found.script = inner[0]
        return []
    return inner


def _found_command(words: list[str]) -> list[str]:
    start = next((at for at, word in enumerate(words) if word in ("-exec", "-execdir")), len(words))
    end = next((at for at, word in enumerate(words) if at > start and word in (";", "+")), len(words))
    return [word.replace("{}", found_paths(words)) for word in words[start + 1 : end]]


def found_paths(words: list[str]) -> str:
    """A glob for what a `find` finds."""
    folder = words[1] if len(words) > 1 and not words[1].startswith(("-", "(", "!")) else "."
    names = split(words, flags("-name -iname")).values("-name", "-iname")
    return f"{folder}/{names[0] if len(names) == 1 and not {'!', '-not'} & set(words) else UNKNOWN}"


def quoted(words: list[str]) -> str:
    """The words as one line to show."""
    return " ".join(shlex.quote(word) if " " in word or not word else word for word in words)
