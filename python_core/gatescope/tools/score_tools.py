"""The tools about scores and receipts."""

from typing import Any

from gatescope.tools.check import gate_check
from gatescope.tools.status import gate_list, gate_status
from gatescope.tools.tool import Tool

SCORE_TOOLS: list[Tool[Any, Any]] = [gate_check, gate_status, gate_list]
