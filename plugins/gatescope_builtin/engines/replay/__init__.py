"""Replays a VeriScope archive by VeriScope's rules, without VeriScope."""

from gatescope.api import Evidence, Judgement, ReplayEngine


class Replay(ReplayEngine):
    """The engine that `replay` uses unless another is named."""

    name = "builtin-replay-v1"

    def replay(self, archive: Evidence, baseline: Evidence | None, faith: float, ctx: float) -> Judgement:
        from .judge import judge  # every check loads this package, and few of them replay

        return judge(archive, baseline, {"faithfulness": faith, "context_precision": ctx})


PROVIDES = [Replay()]
