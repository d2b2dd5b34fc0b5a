"""Masks what looks like a secret, in a page that is going to be shared."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from gatescope.base.messages import Message
from gatescope.base.redaction import MASK, masked
from gatescope.surfaces.viewer.formatting import tilde

M = TypeVar("M", bound=BaseModel)
_IDENTIFIERS = ("id", "session", "key", "kind")


@dataclass
class Masker:
    count: int = 0

    def page(self, page: M) -> M:
        """Text is masked whole, before any template shortens it."""
        fields = {
            name: value for name, value in page if not (name in _IDENTIFIERS and isinstance(value, str))
        }
        return page.model_copy(update={name: self._value(value) for name, value in fields.items()})

    def text(self, text: str) -> str:
        safe = masked(text)
        self.count += max(safe.count(MASK) - text.count(MASK), 0)
        return tilde(safe)

    def _value(self, value: Any) -> Any:
        if type(value) is str:
            return self.text(value)
        if isinstance(value, Message):
            return replace(value, en=self.text(value.en), zh=Masker().text(value.zh))
        if isinstance(value, BaseModel):
            return self.page(value)
        if isinstance(value, dict):
            return {self._value(key): self._value(member) for key, member in value.items()}
        if isinstance(value, list | tuple):
            return getattr(value, "_make", type(value))(map(self._value, value))
        return value
