"""What a plugin implements to read a score format or to judge scores."""

from abc import ABC, abstractmethod
from decimal import Decimal
from typing import Annotated, ClassVar, Generic, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator

from gatescope.base.evidence import Evidence
from gatescope.base.judgement import Judgement
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.scores import Scores
from gatescope.base.phrases.validation import Invalid
from gatescope.plugin_host.component import Component, Match
from gatescope.scores.table import ScoreTable

P = TypeVar("P", bound=BaseModel)


class ScoreReader(Component, ABC):
    """Turns one file format into rows. `name` is what users give as the format."""

    kind = "reader"

    @abstractmethod
    def recognise(self, file: Evidence) -> Match:
        """Say, cheaply, whether the file is in this format."""

    @abstractmethod
    def read(self, file: Evidence) -> ScoreTable:
        """Return every row, or raise Problem. A failed measurement is a missing score, never a zero."""


class ScoreEngine(Component, ABC, Generic[P]):
    """Judges rows under the policies whose `schema_version` it names."""

    kind = "engine"
    schema_version: ClassVar[str]
    policy_type: type[P]

    @abstractmethod
    def judge(self, scores: ScoreTable, policy: P) -> Judgement:
        """Return the verdict on these rows, with its reasons."""

    def compare(self, scores: ScoreTable, baseline: ScoreTable, policy: P) -> Judgement:
        """Like `judge`, with the rows of an earlier run beside them."""
        raise Problem(Scores.BASELINE_UNSUPPORTED(name=self.name))

    def loosenings(self, before: BaseModel, after: P) -> list[Message]:
        """Each way in which `after` may pass what `before`, perhaps another engine's policy, would not."""
        return [] if before == after else [Scores.POLICIES_INCOMPARABLE()]

    def _soundness(self) -> dict[str, bool]:
        return super()._soundness() | {
            "schema_version": isinstance(getattr(self, "schema_version", None), str),
            "policy_type": issubclass(getattr(self, "policy_type", object), BaseModel),
        }

    def _reserved_names(self) -> list[str]:
        return [self.name, self.schema_version]


class ReplayEngine(Component, ABC):
    """Judges a VeriScope archive again, from the means that it stores, where `replay --engine` names it."""

    kind = "engine"

    @abstractmethod
    def replay(self, archive: Evidence, baseline: Evidence | None, faith: float, ctx: float) -> Judgement:
        """Return the verdict on an archive under these least means, with its reasons."""


def _number(value: object) -> Decimal:
    number = Decimal(str(value)) if type(value) in (Decimal, int, float) else Decimal("NaN")
    if not number.is_finite() or not is_workable(number):
        raise Problem(Invalid.NOT_A_NUMBER())
    return number


def is_workable(number: Decimal) -> bool:
    """Exact sums of longer or tinier numbers would take unbounded time."""
    return -1024 <= number.adjusted() <= 1024 and len(str(number)) <= 1024


def _name(text: str) -> str:
    if not text.strip() or len(text) > 128 or "\0" in text:
        raise Problem(Invalid.NOT_A_NAME())
    return text


Number = Annotated[Decimal, BeforeValidator(_number)]
"""A policy field that holds a number exactly as written."""
Name = Annotated[str, AfterValidator(_name)]
"""A metric, unit or row id: 1 to 128 characters, not blank."""
