from pydantic import Field

from gatescope.base.evidence import Evidence
from gatescope.base.validation import Model
from gatescope.scores.gate import judge_scores
from gatescope.scores.policy import MAX_POLICY_BYTES
from gatescope.scores.reading import MAX_INPUT_BYTES
from gatescope.tools.gate_result import GateResult, conclude
from gatescope.tools.tool import Caller, PathText, tool


class CheckArguments(Model):
    archive_path: PathText = Field(description="The score file.")
    policy_path: PathText = Field(description="The policy file with the thresholds.")
    format: str | None = Field(None, description="A reader's name. Omit to have the format recognised.")
    baseline: PathText | None = Field(None, description="An earlier run's score file.")


@tool(group="scores", read_only=False)
def gate_check(arguments: CheckArguments, caller: Caller) -> GateResult:
    """Check an existing file of evaluation scores against a policy. Answers PASS, FAIL or REVIEW and
    writes a receipt. REVIEW is not a pass."""
    policy = Evidence.read(caller.resolve(arguments.policy_path), MAX_POLICY_BYTES)
    scores = Evidence.read(caller.resolve(arguments.archive_path), MAX_INPUT_BYTES)
    baseline = (
        Evidence.read(caller.resolve(arguments.baseline), MAX_INPUT_BYTES) if arguments.baseline else None
    )
    return conclude(judge_scores(scores, policy, arguments.format, baseline), caller)
