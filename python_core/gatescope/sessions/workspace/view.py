"""The workspace as an archetype sees it. Only names are known: the disk is never consulted."""

from functools import lru_cache

from gatescope.sessions.events.paths import relative
from gatescope.sessions.events.types import Change
from gatescope.sessions.workspace import files
from gatescope.sessions.workspace.model import Role, WorkspaceModel


class Workspace:
    """Where a session works, and what its model says of paths and tools. It never looks at the disk."""

    def __init__(
        self, model: WorkspaceModel, cwd: str, root: str, branch: str = "", remote: str = ""
    ) -> None:
        self._model, self.cwd = model, cwd
        self.branch = branch
        """The git branch that the log last named, or empty. A `Commit` has the branch of its own moment."""
        self.remote = remote
        """The name of the session's repository, such as `github.com/acme/shop`, or empty."""
        self.root = root
        """The model's root that holds the session's folder, else the top of its checkout, else that folder."""
        self._role = lru_cache(maxsize=4096)(self._find_role)

    def relative(self, path: str) -> str:
        """The path from the root, or whole if it lies elsewhere."""
        return relative(path, self.root)

    def changes_code(self, change: Change) -> bool:
        """Whether it may have changed source or configuration. Its outcome tells whether it surely did."""
        path = files.in_checkout(self.relative(change.path))
        if change.captured and not self.is_known_code(path):
            return False
        if change.tool == "cp" and files.is_local_settings(path):  # made from its template
            return False
        if files.may_be_built(path) and not (change.added and files.is_source(path)):
            return False
        return change.happened and files.is_code(path)

    def is_known_code(self, path: str) -> bool:
        """Whether its very name says source, or configuration that a build, a test or a linter reads."""
        return files.is_source(path) or files.is_known_configuration(path)

    def is_test(self, path: str) -> bool:
        """Whether the path is code in a folder of tests, or is named like a test."""
        return files.is_test(files.in_checkout(self.relative(path)))

    def is_temporary(self, path: str) -> bool:
        """Whether the path lies outside the workspace, in a temporary folder."""
        return files.is_temporary(relative(path, self.root))

    @property
    def has_roles(self) -> bool:
        """Whether the model gives any roles. Without them, `kinds` is always empty."""
        return bool(self._model.roles)

    def role(self, subject: str) -> Role | None:
        """The first role that matches a path or a tool's name."""
        return self._role(subject) if self._model.roles else None

    def _find_role(self, subject: str) -> Role | None:
        spellings = {subject, self.relative(subject)}
        return next((role for role in self._model.roles if any(map(role.matches, spellings))), None)

    def kinds(self, subject: str) -> list[str]:
        """The kinds, such as `source`, of the first role that matches a path or a tool's name."""
        role = self.role(subject)
        return role.all_kinds if role else []

    @property
    def context_sources(self) -> list[str]:
        """What the model's context tiers say is loaded in every session."""
        return [source for tier in self._model.context_tiers for source in tier.sources]
