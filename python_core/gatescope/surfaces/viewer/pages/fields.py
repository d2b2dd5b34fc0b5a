"""An archetype's parameters as the fields of a form, and back."""

import json
from contextlib import suppress
from typing import Any, Literal, Self

from gatescope.base.validation import Model

Kind = Literal["lines", "text", "number", "choice", "switch-or-lines", "json"]


class Field(Model):
    """One parameter as an input, of the kind that its schema calls for."""

    name: str
    kind: Kind
    description: str
    choices: list[str]
    text: str
    """Empty stands for the default, and in a list for no entries."""

    @classmethod
    def of(cls, name: str, schema: dict[str, Any], value: object) -> Self:
        plain = next((each for each in schema.get("anyOf", ()) if each.get("type") != "null"), schema)
        choices = plain.get("enum", [True, False] if plain.get("type") == "boolean" else [])
        kinds: dict[object, Kind] = {"string": "text", "integer": "number", "number": "number"}
        kind = "choice" if choices else kinds.get(str(plain.get("type")), "json")
        if plain.get("items", {}).get("type") == "string":
            kind = "lines"
        if [each.get("type") for each in schema.get("anyOf", ())] == ["boolean", "array"]:
            kind, choices, value = "switch-or-lines", [], value or None
        if value is None:
            text = ""
        elif kind.endswith("lines") and isinstance(value, list):
            text = "\n".join(map(str, value))
        else:
            text = _spelt(value)
        description = schema.get("description", "")
        return cls(
            name=name, kind=kind, description=description, choices=list(map(_spelt, choices)), text=text
        )

    def parsed(self, typed: str) -> object:
        """Text that is no JSON stays text, for the archetype to accept or to refuse by name."""
        if self.kind == "switch-or-lines" and typed.strip().lower() in ("true", "false", ""):
            return typed.strip().lower() == "true"
        if self.kind.endswith("lines"):
            return [line.strip() for line in typed.splitlines() if line.strip()]
        if self.kind != "text":
            with suppress(ValueError, RecursionError):
                return json.loads(typed)
        return typed or None


def _spelt(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
