"""What the DSH bridge asks of the core for itself. No model is offered these."""

from typing import Any

from gatescope.tools.authoring.propose import approve_rules, begin_setup
from gatescope.tools.dsh.card import card
from gatescope.tools.dsh.guard import guard_before, guard_follow, guard_goal, guard_stop
from gatescope.tools.dsh.summary import session_verdicts
from gatescope.tools.dsh.turns import chat_turns
from gatescope.tools.release import release
from gatescope.tools.tasks import open_tasks
from gatescope.tools.tool import Tool

HOST_TOOLS: list[Tool[Any, Any]] = [
    guard_follow,
    guard_before,
    guard_goal,
    guard_stop,
    chat_turns,
    session_verdicts,
    open_tasks,
    release,
    begin_setup,
    approve_rules,
    card,
]
