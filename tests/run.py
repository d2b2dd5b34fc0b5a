"""Installs what is missing, then runs every check. `npm test -- lint bridge` runs only those stages."""

import argparse
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from support import toolchain
from support.toolchain import CHECKOUT, DOWNLOAD_CACHES, NPM, VENV_BIN

Command = list[str | Path]

PYTEST: Command = [VENV_BIN / "pytest", "-q", "-n", "auto", "--maxprocesses", "4", "--dist", "loadgroup"]
BESIDE_PYTEST: dict[str, dict[str, Command]] = {
    "lint": {
        "ruff check": [VENV_BIN / "ruff", "check"],
        "ruff format": [VENV_BIN / "ruff", "format", "--check"],
        "mypy": [VENV_BIN / "mypy"],
        "import contracts": [VENV_BIN / "lint-imports"],
        "eslint and tsc": [NPM, "run", "--silent", "lint"],
    },
    "bridge": {"bridge tests": [NPM, "run", "--silent", "test:bridge"]},
}
# The tests start hundreds of Pythons, and without bytecode each would compile all that it imports.
ENVIRONMENT = DOWNLOAD_CACHES | dict(os.environ) | {"PYTHONDONTWRITEBYTECODE": ""}
AGENTS: Command = [VENV_BIN / "pytest", "-q", "tests/agents"]
USUAL_STAGES = ["setup", *BESIDE_PYTEST, "pytest"]
STAGES = [*USUAL_STAGES, "agents"]


@dataclass(frozen=True)
class Outcome:
    name: str
    passed: bool
    seconds: float
    output: str | None


def check(name: str, command: Command, *, live: bool = False) -> Outcome:
    started = time.monotonic()
    done = subprocess.run(
        command,
        cwd=CHECKOUT,
        env=ENVIRONMENT,
        stdin=subprocess.DEVNULL,
        stdout=None if live else subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    return Outcome(name, done.returncode == 0, time.monotonic() - started, done.stdout)


def run_stages(stages: list[str]) -> list[Outcome]:
    """Much of pytest's time is spent waiting for DSH and installers, so the other checks run beside it."""
    others = [item for stage, checks in BESIDE_PYTEST.items() if stage in stages for item in checks.items()]
    with ThreadPoolExecutor(max_workers=1) as pool:
        queued = [pool.submit(check, name, command) for name, command in others]
        try:
            tests = [check("pytest", PYTEST, live=True)] if "pytest" in stages else []
            tests += [check("agents", AGENTS, live=True)] if "agents" in stages else []
            return [job.result() for job in queued] + tests
        finally:
            pool.shutdown(cancel_futures=True)


def report(outcomes: list[Outcome]) -> None:
    for outcome in outcomes:
        if outcome.output and not outcome.passed:
            print(f"\n--- {outcome.name} ---\n{outcome.output}")
    print()
    for outcome in outcomes:
        print(f"{'ok' if outcome.passed else 'FAILED':6} {outcome.seconds:6.1f} s  {outcome.name}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="npm test --", description=__doc__)
    parser.add_argument("stages", nargs="*", metavar="STAGE", help=f"any of {', '.join(STAGES)}")
    stages = parser.parse_args().stages or USUAL_STAGES
    if unknown := [stage for stage in stages if stage not in STAGES]:
        parser.error(f"no stage is called {unknown[0]}; the stages are {', '.join(STAGES)}")

    started = time.monotonic()
    try:
        toolchain.install()
        if "agents" in stages:
            toolchain.install_agents()
    except (toolchain.SetUpFailed, OSError) as error:
        print(f"Set-up failed: {error}", file=sys.stderr)
        return 2
    outcomes = [Outcome("setup", True, time.monotonic() - started, None), *run_stages(stages)]
    report(outcomes)
    return 0 if all(outcome.passed for outcome in outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())
