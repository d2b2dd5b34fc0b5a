"""Whether an audit of commits still describes its range. What its sessions did later changes nothing."""

from collections.abc import Iterator
from pathlib import Path

from gatescope.base.checkout import Checkout
from gatescope.base.git import Git
from gatescope.base.messages import Problem
from gatescope.base.phrases.commits import Accepting, Ranges
from gatescope.base.phrases.rules import Audits
from gatescope.plugin_host.decision import BoundRange
from gatescope.sessions.acceptance.records import digest_of
from gatescope.sessions.audit.commits.gate import base_model
from gatescope.sessions.audit.commits.git_log import CommitRange
from gatescope.sessions.audit.drift import Drift
from gatescope.sessions.workspace.source import ModelSource


def range_drifts(bound: BoundRange) -> Iterator[Drift]:
    """How the range, its model or its acceptances differ from those that were audited."""
    git = Git(Path(bound.folder))
    try:
        span = CommitRange.parse(git, bound.text)
        if bound.model_origin == "named":
            model = ModelSource.read(Path(bound.model_path), "named")
        else:
            model = base_model(git, span, Checkout.around(git.folder) or Checkout(git.folder))
    except Problem as problem:
        yield problem.message, "range", bound.tip, None
        return
    if span != CommitRange(bound.base, bound.tip):
        yield Ranges.RANGE_CHANGED(range=bound.text), "range", bound.tip, span.tip
    elif model.digest != bound.model:
        yield Audits.MODEL_CHANGED(), "model", bound.model, model.digest
    for session, then in bound.acceptances.items():
        if (now := digest_of(session)) != then:
            yield Accepting.ACCEPTANCE_CHANGED(session=session[:8]), "acceptances", then, now or None
