"""`replay`: a VeriScope archive, judged again by VeriScope's rules."""

from dataclasses import replace

from pydantic import Field

from gatescope.base.evidence import Evidence
from gatescope.base.validation import Model
from gatescope.receipts.expectation import Share
from gatescope.scores.reading import MAX_INPUT_BYTES
from gatescope.scores.replay import judge_replay
from gatescope.scores.script.installation import configured_root
from gatescope.tools.check import Label
from gatescope.tools.gate_result import GateResult, conclude
from gatescope.tools.tool import Caller, PathText, tool


class ReplayArguments(Model):
    result_path: PathText
    baseline: PathText | None = Field(None, description="An earlier archive.")
    faith: Share = Field(0.8, description="Least faithfulness.")
    ctx: Share = Field(0.8, description="Least context precision.")
    engine: str | None = Field(None, description="A plugin's engine.")
    label: Label | None = None


def in_veriscope(caller: Caller) -> Caller:
    """VeriScope starts an archive's relative path at its root."""
    root = configured_root()
    return replace(caller, cwd=root) if root and root.is_absolute() and root.is_dir() else caller


@tool(group="scores", read_only=False)
def gate_replay(arguments: ReplayArguments, caller: Caller) -> GateResult:
    """Judge a VeriScope result archive again by VeriScope's rules. Writes a receipt."""
    resolve = in_veriscope(caller).resolve
    archive = Evidence.read(resolve(arguments.result_path), MAX_INPUT_BYTES)
    baseline = Evidence.read(resolve(arguments.baseline), MAX_INPUT_BYTES) if arguments.baseline else None
    return conclude(
        judge_replay(archive, baseline, arguments.faith, arguments.ctx, arguments.engine),
        caller,
        arguments.label or None,
    )
