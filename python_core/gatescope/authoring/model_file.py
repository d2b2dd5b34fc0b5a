"""The model that applies to a repo, and the one way in which it is changed."""

import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any, Self

from gatescope.authoring.first_model import seed_model
from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.patching import patch
from gatescope.authoring.repo import Repo
from gatescope.authoring.settings import Settings
from gatescope.base.checkout import Checkout
from gatescope.base.confinement import confining_project
from gatescope.base.evidence import MIB
from gatescope.base.folders import config_dir, write_atomically
from gatescope.base.messages import Problem
from gatescope.base.phrases.authoring import Editing
from gatescope.base.phrases.files import Files
from gatescope.base.phrases.privacy import Privacy
from gatescope.base.redaction import MASK
from gatescope.sessions.rules.rulebook import Rulebook, rulebook
from gatescope.sessions.store.database import sole_writer
from gatescope.sessions.workspace.model import plain
from gatescope.sessions.workspace.source import (
    FILE_NAME,
    MAX_MODEL_BYTES,
    ModelFinder,
    ModelSource,
    own_models_dir,
    resolved_roots,
    roots_of,
)

Document = dict[str, Any]
_ID = re.compile(r"\w[\w.-]{0,63}")


@dataclass(frozen=True)
class ModelFile:
    """A repo's workspace model, whether it exists yet or not. A change gives a new ModelFile."""

    repo: Repo
    source: ModelSource
    """The presets, if the repo has no model yet."""
    id: str

    @classmethod
    def of(cls, repo: Repo, named: ModelSource | None = None, new_id: str | None = None) -> Self:
        """Raises a Problem if the model cannot be read: it is to be mended, and not shadowed by a second."""
        source = named or ModelFinder().model_for(repo.folder)
        source.document()
        if source.origin in ("user", "harnessscope"):
            own = Path(source.path).parent.name
            found = cls(repo, source, own if source.origin == "user" else _free_id(own))
            if new_id in (None, found.id):
                return found
            if not found.is_borrowed:
                raise Problem(Editing.HAS_MODEL(path=source.path))
            source = ModelSource()
        if new_id and (not _ID.fullmatch(new_id) or _free_id(new_id) != new_id):
            raise Problem(Editing.ID_UNUSABLE(id=new_id))
        return cls(repo, source, new_id or _free_id(repo.root.name))

    @classmethod
    def by_id(cls, workspace_id: str, fallback: Repo) -> Self:
        """`fallback` stands in if none of the model's roots is on this machine."""
        finder, project = ModelFinder(), confining_project()
        known = finder.users_models
        if project:
            known = [source for root, source in finder.rooted if project.holds(root)]
        sources = {Path(source.path).parent.name: source for source in reversed(known)}
        if workspace_id not in sources:
            raise Problem(Editing.WORKSPACE_UNKNOWN(id=workspace_id, names=", ".join(sorted(sources)) or "-"))
        named = roots_of(sources[workspace_id].document())
        roots = (Path(root) for root in named if not project or project.holds(root))
        return cls.of(next((Repo(root) for root in roots if root.is_dir()), fallback), sources[workspace_id])

    @property
    def exists(self) -> bool:
        """False while only the presets apply."""
        return self.source.origin != "presets"

    @property
    def is_borrowed(self) -> bool:
        """It is the model of a folder above the repo, so its rules reach the repo's neighbours too."""
        own, *claimed = (root.lower() for root in self.roots)
        return self.source.origin in ("user", "harnessscope") and bool(claimed) and own not in claimed

    @property
    def book(self) -> Rulebook:
        return rulebook(self.source)

    @property
    def roots(self) -> list[str]:
        """The folders whose sessions it is about."""
        return [self.repo.folder, *resolved_roots(self.book.model.workspace.roots)]

    @property
    def folder(self) -> Path:
        """Gatescope's own folder for this workspace."""
        return Path(self.source.path).parent if self._is_own else own_models_dir() / self.id

    @property
    def _is_own(self) -> bool:
        return bool(self.source.path) and Path(self.source.path).is_relative_to(config_dir())

    @property
    def editable(self) -> bool:
        """A model of HarnessScope's is copied when first changed. One in a repo is the user's to edit."""
        return self._is_own or self.source.origin in ("presets", "harnessscope")

    @property
    def is_committed(self) -> bool:
        """Whether it lives in the repo, so that a change can only be offered as a patch."""
        return self.source.origin == "repo"

    def patch_to(self, after: "ModelFile") -> str:
        """For `git apply` at the top of the checkout, since Gatescope never writes there."""
        path = Path(self.source.path)
        checkout = Checkout.around(path.parent)
        name = path.relative_to(checkout.root if checkout else path.parent.parent).as_posix()
        bom = "\ufeff" * path.read_bytes().startswith(BOM_UTF8)
        return patch(bom + self.source.text, json.loads(after.source.text), name)

    def require_editable(self) -> None:
        """Raises a Problem that says why, unless Gatescope may write this model."""
        if not self.editable:
            raise Problem(Editing.MODEL_NOT_OURS(path=self.source.path, folder=own_models_dir()))
        if not self.exists and self.repo.is_too_wide:
            raise Problem(Editing.ROOT_TOO_WIDE(path=self.repo.root))

    def document(self) -> Document:
        """The model as it is written, or as it would be seeded."""
        if self.exists:
            return dict(plain(self.source.document()))
        return seed_model(self.repo, self.id, read_instructions(self.repo), Settings(self.repo.root))

    def with_document(self, document: Document) -> Self:
        """As it would be. Nothing is written."""
        text = json.dumps(document, indent=2, ensure_ascii=False).encode(errors="replace").decode() + "\n"
        if len(text.encode()) > MAX_MODEL_BYTES:
            raise Problem(Files.FILE_TOO_LARGE(path=FILE_NAME, limit=MAX_MODEL_BYTES // MIB))
        if self._is_own or not self.editable:
            return replace(self, source=replace(self.source, text=text))
        return replace(self, source=ModelSource("user", str(self.folder / FILE_NAME), text))

    def changed(self, change: Callable[[Document], object], *, write: bool) -> Self:
        """Refused if it would give the model a fault that it did not have."""
        if not write:
            return self._changed(change)
        self.require_editable()
        with sole_writer():
            # Read again under the lock, so that two writers lose nothing of each other's.
            if self._is_own:
                now = replace(self, source=ModelSource.read(Path(self.source.path), self.source.origin))
            else:
                found = self.of(self.repo)
                is_made_since = found._is_own and (found.id == self.id or not found.is_borrowed)
                now = found if is_made_since else self
            after = now._changed(change)
            after.write_beside(Path(after.source.path).name, after.source.text)
        return after

    def _changed(self, change: Callable[[Document], object]) -> Self:
        change(document := self.document())
        if str(document).count(MASK) > self.source.text.count(MASK):
            raise Problem(Privacy.MASK_NOT_SAVED(mask=MASK))
        after, known = self.with_document(document), self.book.problems
        if new := [problem for problem in after.book.problems if problem not in known]:
            raise Problem(new[0])
        return after

    def write_beside(self, name: str, text: str) -> Path:
        """Write a file into the model's own folder. A link that leads out of the config is refused."""
        path = self.folder / name
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(config_dir())):
            raise Problem(Editing.LEADS_OUTSIDE(path=path, folder=config_dir()))
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, text.encode())
        return path


def _free_id(name: str) -> str:
    """Two repos may have one name."""
    stem = name if _ID.fullmatch(name) else "-".join(re.findall(r"\w+", name))[:60] or "workspace"
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in candidates if not os.path.lexists(own_models_dir() / each / FILE_NAME))
