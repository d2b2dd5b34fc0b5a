"""The tools that hosts offer to a model, and their definitions as JSON Schema."""

from typing import Any

from gatescope.tools.authoring import AUTHORING_TOOLS
from gatescope.tools.batch import gate_batch
from gatescope.tools.check import gate_check
from gatescope.tools.doctor import doctor
from gatescope.tools.export import gate_export
from gatescope.tools.history import gate_history
from gatescope.tools.logs.audit import session_audit
from gatescope.tools.logs.commits import commit_audit
from gatescope.tools.logs.report import session_report
from gatescope.tools.logs.rules import rule_health
from gatescope.tools.logs.sessions import list_sessions
from gatescope.tools.logs.usage import token_hotspots
from gatescope.tools.prune import gate_prune
from gatescope.tools.replay import gate_replay
from gatescope.tools.score_summary import score_summary
from gatescope.tools.status import gate_list, gate_status
from gatescope.tools.tasks import gate_bind, gate_complete
from gatescope.tools.tool import Tool
from gatescope.tools.verify import gate_verify

_ALL: list[Tool[Any, Any]] = [
    gate_check,
    gate_status,
    gate_list,
    gate_history,
    score_summary,
    gate_replay,
    gate_batch,
    gate_export,
    gate_verify,
    gate_prune,
    gate_bind,
    gate_complete,
    session_audit,
    commit_audit,
    session_report,
    list_sessions,
    rule_health,
    token_hotspots,
    doctor,
    *AUTHORING_TOOLS,
]
TOOLS = {tool.name: tool for tool in _ALL}


def definition(tool: Tool[Any, Any]) -> dict[str, Any]:
    """A tool as a host registers it. `schemas/tools.json` holds these."""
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
