"""A receipt held against what its user expects it to have checked."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, WithJsonSchema

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.receipts import Receipts
from gatescope.base.validation import Model
from gatescope.receipts import store
from gatescope.receipts.freshness import Difference
from gatescope.receipts.receipt import Receipt

Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False, strict=True)]
_TextOrNull = Annotated[str | None, WithJsonSchema({"oneOf": [{"type": "string"}, {"type": "null"}]})]


class Expectation(Model):
    """What the caller takes a run to have checked. Whatever is omitted is not compared."""

    faith: Share | None = None
    ctx: Share | None = None
    baseline_run_id: _TextOrNull = Field(
        None, description="The run whose input was the baseline; null for none."
    )

    def unmet_by(self, receipt: Receipt) -> list[Difference]:
        """How the run differs from what was expected. Any difference makes its verdict REVIEW."""
        return [
            Difference(code=detail.code, subject=subject, state="changed", detail=detail)
            for subject, detail in self._differences(receipt)
        ]

    def _differences(self, receipt: Receipt) -> Iterator[tuple[str, Message]]:
        for name, wanted in (("faith", self.faith), ("ctx", self.ctx)):
            if wanted is not None and wanted != receipt.settings.get(name):
                yield (
                    name,
                    Receipts.THRESHOLD_CHANGED(
                        name=name, wanted=wanted, used=receipt.settings.get(name, "-")
                    ),
                )
        if "baseline_run_id" not in self.model_fields_set:
            return
        expected = None
        try:
            if self.baseline_run_id and self.baseline_run_id != "none":  # a command line has no null
                expected = store.load(store.find(self.baseline_run_id)).digest_of("input")
                if expected is None:
                    raise Problem(Receipts.BASELINE_CHANGED())
        except Problem as problem:
            yield "baseline", Receipts.BASELINE_RUN_INVALID(cause=problem.message)
            return
        if receipt.digest_of("baseline") != expected:
            yield "baseline", Receipts.BASELINE_CHANGED()
