"""The answer of `gate_status`, worked out without pydantic, which takes longer to import than all the rest."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from msgspec import Struct, structs

from gatescope.base.messages import Language, Message
from gatescope.base.phrases.answers import Next
from gatescope.receipts.freshness import Difference, FreshnessChecker
from gatescope.receipts.outline import Outline
from gatescope.receipts.paths import find, log_paths
from gatescope.tools.verdict_text import aside_lines, headline_of, joined, next_step, ruling_lines

if TYPE_CHECKING:
    from gatescope.receipts.receipt import Receipt

_MOST_CHANGES = 20


def status_fields(
    receipt: "Receipt | Outline", inspector: FreshnessChecker, unmet: Sequence[Difference] = ()
) -> dict[str, Any]:
    now, judgement = inspector.standing(receipt, unmet), receipt.judgement
    is_partial = len(now.changes) > _MOST_CHANGES or any(each.state == "unverified" for each in now.changes)
    return {
        "verdict": now.verdict,
        "reasons": now.reasons,
        "next_step": Next.CHECK_AGAIN() if now.changes else next_step(now.verdict),
        "run_id": receipt.run_id,
        "refused": False,
        "metrics": judgement.metrics,
        "findings": judgement.findings,
        "notes": [] if now.changes else judgement.notes,
        "trace": judgement.trace,
        "logs": log_paths(receipt.snapshots),
        "historical_verdict": judgement.verdict,
        "freshness": now.freshness,
        "integrity": now.integrity,
        "changes": now.changes[:_MOST_CHANGES],
        "changes_status": "UNVERIFIED" if is_partial else "COMPLETE",
        "kind": receipt.kind,
        "created_at": receipt.created_at,
        "files": receipt.files,
        "settings": receipt.settings,
        "session": receipt.session,
        "judges": receipt.judges,
    }


@dataclass(frozen=True)
class QuickStatus:
    """Prints exactly as the `Status` of the same fields does."""

    fields: dict[str, Any]

    @classmethod
    def of(cls, run: str) -> "QuickStatus | None":
        """None for an audit, and for any fault. The tool answers those."""
        with suppress(ValueError, OSError):
            return cls(status_fields(Outline.load(find(run)), FreshnessChecker()))
        return None

    @property
    def exit_code(self) -> int:
        return int(self.fields["verdict"].exit_code)

    def text(self, language: Language) -> str:
        at = self.fields
        headline = headline_of(at["verdict"], at["historical_verdict"])
        asides = aside_lines(at["verdict"], at["notes"], at["logs"])
        return joined(ruling_lines(headline, at["reasons"], asides, at["next_step"], at["run_id"]), language)

    def value(self, language: Language) -> Any:
        def plain(part: object) -> object:
            if isinstance(part, Message):
                return part.text(language)
            return structs.asdict(part) if isinstance(part, Struct) else vars(part)

        verdict, codes = self.fields["verdict"], dict.fromkeys(each.code for each in self.fields["reasons"])
        derived = {
            "gate_passed": verdict.gate_passed,
            "reason_codes": list(codes),
            "current_verdict": verdict,
        }
        return json.loads(json.dumps(self.fields | derived, default=plain))
