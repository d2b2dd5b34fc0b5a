"""Command patterns, such as `git push --force`. They match by program, subcommand and flags, never as text."""

import shlex
from dataclasses import dataclass
from fnmatch import fnmatchcase

from gatescope.sessions.shell.arguments import INTERPRETERS, Arguments, flags, program_name, split

_PACKAGES = (
    "-C --dir --cwd --prefix --filter -F -w --workspace --registry --loglevel --cache --userconfig --reporter"
)
_BEFORE_SUBCOMMAND = {
    name: flags(valued)
    for names, valued in {
        "git": "-C -c --git-dir --work-tree",
        "npm pnpm yarn bun": _PACKAGES,
        "docker podman": "-H --host -c --context --config -l --log-level",
        "kubectl helm": "-n --namespace --context --kube-context --kubeconfig -v --v -s --server --cluster "
        "--user --as --token --request-timeout",
        "aws gcloud az": "--profile --region --project --output --endpoint-url --subscription",
        "uv poetry": "--project --directory -C",
        "pip": "--python --proxy --cache-dir --log --timeout --retries",
        "cargo": "--color --config -Z",
        "go gh terraform tofu dotnet conda brew apt apt-get systemctl": "",
    }.items()
    for name in names.split()
}
"""Programs whose first operand is a subcommand, and the flags before it that take a value."""
_VALUED = {
    "git": flags("-m --message -F --author"),
    "make": flags("-C -f"),
    "gh": flags("-b --body -t --title"),
}
_ALIASES = {
    "rm": {"-R": "-r", "--recursive": "-r", "--force": "-f"},
    "chmod": {"--recursive": "-R"},
    "git": {"--force": "-f"},
    "git push": {"--delete": "-d", "--dry-run": "-n"},
    "git commit": {"--no-verify": "-n", "--all": "-a", "--message": "-m"},
    "git add": {"--all": "-A"},
    "git branch": {"--delete": "-d"},
    "npm": {"--global": "-g", "--save-dev": "-D", "--force": "-f"},
    "pip": {"--upgrade": "-U", "--editable": "-e", "--requirement": "-r"},
    "docker": {"--force": "-f", "--all": "-a"},
    "docker compose": {"--volumes": "-v", "--detach": "-d"},
}
_VERBS = {"i": "install", "t": "test", "un": "uninstall", "run-script": "run"}
_OWN_VERBS = flags("install add remove uninstall publish update ci link pack")


@dataclass(frozen=True)
class Pattern:
    """A program, and the operands and flags that a run of it must have."""

    program: str
    wanted: Arguments

    @classmethod
    def parse(cls, text: str) -> "Pattern":
        """Raises ValueError unless the text is one plain command."""
        words = shlex.split(text)
        if not words or {"|", "||", "&&", ";"} & set(words) or words[0].startswith("-"):
            raise ValueError(text)
        words = _respelt(words)
        return cls(program_name(words[0]), _canonical(words))

    def matches(self, layers: list[list[str]]) -> bool:
        """Whether the program, or any of its wrappers, fits."""
        return any(
            program_name(words[0]) == self.program and self._fits(_canonical(words))
            for words in map(_respelt, [*layers, *_script_in(layers[-1])])
        )

    def _fits(self, given: Arguments) -> bool:
        wanted, operands = self.wanted, iter(given.operands)
        if self.program in _BEFORE_SUBCOMMAND and wanted.operands[:1] not in ([], ["*"], given.operands[:1]):
            return False
        in_order = all(any(_same(operand, each) for operand in operands) for each in wanted.operands)
        return in_order and all(
            flag in given.flags and set(values) <= {*given.flags[flag], *given.operands}
            for flag, values in wanted.flags.items()
        )


def _script_in(words: list[str]) -> list[list[str]]:
    """`python manage.py flush` runs `manage.py flush`, unless a flag gives other code or only checks it."""
    if program_name(words[0]) not in INTERPRETERS:
        return []
    given = split(words, flags("-o -W -X -r --require --import"), leading=True)
    runs_it = given.operands and not given.has("-c", "-m", "-n", "-l", "--check")
    return [given.operands] if runs_it else []


def _respelt(words: list[str]) -> list[str]:
    program = words[0].lower()  # as macOS and Windows find it, and as a sentence may begin
    return ["docker", "compose", *words[1:]] if program.endswith("docker-compose") else [program, *words[1:]]


def _same(operand: str, wanted: str) -> bool:
    def plain(word: str) -> str:
        return word.removeprefix("./").rstrip("/") or word

    return plain(operand) == plain(wanted) or fnmatchcase(operand, wanted)


def _canonical(words: list[str]) -> Arguments:
    name = program_name(words[0])
    given = split(words, _BEFORE_SUBCOMMAND.get(name, ()), leading=name in _BEFORE_SUBCOMMAND)
    if name in _BEFORE_SUBCOMMAND and given.operands:
        rest = split([name, *given.operands[1:]], _VALUED.get(name, ()))
        given = Arguments(given.flags | rest.flags, [given.operands[0], *rest.operands])
    elif name in _VALUED:
        given = split(words, _VALUED[name])
    operands = given.operands
    if name in ("npm", "pnpm", "yarn", "bun") and operands:
        operands[0] = (
            "install" if (name, operands[0]) == ("npm", "add") else _VERBS.get(operands[0], operands[0])
        )
        if operands[0] == "run" and operands[1:] and operands[1] not in _OWN_VERBS:
            del operands[0]
    aliases = _ALIASES.get(name, {}) | _ALIASES.get(f"{name} {''.join(operands[:1])}", {})
    given.flags = {aliases.get(flag, flag): values for flag, values in given.flags.items()}
    if name == "git" and operands[:1] == ["push"] and any(operand.startswith("+") for operand in operands):
        given.flags["-f"], given.operands = [], [operand.lstrip("+") for operand in operands]
    if name == "git" and operands[:1] == ["branch"] and "-D" in given.flags:
        given.flags |= {"-d": [], "-f": given.flags.pop("-D")}
    return given
