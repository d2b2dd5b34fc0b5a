"""What an agent reads before it writes rules."""

from collections.abc import Iterator
from typing import Any

from gatescope.authoring.edits import RoleChange, RuleChange
from gatescope.authoring.guide import ArchetypeGuide, archetype_guides, common_params
from gatescope.base.messages import Message
from gatescope.base.phrases.authoring import Editing, Steps
from gatescope.base.phrases.rules import Models
from gatescope.tools.authoring.common import InWorkspace, json_line, may_write
from gatescope.tools.tool import Caller, ToolResult, tool


class WorkspaceModelText(ToolResult):
    """A workspace model as it is written, with its faults."""

    workspace_id: str
    path: str | None
    """Null if the repo has no model yet."""
    model: dict[str, Any] | None
    editable: bool
    problems: list[Message]

    def lines(self) -> Iterator[Message | str]:
        yield Models.APPLIED(model=self.path) if self.path else Steps.NO_MODEL()
        yield from self.problems
        for section, value in (self.model or {}).items():
            entries = value if isinstance(value, list) else [value]
            yield from (json_line({section: entry}) for entry in entries)


@tool(group="authoring", read_only=True)
def get_workspace_model(arguments: InWorkspace, caller: Caller) -> WorkspaceModelText:
    """Show the workspace model that applies to a repo: its rules, roles and gates, and any faults in it."""
    model = arguments.model_file(caller)
    return WorkspaceModelText(
        workspace_id=model.id,
        path=model.source.path or None,
        model=model.document() if model.exists else None,
        editable=model.editable,
        problems=model.book.problems,
    )


class SetupGuide(ToolResult):
    """The archetypes, and the schemas by which a rule or a role is written."""

    archetypes: list[ArchetypeGuide]
    common_params: dict[str, Any]
    rule_schema: dict[str, Any]
    role_schema: dict[str, Any]
    workspace_id: str
    model_path: str | None
    writes_enabled: bool

    def lines(self) -> Iterator[Message | str]:
        yield Models.APPLIED(model=self.model_path) if self.model_path else Steps.NO_MODEL()
        yield Editing.WRITES_ON() if self.writes_enabled else Editing.WRITES_OFF()
        yield from (json_line(guide.model_dump(exclude={"package"})) for guide in self.archetypes)
        yield json_line({"params_of_every_rule": self.common_params})


@tool(group="authoring", read_only=True)
def get_setup_guide(arguments: InWorkspace, caller: Caller) -> SetupGuide:
    """Start here to write rules. Lists each archetype with what it checks and its parameters' schema. Then call
    suggest_rules, preview each rule with set_rule, and save it once the user agrees."""
    model = arguments.model_file(caller)
    return SetupGuide(
        archetypes=archetype_guides(),
        common_params=common_params(),
        rule_schema=RuleChange.model_json_schema(),
        role_schema=RoleChange.model_json_schema(),
        workspace_id=model.id,
        model_path=model.source.path or None,
        writes_enabled=may_write(caller),
    )
