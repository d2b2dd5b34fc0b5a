"""Joins what was typed into a form with what another tab, or a tool, has saved since it was shown."""

from collections.abc import Mapping
from dataclasses import dataclass
from threading import Lock

from gatescope.base.messages import Problem
from gatescope.base.phrases.viewing import Serving
from gatescope.base.redaction import masked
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

    @classmethod
    def of(cls, form: Mapping[str, str], saved: Mapping[str, str]) -> "Merged":
        """A form sends back each field as it was shown, under `was.NAME`."""
        values, clashes = dict(saved), {}
        for name, now in saved.items():
            typed, was = (_plain(form.get(key, now)) for key in (name, f"was.{name}"))
            if name in form and typed != was:
                values[name] = typed
                if not {was, typed} & {_plain(now), _plain(str(Formatter("en").text(masked(now))))}:
                    clashes[name] = now
        return cls(values, clashes)

    def require_no_clash(self) -> None:
        """Raises a Problem that names the fields which both sides changed."""
        if self.clashes:
            names = ", ".join(name.removeprefix("param.") for name in self.clashes)
            raise Problem(Serving.CHANGED_ELSEWHERE(names=names))


def _plain(text: str) -> str:
    return "\n".join(text.strip().splitlines())
