"""The tools for those who write rules."""

from typing import Any

from gatescope.tools.tool import Tool

AUTHORING_TOOLS: list[Tool[Any, Any]] = []
