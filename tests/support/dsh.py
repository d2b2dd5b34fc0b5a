"""The real DSH in a scratch home, talking only to a scripted model."""

import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gatescope.sessions.events.codec import zstd
from support.model import ScriptedModel
from support.processes import until
from support.scratch import LIMIT_SECONDS, clean_environment, run, search_path
from support.script import Reply, Seen, Step, call
from support.toolchain import DSH, DSH_NODE_BIN

PACKAGE = "dsh-plugin-gatescope"

_ROWS_THAT_CALL_OUT = [
    "llm-deepseek-account",
    "plugin-package-inventory-deepseek",
    "session-log-deepseek",
    "session-telemetry-otel",
    "tool-web",
    "web-deepseek-api",
    "web-fetch-http",
    "web-search-deepseek",
]
_WEB_ROWS = [
    {"id": "desktop-product-telemetry", "disabled": True},
    {"id": "product-analytics", "disabled": True},
    {"id": "ui-plugin-manager", "config": {"registryProbeEnabled": False}},
]
# The 0.2.1 wheel keeps one package under a sibling of the row that imports it, so its page never boots.
_WEB_REPAIR = """
- id: workspace-controller
  disabled: !!js >-
    !(globalThis.repair ??= process.getBuiltinModule('node:module').registerHooks({
      resolve(name, context, next) {
        if (name !== '@deepseek-ai/dsh-host-directory-picker') return next(name, context);
        const parentURL = context.parentURL.replace(/dsh-web-app.*-controller/, 'dsh-host-directory-picker-browse');
        return next(name, { ...context, parentURL })
      } }))
"""


@dataclass(kw_only=True)
class Turn(Seen):
    """What the model had seen when the turn ended, and what DSH printed."""

    stdout: str
    stderr: str


class Dsh:
    """`env`, the plugin's `config` and further patch `rows` may be changed between runs."""

    def __init__(self, folder: Path, model: ScriptedModel, profile: str = "headless") -> None:
        assert shutil.which(DSH), "DSH is not installed. Run: npm test -- setup"
        self.model, self.profile = model, profile
        self.home, self.workspace, self.python_bin = folder / "home", folder / "评测 project", folder / "bin"
        for each in (self.home, self.workspace, self.python_bin):
            each.mkdir(parents=True)
        (self.python_bin / "python3").symlink_to(Path(sys.executable).resolve())
        self.state = self.home / "state"
        self.profile_folder = self.home / ".dsh" / "profiles" / profile
        self.command = self.profile_folder / "node_modules" / ".bin" / "gatescope"
        self.config: dict[str, Any] = {}
        self.rows: list[dict[str, Any]] = []
        self.env = clean_environment(self.home) | {
            "PATH": search_path(DSH_NODE_BIN, self.python_bin, os.defpath),
            "DSH_HOME": str(self.home / ".dsh"),
            "DSH_TELEMETRY_DISABLED": "1",
            "DEEPSEEK_BASE_URL": model.url,
            "DEEPSEEK_API_KEY": "scripted",
            "GATESCOPE_STATE_DIR": str(self.state),
            "NO_PROXY": "127.0.0.1",
            "npm_config_offline": "true",
        }
        self._turns = 0
        self._process: subprocess.Popen[str] | None = None

    @property
    def process(self) -> subprocess.Popen[str]:
        """DSH as last started, for a step to look at or signal."""
        assert self._process, "DSH has not been started."
        return self._process

    def plugin(self, *arguments: str | Path) -> str:
        """`dsh plugin`, such as `plugin("add", tarball)`."""
        return self.run(DSH, "plugin", "--profile", self.profile, *arguments).stdout

    def run(self, *command: str | Path, expect: int = 0) -> subprocess.CompletedProcess[str]:
        """Any command, as the same user in the workspace."""
        return run(*command, cwd=self.workspace, env=self.env, expect=expect)

    def chat(self, *steps: Step, prompt: str | None = None, after: Turn | None = None) -> Turn:
        """One headless turn that must use up its steps. `after` continues that turn's session."""
        self._turns += 1
        prompt = prompt or f"Do task {self._turns}."
        self.model.on(prompt, *steps)
        self.model.seen.pop(prompt, None)
        with self.start(*(["--session-id", after.session_id] if after else []), prompt) as process:
            stdout, stderr = process.communicate(timeout=LIMIT_SECONDS)
        self.model.raise_faults()
        seen = self.model.seen.get(prompt)
        assert process.returncode == 0 and seen, f"DSH exited {process.returncode}\n{stdout}{stderr}"
        assert seen.replies + 1 == len(steps), f"The turn ended at step {seen.replies + 1}\n{stdout}{stderr}"
        return Turn(**vars(seen), stdout=stdout, stderr=stderr)

    def delegate(self, prompt: str, *steps: Step, then: Reply) -> list[Step]:
        """Two steps: start a subagent, and once DSH has heard that it ended, go on with calls."""
        self.model.on(prompt, *steps)

        def once_it_has_ended(seen: Seen) -> Reply:
            logs = (self.home / ".dsh" / "sessions").glob
            until(
                lambda: any(
                    _mentions(log, b"subagent-settled") for log in logs(f"*/{seen.session_id}/*.zstd")
                )
            )
            return then

        return [call("subagent", description="Help out", prompt=prompt), once_it_has_ended]

    @contextmanager
    def start(self, *arguments: str) -> Iterator[subprocess.Popen[str]]:
        """Boot the profile with its app's arguments, and stop it on leaving the block."""
        with subprocess.Popen(
            [DSH, "--profile", self.profile, "--patch", self._write_patch(), *arguments],
            cwd=self.workspace,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        ) as process:
            self._process = process
            try:
                yield process
            finally:
                process.terminate()
                try:
                    process.wait(30)
                finally:
                    process.kill()

    def _write_patch(self) -> Path:
        rows = [
            *({"id": row, "disabled": True} for row in _ROWS_THAT_CALL_OUT),
            *(_WEB_ROWS if self.profile == "web" else []),
            *([{"id": "gatescope", "config": self.config}] if self.config else []),
            *self.rows,
        ]
        patch = self.home / "patch.yml"
        lines = [f"- {json.dumps(row)}" for row in rows] + [_WEB_REPAIR] * (self.profile == "web")
        patch.write_text("\n".join(lines), encoding="utf-8")  # JSON is YAML.
        return patch


def _mentions(log: Path, text: bytes) -> bool:
    with suppress(zstd.ZstdError):  # a frame is half written
        return text in zstd.decompress(log.read_bytes())
    return False
