"""What the tests need besides Python and Node, and where it goes. It runs before anything is installed."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

UV_RELEASE = "uv==0.13.15"
DSH_RELEASE = "deepseek-harness-runtime-bin==0.2.1rc2"
DSH_NODE_RELEASES = {"node": "24.24.0", "pnpm": "10.34.10"}
AGENT_RELEASES = {"@anthropic-ai/claude-code": "2.1.358", "@openai/codex": "0.177.3"}
LINUX_PACKAGES = {"bwrap": "bubblewrap", "chromium": "chromium", "git": "git", "ps": "procps"}
"""Debian's names, by program."""

CHECKOUT = Path(__file__).resolve().parents[2]
CACHE = CHECKOUT / ".cache"
VENV = CHECKOUT / ".venv"
_SCRIPTS = "Scripts" if os.name == "nt" else "bin"

VENV_BIN = VENV / _SCRIPTS
UV = CACHE / "uv" / _SCRIPTS / "uv"
DSH = CACHE / "dsh" / _SCRIPTS / "dsh"
DSH_NODE_BIN = CACHE / "node" / "node_modules" / ".bin"
AGENTS_BIN = CACHE / "agents" / "node_modules" / ".bin"
NPM = shutil.which("npm") or "npm"

# Every scratch HOME would otherwise download each package again.
DOWNLOAD_CACHES = {"UV_CACHE_DIR": str(CACHE / "uv-cache"), "PIP_CACHE_DIR": str(CACHE / "pip-cache")}


class SetUpFailed(Exception):
    pass


def install() -> None:
    """Bring everything up to date. What does not depend on another install overlaps with it."""
    with ThreadPoolExecutor(max_workers=5) as pool:
        jobs = [pool.submit(job) for job in (_node_modules, _node_for_dsh, _system_programs)]
        _uv()
        jobs += [pool.submit(job) for job in (_project, _dsh)]
        for job in jobs:
            job.result()


def _uv() -> None:
    def build() -> None:
        _run(sys.executable, "-m", "venv", "--clear", CACHE / "uv")
        _run(UV.with_name("python"), "-m", "pip", "install", UV_RELEASE)

    _keep_current(CACHE / "uv", [UV_RELEASE], build)


def _project() -> None:
    def build() -> None:
        if not VENV.exists():
            _run(UV, "venv", "--python", sys.executable, VENV)
        _run(UV, "pip", "install", "--python", VENV, "--constraint", "constraints.txt", "-e", ".[dev]")

    _keep_current(VENV, _texts("pyproject.toml", "constraints.txt"), build)


def _dsh() -> None:
    def build() -> None:
        _run(UV, "venv", "--clear", "--python", sys.executable, CACHE / "dsh")
        _run(UV, "pip", "install", "--python", CACHE / "dsh", DSH_RELEASE)

    _keep_current(CACHE / "dsh", [DSH_RELEASE], build)


def _node_modules() -> None:
    _keep_current(CHECKOUT / "node_modules", _texts("package-lock.json"), lambda: _run(NPM, "ci"))


def _node_for_dsh() -> None:
    _npm_packages(CACHE / "node", DSH_NODE_RELEASES, with_script="node")


def install_agents() -> None:
    """Claude Code and Codex are large, so only their own stage installs them."""
    _npm_packages(CACHE / "agents", AGENT_RELEASES, with_script="@anthropic-ai/claude-code")


def _npm_packages(folder: Path, releases: dict[str, str], with_script: str) -> None:
    # One package of each set puts its binary in place in an install script.
    manifest = json.dumps({"dependencies": releases, "allowScripts": {with_script: True}})

    def build() -> None:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "package.json").write_text(manifest, encoding="utf-8")
        _run(NPM, "install", "--no-audit", "--no-fund", cwd=folder)

    _keep_current(folder, [manifest], build)


def _system_programs() -> None:
    """Most tests need none of them, so one that cannot be installed does not stop the run."""
    missing = [package for program, package in LINUX_PACKAGES.items() if not shutil.which(program)]
    if sys.platform != "linux" or not missing:
        return
    if os.geteuid() == 0 and shutil.which("apt-get"):
        print(f"Installing {', '.join(missing)}", flush=True)
        try:
            _run("apt-get", "update")
            _run("apt-get", "install", "--yes", "--no-install-recommends", *missing)
            return
        except SetUpFailed as error:
            print(error, flush=True)
    print(f"Some tests need these packages: {', '.join(missing)}", flush=True)


def _keep_current(folder: Path, inputs: Iterable[str], build: Callable[[], None]) -> None:
    # The path counts because a venv cannot be moved. The stamp goes last, so half an install is redone.
    digest = hashlib.sha256(json.dumps([str(folder), *inputs]).encode()).hexdigest()
    stamp = folder / ".installed"
    if stamp.is_file() and stamp.read_text(encoding="utf-8") == digest:
        return
    print(f"Installing {folder.relative_to(CHECKOUT)}", flush=True)
    stamp.unlink(missing_ok=True)
    build()
    stamp.write_text(digest, encoding="utf-8")


def _texts(*names: str) -> list[str]:
    return [(CHECKOUT / name).read_text(encoding="utf-8") for name in names]


def _run(*command: str | Path, cwd: Path = CHECKOUT) -> None:
    done = subprocess.run(
        command,
        cwd=cwd,
        env=DOWNLOAD_CACHES | dict(os.environ),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise SetUpFailed(f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}")
