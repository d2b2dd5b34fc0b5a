"""The tools that hosts offer to a model, and their definitions as JSON Schema."""

from typing import Any

from gatescope.tools.authoring import AUTHORING_TOOLS
from gatescope.tools.doctor import doctor
from gatescope.tools.logs.audit import session_audit
from gatescope.tools.logs.report import session_report
from gatescope.tools.logs.rules import rule_health
from gatescope.tools.logs.sessions import list_sessions
from gatescope.tools.logs.usage import token_hotspots
from gatescope.tools.score_tools import SCORE_TOOLS
from gatescope.tools.tasks import gate_bind, gate_complete
from gatescope.tools.tool import Tool

_ALL: list[Tool[Any, Any]] = [
    *SCORE_TOOLS,
    gate_bind,
    gate_complete,
    session_audit,
    session_report,
    list_sessions,
    rule_health,
    token_hotspots,
    doctor,
    *AUTHORING_TOOLS,
]
TOOLS = {tool.name: tool for tool in _ALL}


def definition(tool: Tool[Any, Any]) -> dict[str, Any]:
    return {
        "name": tool.name,
        "group": tool.group,
        "description": tool.description,
        "read_only": tool.read_only,
        "parameters": _lean(tool.arguments_type.model_json_schema()),
    }


def _lean(schema: dict[str, Any]) -> dict[str, Any]:
    """Every model request pays for these definitions, so drop titles and the spelling-out of optional."""
    lean = {key: value for key, value in schema.items() if key != "title" and value is not None}
    if "anyOf" in lean and lean["anyOf"][1:] == [{"type": "null"}]:
        lean = lean.pop("anyOf")[0] | lean
    if "properties" in lean:
        lean["properties"] = {name: _lean(member) for name, member in lean["properties"].items()}
    return lean
