"""Where the secrets in a text are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gatescope.base.redaction.assignments import assigned_secrets
from gatescope.base.redaction.names import is_stand_in
from gatescope.base.redaction.shapes import SHAPES, SecretKind

MASK = "[masked]"
_ESCAPE = re.compile(r"""'"'"'|'\\''|\\{1,7}["']|[“”]|(?:\\r)?\\n|(?P<colour>[\x1b ]\[\d[\d;]{0,20}m)""")
"""How a quote or a line's end is written inside a shell's or JSON's own quotes; curly quotes; colours."""
_DEEPEST_QUOTING = 3


@dataclass(frozen=True, slots=True)
class Secret:
    """A secret at `text[start:end]`.

    A `private-key` or a `token` is known by its issuer's own mark. A `password` is known by its name, its
    option or its place in an address. A `random` word only looks like a secret.
    """

    kind: SecretKind
    start: int
    end: int


def find_secrets(text: str) -> list[Secret]:
    """The secrets in a text, in order and without overlap. Placeholders such as `$TOKEN` are none."""
    return _in_quoted(text, _DEEPEST_QUOTING)


def _in_quoted(text: str, depth: int) -> list[Secret]:
    """Escapes are undone first, so that no pattern has to know them."""
    if not depth or (plain := _ESCAPE.sub(_unescaped, text)) == text:
        return _in_plain(text)
    if not (found := _in_quoted(plain, depth - 1)):
        return []
    places: list[int] = []  # for each place in the plain text, its place in the given one
    done = 0
    for escape in _ESCAPE.finditer(text):
        places += range(done, escape.start() + len(_unescaped(escape)))
        done = escape.end()
    places += range(done, len(text) + 1)
    return [Secret(each.kind, places[each.start], places[each.end]) for each in found]


def _unescaped(escape: re.Match[str]) -> str:
    if escape[0] in "“”":
        return '"'
    return "" if escape["colour"] else "\n" if escape[0].endswith("n") else escape[0][-1]


def _in_plain(text: str) -> list[Secret]:
    found = list(_by_shape(text))
    found += [Secret("password", *span) for span in assigned_secrets(text)]
    merged: list[Secret] = []
    for secret in sorted(found, key=lambda secret: secret.start):
        if not merged or secret.start >= merged[-1].end:
            merged.append(secret)
        elif secret.end > merged[-1].end:
            merged[-1] = Secret(merged[-1].kind, merged[-1].start, secret.end)
    return merged


def _by_shape(text: str) -> Iterator[Secret]:
    lowered = text.lower()
    for shape in SHAPES:
        if shape.applies_to(lowered):
            for start, end in shape.spans(text):
                if not is_stand_in(text[start:end]):
                    yield Secret(shape.kind, start, end)
