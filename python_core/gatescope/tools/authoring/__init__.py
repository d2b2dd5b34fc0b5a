"""The tools for those who write rules."""

from typing import Any

from gatescope.tools.authoring.edit import set_role, set_rule
from gatescope.tools.authoring.guide import get_setup_guide, get_workspace_model
from gatescope.tools.authoring.propose import propose_rules
from gatescope.tools.authoring.suggest import suggest_roles, suggest_rules
from gatescope.tools.tool import Tool

AUTHORING_TOOLS: list[Tool[Any, Any]] = [
    get_workspace_model,
    get_setup_guide,
    suggest_roles,
    suggest_rules,
    set_role,
    set_rule,
    propose_rules,
]
