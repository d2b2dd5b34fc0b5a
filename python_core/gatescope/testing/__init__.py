"""For a project's tests of its scores, and a plugin's own tests. It needs no test framework.

Only `assert_passes` touches Gatescope's folders, to write a receipt.
A contract check raises AssertionError, or else the plugin's own error with its traceback.
"""

from gatescope.testing.archetypes import check_archetype
from gatescope.testing.engines import check_engine, judge_scores, score_table
from gatescope.testing.gates import assert_passes
from gatescope.testing.log_readers import check_log_reader, read_events
from gatescope.testing.plugins import check_plugin
from gatescope.testing.score_readers import check_score_reader, read_scores
from gatescope.testing.session import Session

__all__ = [
    "Session",
    "assert_passes",
    "check_archetype",
    "check_engine",
    "check_log_reader",
    "check_plugin",
    "check_score_reader",
    "judge_scores",
    "read_events",
    "read_scores",
    "score_table",
]
