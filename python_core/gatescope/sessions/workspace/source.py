"""Finds the workspace model that applies to a folder."""

import hashlib
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

from gatescope.base.checkout import Checkout
from gatescope.base.evidence import MIB, Evidence
from gatescope.base.folders import config_dir
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.rules import Models
from gatescope.sessions.events.paths import relative, resolve, within
from gatescope.sessions.workspace.checkouts import top_of

FILE_NAME = "workspace-model.json"
MAX_MODEL_BYTES = 4 * MIB
Origin = Literal["named", "repo", "user", "harnessscope", "presets"]
_ROOTS_AS_TEXT = re.compile(r"""roots?["'”]?\s*:\s*(\[[^]\[{}]*\]|"[^"]*")""", re.IGNORECASE)
_ABSOLUTE_PATH = re.compile(r"""["'“]((?:[/~]|[A-Za-z]:)[^"”\n]*?)["'”]\s*(?=[],"]|$)""")


@dataclass(frozen=True)
class ModelSource:
    """A model's text as it was read, so that it can be stored and pinned."""

    origin: Origin = "presets"
    path: str = ""
    text: str = ""
    floor: tuple["ModelSource", ...] = ()
    """Other models that a live session has run under. What they demand still applies."""

    @classmethod
    def read(cls, path: Path, origin: Origin) -> "ModelSource":
        """Raises a Problem if the file cannot be read as text. Its JSON is not looked at yet."""
        return cls.of(Evidence.read(path, MAX_MODEL_BYTES), origin)

    @classmethod
    def of(cls, file: Evidence, origin: Origin) -> "ModelSource":
        with file.text() as text:
            return cls(origin, printable(file.path, 4096), text.read())

    @classmethod
    def found_at(cls, path: Path, origin: Origin) -> "ModelSource":
        """A file that cannot be read is judged as unusable, never as absent."""
        try:
            return cls.read(path, origin)
        except Problem:
            return cls(origin, printable(path, 4096))

    def refreshed(self) -> "ModelSource":
        """As its file now stands, or as it was if that is gone."""
        try:
            return self.read(Path(self.path), self.origin)
        except Problem:
            return self

    @cached_property
    def digest(self) -> str:
        """Changes with its origin, its path, its text or its floor."""
        parts = [self.origin, self.path, self.text, *(model.digest for model in self.floor)]
        return hashlib.sha256("\0".join(parts).encode()).hexdigest()

    @property
    def is_readable(self) -> bool:
        """Whether it is JSON of a known version. Its entries may still have faults."""
        return _fault_of(self) is None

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


@lru_cache(maxsize=256)
def _fault_of(source: ModelSource) -> Message | None:
    try:
        source.document()
    except Problem as problem:
        return problem.message
    return None


def live_model(cwd: str) -> ModelSource:
    """The model that applies to a running session, as its file stands now."""
    if named := os.environ.get("GATESCOPE_WORKSPACE_MODEL"):
        return ModelSource.found_at(Path(os.path.abspath(named)), "named")  # noqa: PTH100
    return ModelFinder().model_for(cwd)


def named_model(path: Path | None) -> ModelSource | None:
    """The model that a person named, here or in the environment. If it is unusable, nothing stands in."""
    named = path or os.environ.get("GATESCOPE_WORKSPACE_MODEL")
    if not named:
        return None
    source = ModelSource.read(Path(os.path.abspath(named)), "named")  # noqa: PTH100  links stay as named
    source.document()
    return source


def own_models_dir() -> Path:
    """The folder of the models that Gatescope may write, with a subfolder for each."""
    return config_dir() / "workspaces"


