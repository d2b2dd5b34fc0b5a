"""Where the gate script and its interpreter are. Only the environment says so, never a tool's arguments."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from gatescope.base.evidence import MIB, Evidence
from gatescope.base.messages import Problem
from gatescope.base.phrases.replay import Script

SCRIPT = "scripts/gate_replay.py"
_GATE_FILES = (SCRIPT, "backend/__init__.py", "backend/config.py", "backend/core/**/*.py")
_INTERPRETERS = [
    f"{venv}/{python}" for venv in (".venv", "venv") for python in ("bin/python", "Scripts/python.exe")
]
_PIN = re.compile(r"([0-9a-fA-F]{64}) [ *]?(?:\./)?(.+)")


def configured_root() -> Path | None:
    """The folder that `VERISCOPE_ROOT` names, if it is set."""
    return Path(root) if (root := os.environ.get("VERISCOPE_ROOT")) else None


@dataclass(frozen=True)
class Installation:
    """The user's VeriScope: its gate's files, and the Python that runs them."""

    root: Path
    python: Path
    gate_files: list[str]
    """Relative to the root."""
    pins: Path | None

    @classmethod
    def find(cls) -> "Installation | None":
        """None if none is configured. One that is configured but unusable is a Problem."""
        if (root := configured_root()) is None:
            return None
        if not root.is_absolute() or not (root / SCRIPT).is_file():
            raise Problem(Script.ROOT_INVALID())
        named, pins = os.environ.get("VERISCOPE_PYTHON"), os.environ.get("VERISCOPE_PINS")
        candidates = [Path(named)] if named else [root / python for python in _INTERPRETERS]
        python = next((path for path in candidates if path.is_absolute() and path.is_file()), None)
        if python is None:
            raise Problem(Script.PYTHON_NOT_FOUND())
        if pins and not Path(pins).is_absolute():
            raise Problem(Script.PINS_INVALID())
        names = {file.relative_to(root).as_posix() for glob in _GATE_FILES for file in root.glob(glob)}
        return cls(root, python, sorted(names), Path(pins) if pins else None)

    def check_pins(self, hashes: dict[str, str]) -> None:
        """A gate file that is new, gone or different keeps the script from running."""
        if self.pins is None:
            return
        with Evidence.read(self.pins, MIB).text() as text:
            entries = [_PIN.fullmatch(line.strip()) for line in text if line.strip()]
        if None in entries:
            raise Problem(Script.PINS_INVALID())
        pinned = {entry[2].replace("\\", "/"): entry[1].lower() for entry in entries if entry}
        if differing := sorted({name for name, _ in pinned.items() ^ hashes.items()}):
            raise Problem(Script.GATE_NOT_PINNED(names=", ".join(differing)))


def setup() -> dict[str, str]:
    """What a receipt compares with the present, found without running anything."""
    try:
        found = Installation.find()
    except Problem as problem:
        return {"root": str(configured_root()), "fault": problem.message.code}
    if found is None:
        return {}
    return {
        "root": str(found.root),
        "python": str(found.python),
        "gate_files": ", ".join(found.gate_files),
        "pins": str(found.pins or ""),
    }
