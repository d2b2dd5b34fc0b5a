"""Joins what was typed into a form with what another tab, or a tool, has saved since it was shown."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock

from gatescope.base.messages import Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.base.redaction import MASK, masked
from gatescope.surfaces.viewer.formatting import Formatter

ONE_AT_A_TIME = Lock()
"""Held from reading the model to writing it."""


@dataclass(frozen=True)
class Merged:
    """The result of a three-way merge of a form's fields."""

    values: dict[str, str]
    """What was typed where that was changed, and otherwise what is saved."""
    clashes: dict[str, str]
    """What is saved, where both were changed."""
    hidden: list[str] = field(default_factory=list)
    """The fields in which a mask was typed over, and would replace the secret that it stands for."""

    @classmethod
    def of(cls, form: Mapping[str, str], saved: Mapping[str, str]) -> "Merged":
        """A form sends back each field as it was shown, under `was.NAME`."""
        values, clashes, hidden = dict(saved), {}, []
        for name, now in saved.items():
            typed, was = (_plain(form.get(key, now)) for key in (name, f"was.{name}"))
            if name in form and typed != was:
                values[name] = _unmasked(typed, now)
                if not {was, typed} & {_plain(now), _shown(now)}:
                    clashes[name] = now
                if values[name].count(MASK) > now.count(MASK):
                    hidden.append(name)
        return cls(values, clashes, hidden)

    def require_safe(self) -> None:
        """Raises a Problem that names the fields in which saving would lose something."""
        for names, phrase in ((self.clashes, Serving.CHANGED_ELSEWHERE), (self.hidden, Serving.MASK_EDITED)):
            if names:
                raise Problem(phrase(names=", ".join(name.removeprefix("param.") for name in names)))


def _unmasked(typed: str, saved: str) -> str:
    """Lines that were left as the page showed them get their secrets back, if it is clear whose is whose."""
    originals: dict[str, list[str]] = defaultdict(list)
    for line in saved.splitlines():
        originals[_shown(line)].append(line)
    lines = typed.splitlines()
    counts = Counter(lines)
    kept = {shown: iter(each) for shown, each in originals.items() if counts[shown] == len(each)}
    return "\n".join(next(kept[line]) if line in kept else line for line in lines)


def _shown(text: str) -> str:
    return _plain(str(Formatter("en").text(masked(text))))


def _plain(text: str) -> str:
    return "\n".join(text.strip().splitlines())
