"""Runs a program within limits of time and output, and leaves none of its processes behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import IO

from gatescope.base.cancellation import checkpoint
from gatescope.base.evidence import MIB

MAX_SECONDS = 120.0
MAX_OUTPUT_BYTES = 2 * MIB
_TAIL_BYTES = 2**16
_INHERITED = (
    "PATH",
    "HOME",
    "USERPROFILE",
    "SYSTEMROOT",
    "TMPDIR",
    "TEMP",
    "TMP",
    "LANG",
    "LC_ALL",
    "LD_LIBRARY_PATH",
)


class Capture(Thread):
    """Drains a pipe. It keeps the start, and the end as well, where a traceback would stand."""

    def __init__(self, pipe: IO[bytes] | None) -> None:
        super().__init__(daemon=True)
        self._pipe = pipe
        self.head, self.tail = b"", b""
        self.start()

    def run(self) -> None:
        assert self._pipe
        with self._pipe:
            while block := self._pipe.read(_TAIL_BYTES):
                room = MAX_OUTPUT_BYTES - len(self.head)
                self.head += block[:room]
                self.tail = (self.tail + block[room:])[-_TAIL_BYTES:]


@dataclass(frozen=True)
class Ended:
    """How a program ended, and what it printed."""

    status: int | None
    """None if time ran out. Negative for a signal."""
    stdout: Capture
    stderr: Capture


def run(command: list[str], folder: Path) -> Ended:
    """The program sees few variables, so no secret reaches it and no unbound setting sways it."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= {
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONNOUSERSITE": "1",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
    }
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=environment,
        bufsize=0,
        start_new_session=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    )
    try:
        captures = Capture(process.stdout), Capture(process.stderr)
        deadline = time.monotonic() + MAX_SECONDS
        while (status := process.poll()) is None and time.monotonic() < deadline:
            checkpoint()
            time.sleep(0.01)
    finally:
        _end_tree(process)
    for capture in captures:
        capture.join(2)  # a process that left the group may still hold the pipe
    return Ended(status, *captures)


def _end_tree(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        if process.poll() is None:
            taskkill = Path(os.environ["SYSTEMROOT"], "System32", "taskkill.exe")
            subprocess.run([taskkill, "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
    process.wait()
