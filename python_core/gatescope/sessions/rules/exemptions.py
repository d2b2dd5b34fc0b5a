"""The two parameters that every rule takes. The core applies them, by keeping events from the rule."""

from pydantic import Field

from gatescope.base.phrases.rules import Exempt
from gatescope.base.validation import Model
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import Action, Change, Event, Read, Reply, Run, Search
from gatescope.sessions.rules.archetype import Archetype
from gatescope.sessions.rules.findings import Finding, passed
from gatescope.sessions.rules.params import Globs, Words
from gatescope.sessions.rules.requests import Requests
from gatescope.sessions.shell.arguments import flags, split
from gatescope.sessions.shell.tree import UNKNOWN

_ROOTS = "/", "~"
_ON_FILES = flags("rm rmdir unlink cp mv touch cat")
"""Programs all of whose operands are paths."""


class Exemptions(Model):
    """Parameters of every rule."""

    ignore_paths: Globs = Field(Globs(), description="The rule does not see what is done to these paths.")
    unless_asked: bool | Words = Field(
        False,
        description="true permits an act that the turn's prompt asks for. "
        "A list of phrases waives the rule in a turn whose prompt has one.",
    )

    def waive(self, event: Event, fold: Archetype, requests: Requests) -> list[Finding] | None:
        """What is found in place of the rule's own findings, if the rule is not to see this event."""
        paths = [fold.workspace.relative(path) for path in _paths_of(event)] if self.ignore_paths else []
        if paths and all(self._ignores(path, event) for path in paths):
            return []
        if isinstance(self.unless_asked, bool):
            is_asked = (
                self.unless_asked and isinstance(event, Action) and fold.is_asked(event, requests.ask_for)
            )
        else:
            is_asked = isinstance(event, Action | Reply) and any(map(requests.hold, self.unless_asked))
        return [passed(Exempt.ASKED_FOR(), event)] if is_asked else None

    def _ignores(self, path: str, event: Event) -> bool:
        spellings = (path,) if type(event) is Read else (path, f"{path}/")
        globs = self.ignore_paths
        if type(event) is Run and path.startswith(_ROOTS):  # `build/` does not permit `rm -rf ~/build`
            globs = Globs(glob for glob in globs if glob.lstrip("!").startswith(_ROOTS))
        return UNKNOWN not in path and any(map(globs.match, spellings))


def _paths_of(event: Event) -> list[str]:
    if isinstance(event, Read | Search | Change):
        return [event.path]
    if type(event) is Run and event.tool in _ON_FILES:
        return [resolve(operand, event.cwd) for operand in split(event.layers[-1]).operands]
    return []
