"""The fields of a trajectory that are read."""

from datetime import datetime
from typing import Any

from msgspec import Struct
from msgspec.json import Decoder

from gatescope.api import Count

Extra = dict[str, Any] | None


class ContentPart(Struct):
    text: str | None = None


def text_of(content: str | list[ContentPart] | None) -> str:
    return (
        "\n".join(part.text for part in content if part.text) if isinstance(content, list) else content or ""
    )


class TrajectoryRef(Struct):
    """Points at a subagent's trajectory."""

    trajectory_id: str | None = None
    trajectory_path: str | None = None
    session_id: str | None = None

    @property
    def name(self) -> str:
        return self.trajectory_id or self.trajectory_path or self.session_id or "subagent"


class StepResult(Struct):
    """What one call of a step returned."""

    source_call_id: str | None = None
    content: str | list[ContentPart] | None = None
    subagent_trajectory_ref: list[TrajectoryRef] | None = None
    extra: Extra = None


class Observation(Struct):
    """The results of a step's calls."""

    results: list[StepResult] = []


class StepCall(Struct):
    tool_call_id: str = ""
    function_name: str = ""
    arguments: Any = None
    extra: Extra = None


class StepMetrics(Struct):
    """A step's tokens. The cached ones are part of `prompt_tokens`."""

    prompt_tokens: Count | None = None
    completion_tokens: Count | None = None
    cached_tokens: Count | None = None
    extra: Extra = None


class TrajectoryHeader(Struct):
    """Made by the source: whose steps follow."""

    id: str
    parent: str = ""
    window: str = ""
    helper: bool = False
    agent: str = ""
    version: str = ""
    model: str = ""
    cwd: str = ""


class TrajectoryStep(Struct):
    """A step, or one of the two records that the source adds: the header, and the end."""

    source: str = ""
    timestamp: datetime | None = None
    model_name: str | None = None
    message: str | list[ContentPart] | None = None
    tool_calls: list[StepCall] | None = None
    observation: Observation | None = None
    metrics: StepMetrics | None = None
    is_copied_context: bool | None = None
    extra: Extra = None
    header: TrajectoryHeader | None = None
    end: str = ""
    """`whole`, or `cut` if a continuation is missing."""

    @property
    def results(self) -> list[StepResult]:
        return self.observation.results if self.observation else []


STEP = Decoder(TrajectoryStep)
