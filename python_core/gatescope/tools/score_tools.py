"""The tools about scores and receipts."""

from typing import Any

from gatescope.tools.batch import gate_batch
from gatescope.tools.check import gate_check
from gatescope.tools.export import gate_export
from gatescope.tools.prune import gate_prune
from gatescope.tools.replay import gate_replay
from gatescope.tools.score_summary import score_summary
from gatescope.tools.status import gate_list, gate_status
from gatescope.tools.tool import Tool
from gatescope.tools.verify import gate_verify

SCORE_TOOLS: list[Tool[Any, Any]] = [
    gate_check,
    gate_status,
    gate_list,
    score_summary,
    gate_replay,
    gate_batch,
    gate_export,
    gate_verify,
    gate_prune,
]