class ModelFinder:
    """Reads each file once, so make a new one to see changes."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, str], ModelSource] = {}
        self._met: list[str] = []

    def meet(self, folders: Iterable[str]) -> None:
        """Name folders whose models also apply to other checkouts of their repositories."""
        self._met, self._found = [*self._met, *folders], {}
        vars(self).pop("_homes", None)

    def model_for(self, cwd: str, remote: str = "") -> ModelSource:
        """The repo's model, else the user's for that folder, else another checkout's, else the presets."""
        if (cwd, remote) not in self._found:
            self._found[cwd, remote] = self._at(cwd) or self._of_same_repo(cwd, remote) or ModelSource()
        return self._found[cwd, remote]

    def _at(self, folder: str) -> ModelSource | None:
        return self._in_repo(folder) or self.users_model_for(folder)

    def _of_same_repo(self, cwd: str, remote: str) -> ModelSource | None:
        """The model at the same place in the main work tree, or in another clone."""
        here = Checkout.around(Path(cwd))
        for home in [Checkout(here.worktrees[0]), *self._homes] if here else self._homes:
            if home != here and home.holds(cwd, remote):
                twin = resolve(relative(cwd, top_of(cwd, home)), resolve(str(home.root)))
                if found := self._at(twin):
                    return found
        return None

    @cached_property
    def _homes(self) -> list[Checkout]:
        """The known checkouts that have a model, in an order that does not depend on how they were met."""
        folders = {*self._met, *(root for root, _ in self.rooted)}
        homes = {Checkout.around(Path(folder)) for folder in folders if self._at(folder)}
        return sorted(filter(None, homes), key=lambda home: (home.root != home.worktrees[0], home.root))

    @staticmethod
    def _in_repo(cwd: str) -> ModelSource | None:
        start = Path(cwd)
        for folder in (start, *start.parents) if start.is_absolute() else ():
            path = folder / ".gatescope" / FILE_NAME
            if os.path.lexists(path):
                return ModelSource.found_at(path, "repo")
            if os.path.lexists(folder / ".git"):
                break
        return None

    def users_model_for(self, cwd: str) -> ModelSource | None:
        """The user's model with the longest root that holds the folder."""
        folder = cwd.lower()
        claims = [(root, source) for root, source in self.rooted if within(folder, root.lower())]
        # A model too broken to show its roots may be any folder's. Its own folder is named after its repo.
        unplaced = [source for source in self.users_models if not (source.is_readable or _claims(source))]
        namesakes = [s for s in unplaced if Path(s.path).parent.name.lower() in folder.split("/")]
        longest_first = [source for _, source in sorted(claims, key=lambda claim: -len(claim[0]))]
        return next(iter(namesakes + longest_first + unplaced), None)

    @cached_property
    def users_models(self) -> list[ModelSource]:
        """The models in Gatescope's config folder, and then those in HarnessScope's."""
        hscope = Path(os.environ.get("HSCOPE_HOME") or "~/.hscope").expanduser()
        folders: list[tuple[Path, Origin]] = [(own_models_dir(), "user"), (hscope, "harnessscope")]
        return [
            ModelSource.found_at(path, origin)
            for folder, origin in folders
            for path in sorted(folder.glob(f"*/{FILE_NAME}"))
        ]

    @cached_property
    def rooted(self) -> list[tuple[str, ModelSource]]:
        """Each root that one of the user's models claims. Of equal roots, Gatescope's own comes first."""
        return [(root, source) for source in self.users_models for root in _claims(source)]

    @property
    def problems(self) -> list[Message]:
        """Why some of the user's models cannot be read."""
        return [fault for source in self.users_models if (fault := _fault_of(source))]


@lru_cache(maxsize=256)
def _claims(source: ModelSource) -> list[str]:
    """A model with a typo in it still claims the roots that its text shows, so that the typo is seen there."""
    if source.is_readable and (roots := roots_of(source.document())):
        return roots
    written = _ROOTS_AS_TEXT.search(source.text)
    paths = _ABSOLUTE_PATH.findall(written[1]) if written else []
    return resolved_roots([path.replace("\\\\", "\\") for path in paths])


def roots_of(document: dict[str, Any]) -> list[str]:
    """The roots in a model's JSON, which need not be valid otherwise."""
    workspace = document.get("workspace")
    roots = workspace.get("roots") if isinstance(workspace, dict) else None
    named = [root for root in roots if isinstance(root, str)] if isinstance(roots, list) else []
    return resolved_roots(named)


def resolved_roots(roots: Iterable[str]) -> list[str]:
    """A model's roots, spelt as sessions spell their folders."""
    return [resolve(os.path.expanduser(root).replace("\\", "/")) for root in roots if root]  # noqa: PTH111
