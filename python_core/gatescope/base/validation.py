"""The base of every validated document, and validation errors in plain words."""

from collections.abc import Iterable
from difflib import get_close_matches

from pydantic import BaseModel, ConfigDict, ValidationError

from gatescope.base.messages import Message, Problem, joined
from gatescope.base.phrases.validation import Invalid

_MOST_ERRORS_SHOWN = 3


class Model(BaseModel):
    """Immutable, and refuses unknown keys so that a misspelt setting never goes unnoticed."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that a misspelt one most resembles."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    close = get_close_matches(name.lower(), by_lower, n=1)
    close = close or sorted((candidate for candidate in by_lower if name.lower() in candidate), key=len)
    return by_lower[close[0]] if close else None


def explain(error: ValidationError) -> Message:
    """Name the fields at fault, never their values."""
    sentences = []
    for detail in error.errors()[:_MOST_ERRORS_SHOWN]:
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in detail["loc"])
        context = detail.get("ctx", {})
        if isinstance(cause := context.get("error"), Problem):
            fault = cause.message
        elif phrase := Invalid.__members__.get(detail["type"].upper()):
            fault = phrase(**context)
        else:
            fault = Invalid.OTHER(detail=detail["msg"])
        sentences.append(Invalid.FIELD(field=field.lstrip("."), fault=fault) if field else fault)
    return joined("INVALID", sentences, "; ", "；")
