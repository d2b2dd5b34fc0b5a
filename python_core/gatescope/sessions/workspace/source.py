"""Finds the workspace model that applies to a folder."""

import hashlib
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from gatescope.base.evidence import MIB, Evidence
from gatescope.base.folders import config_dir
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.rules import Models
from gatescope.sessions.events.paths import resolve, within

FILE_NAME = "workspace-model.json"
MAX_MODEL_BYTES = 4 * MIB
Origin = Literal["named", "repo", "user", "harnessscope", "presets"]


@dataclass(frozen=True)
class ModelSource:
    """A model's text as it was read, so that it can be stored and pinned."""

    origin: Origin = "presets"
    path: str = ""
    text: str = ""

    @classmethod
    def read(cls, path: Path, origin: Origin) -> "ModelSource":
        with Evidence.read(path, MAX_MODEL_BYTES).text() as text:
            return cls(origin, printable(path, 4096), text.read())

    def refreshed(self) -> "ModelSource":
        """As its file now stands, or as it was if that is gone."""
        try:
            return self.read(Path(self.path), self.origin)
        except Problem:
            return self

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.origin}\0{self.path}\0{self.text}".encode()).hexdigest()

    @property
    def name(self) -> Message | str:
        return self.path or Models.PRESETS()

    def document(self) -> dict[str, Any]:
        """Raises a Problem unless this is a model of a known version."""
        if self.origin == "presets":
            return {"schema_version": 1}
        document = Evidence(Path(self.path), self.text.encode()).document()
        version = document.get("schema_version") if isinstance(document, dict) else None
        if version not in (1, "1"):
            raise Problem(Models.MODEL_VERSION(path=self.path, found=printable(version, 20)))
        return {**document, "schema_version": 1}


def named_model(path: Path | None) -> ModelSource | None:
    """The model that a person named, here or in the environment. If it is unusable, nothing stands in."""
    named = path or os.environ.get("GATESCOPE_WORKSPACE_MODEL")
    if not named:
        return None
    source = ModelSource.read(Path(os.path.abspath(named)), "named")  # noqa: PTH100  links stay as named
    source.document()
    return source


def own_models_dir() -> Path:
    return config_dir() / "workspaces"


class ModelFinder:
    """Reads each file once, so make a new one to see changes."""

    def __init__(self) -> None:
        self.problems: list[Message] = []
        """Of models that could not be read far enough to know where they apply."""
        self._found: dict[str, ModelSource] = {}

    def model_for(self, cwd: str) -> ModelSource:
        if cwd not in self._found:
            self._found[cwd] = self._in_repo(cwd) or self._users_own(cwd) or ModelSource()
        return self._found[cwd]

    @staticmethod
    def _in_repo(cwd: str) -> ModelSource | None:
        start = Path(cwd)
        for folder in (start, *start.parents) if start.is_absolute() else ():
            path = folder / ".gatescope" / FILE_NAME
            if os.path.lexists(path):
                try:
                    return ModelSource.read(path, "repo")
                except Problem:
                    return ModelSource("repo", printable(path, 4096))  # judged as unusable, never as absent
            if os.path.lexists(folder / ".git"):
                break
        return None

    def _users_own(self, cwd: str) -> ModelSource | None:
        claims = [(root, source) for root, source in self.rooted if within(cwd.lower(), root.lower())]
        return max(claims, key=lambda claim: len(claim[0]))[1] if claims else None

    @cached_property
    def users_models(self) -> list[ModelSource]:
        legacy = Path(os.environ.get("HSCOPE_HOME") or "~/.hscope").expanduser()
        folders: list[tuple[Path, Origin]] = [(own_models_dir(), "user"), (legacy, "harnessscope")]
        sources = []
        for folder, origin in folders:
            for path in sorted(folder.glob(f"*/{FILE_NAME}")):
                try:
                    sources.append(ModelSource.read(path, origin))
                except Problem as problem:
                    self.problems.append(problem.message)
        return sources

    @cached_property
    def rooted(self) -> list[tuple[str, ModelSource]]:
        """Each root that one of the user's models claims. Of equal roots, Gatescope's own comes first."""
        claims = []
        for source in self.users_models:
            try:
                claims += [(root, source) for root in roots_of(source.document())]
            except Problem as problem:
                self.problems.append(problem.message)
        return claims


def roots_of(document: dict[str, Any]) -> list[str]:
    workspace = document.get("workspace")
    roots = workspace.get("roots") if isinstance(workspace, dict) else None
    named = [root for root in roots if isinstance(root, str) and root] if isinstance(roots, list) else []
    return [resolve(os.path.expanduser(root).replace("\\", "/")) for root in named]  # noqa: PTH111
