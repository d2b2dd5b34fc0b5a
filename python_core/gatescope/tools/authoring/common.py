"""What these tools share: which model a call is about, and whether it may be changed."""

import json
import os
from pathlib import Path

from pydantic import Field

from gatescope.authoring.instructions import is_project
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.repo import Repo
from gatescope.base.confinement import confining_project
from gatescope.base.messages import Problem, printable
from gatescope.base.phrases.authoring import Editing
from gatescope.base.phrases.privacy import Privacy
from gatescope.base.validation import Model
from gatescope.sessions.workspace.source import ModelFinder, named_model
from gatescope.tools.tool import Caller, PathText


class InWorkspace(Model):
    root: PathText | None = Field(None, description="The repo. Default: the current one.")
    workspace_id: str | None = Field(None, description="Names a model, instead of root.")

    def model_file(self, caller: Caller) -> ModelFile:
        """The workspace model that these arguments mean."""
        repo = repo_for(self.root, caller)
        model = ModelFile.of(repo, named_model(caller.model))
        if self.workspace_id and self.workspace_id != model.id:
            return ModelFile.by_id(self.workspace_id, repo)
        if not (model.exists or self.root or self.workspace_id or confining_project() or is_project(repo)):
            # A host may start its servers anywhere. Then the only model there is must be meant.
            ids = {Path(source.path).parent.name for source in ModelFinder().users_models}
            return ModelFile.by_id(ids.pop(), repo) if len(ids) == 1 else model
        return model


def repo_for(root: str | None, caller: Caller) -> Repo:
    """The repo at `root`, or else the one around the caller. Another project's is a Problem."""
    folder = caller.resolve(root) if root else caller.cwd
    if (project := confining_project()) and not project.holds(folder):
        raise Problem(Privacy.OTHER_PROJECT(name=root or folder))
    return Repo(folder) if root else Repo.around(folder)


def may_write(caller: Caller) -> bool:
    """A person may change a workspace model. An agent may only if the user has allowed that."""
    return caller.is_person or os.environ.get("GATESCOPE_MCP_WRITE") == "1"


def require_writes(caller: Caller) -> None:
    """Raises a Problem that says how the user can allow it, unless the caller may write."""
    if not may_write(caller):
        raise Problem(Editing.WRITES_OFF())


def json_line(value: object) -> str:
    """For a host that shows a model only the text of an answer."""
    return printable(json.dumps(value, ensure_ascii=False), 20_000)
