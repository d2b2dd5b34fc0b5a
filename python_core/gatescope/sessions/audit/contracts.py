"""What a plugin implements to turn a session's findings into one verdict."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from gatescope.base.judgement import Judgement, RuleResult
from gatescope.plugin_host.component import Component


class SessionEngine(Component, ABC):
    """Decides an audit, where a workspace model's `engine` or `audit --engine` names it."""

    kind = "engine"

    @abstractmethod
    def judge(self, standing: Sequence[RuleResult], damage: Sequence[str]) -> Judgement:
        """`standing` leaves out the lapses that later work put right. `damage` names gaps in the log,
        with which no PASS stands.
        """
