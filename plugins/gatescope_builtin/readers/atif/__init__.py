"""The Agent Trajectory Interchange Format, as Harbor writes it for any agent."""

import json
from contextlib import suppress
from glob import escape
from pathlib import Path

from gatescope.api import LogFile, LogParser, LogReader, LogSource, Match, Phrases


class AtifInvariants(Phrases):
    """What the reader relies on. `doctor` names any that a log breaks."""

    CONTINUATION = "a trajectory's continuation lies beside it", "轨迹的续篇位于同一目录"
    CACHED = "prompt tokens include the cached ones", "提示词元数包含已缓存的部分"


class Atif(LogReader):
    """Reads a trajectory, which is one JSON document."""

    name = "atif"
    suffixes = (".json",)
    invariants = {invariant.name: invariant() for invariant in AtifInvariants}

    def folders(self) -> list[Path]:
        return []  # Harbor writes its jobs wherever it is run

    def recognise_file(self, file: LogFile) -> Match:
        version = bytes(file.members.get("schema_version", b""))
        return Match.OWN if version.startswith(b'"ATIF-') and "steps" in file.members else Match.NO

    def open(self, file: LogFile) -> LogSource:
        from .source import Trajectories  # only once there is a log to read

        return Trajectories(file)

    def parser(self, path: Path) -> LogParser:
        from .parser import StepParser

        return StepParser()

    def sidecars(self, path: Path) -> list[Path]:
        """Harbor names a trajectory's parts after it, as in `trajectory.cont-1.json`."""
        stem = path.name.partition(".")[0]
        return [other for other in path.parent.glob(f"{escape(stem)}.*json") if other != path]

    def superseded(self, path: Path) -> bool:
        """It is a part of another trajectory, or was converted from a log that lies beside it and shows more."""
        others = {*self.sidecars(path), path.with_name("trajectory.json")} - {path}
        if any(f'{path.name}"'.encode() in other.read_bytes() for other in others if other.is_file()):
            return True
        with suppress(ValueError, LookupError):
            session = str(json.loads(bytes(LogFile(path).members["session_id"])))
            return any(log.stem.endswith(session) for log in (path.parent / "sessions").rglob("*.jsonl"))
        return False


PROVIDES = [Atif()]
