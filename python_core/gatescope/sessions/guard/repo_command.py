"""The command by which a repo runs its own checks, for an agent that has not run any yet."""

import re
from contextlib import suppress
from pathlib import Path

_LONGEST_FILE = 1 << 20
_RUNNERS = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run", "bun.lockb": "bun run"}
_SIGNS = [
    # The file, what it must hold, and the command. Tasks come before the runners that they may wrap.
    ("Makefile", r"^test ?:", "make test"),
    ("Makefile", r"^check ?:", "make check"),
    ("justfile", r"^test\b", "just test"),
    ("package.json", r'"test": ?"(?!echo)', "{node} test"),
    ("Cargo.toml", "", "cargo test"),
    ("go.mod", "", "go test ./..."),
    ("gradlew", "", "./gradlew test"),
    ("pom.xml", "", "mvn test"),
    ("mix.exs", "", "mix test"),
    ("Package.swift", "", "swift test"),
    (".rspec", "", "bundle exec rspec"),
    ("uv.lock", '"pytest"', "uv run pytest"),
    ("pytest.ini", "", "pytest"),
    ("conftest.py", "", "pytest"),
    ("pyproject.toml", "pytest", "pytest"),
    ("package.json", '"build":', "{node} run build"),
]


def repo_command(*folders: Path) -> str:
    """From the first folder that shows one. No text of the repo's is in it."""
    for folder in folders:
        for name, sign, command in _SIGNS:
            with suppress(OSError, ValueError):
                if (path := folder / name).is_file() and _holds(path, sign):
                    node = next((run for lock, run in _RUNNERS.items() if (folder / lock).exists()), "npm")
                    return command.format(node=node).replace("run run", "run")
    return ""


def _holds(path: Path, sign: str) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return bool(re.search(sign, file.read(_LONGEST_FILE), re.MULTILINE))
