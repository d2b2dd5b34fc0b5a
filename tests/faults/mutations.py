"""Strategies that spoil a sound document, so that fuzzing gets past the first check."""

import copy
import json

from hypothesis import strategies as st

_ODD = [
    None,
    True,
    0,
    -1,
    0.5,
    10**30,
    1e308,
    -1e-320,
    float("nan"),
    float("inf"),
    "",
    " ",
    "0",
    "*",
    "(",
    "{x}",
]
_ODD += ["\ud800\0", "x" * 200, [], [None], [[]], [""], [{}], [1, 2], {}, {"": None}, {"a": []}, {"0": 1}]
_SYNTAX = [
    b"",
    b"\0",
    b"\xff",
    b"\n",
    b"\r",
    b"-",
    b"e999999",
    b"%",
    b"\\",
    *(bytes([c]) for c in b'",;[]{}<>&/=.'),
]


def _places(value):
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(member, dict | list):
            yield from _places(member)


@st.composite
def odd_values(draw, document):
    """The document with a few members replaced, removed or swapped for others of its own."""
    document = copy.deepcopy(document)
    for _ in range(draw(st.integers(1, 3))):
        if places := list(_places(document)):
            (holder, key), (other, name) = draw(st.sampled_from(places)), draw(st.sampled_from(places))
            if draw(st.integers(0, 4)):
                holder[key] = copy.deepcopy(draw(st.sampled_from([*_ODD, other[name], other[name]])))
            else:
                del holder[key]
    return document


@st.composite
def odd_bytes(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        at, lost = draw(st.integers(0, len(data))), draw(st.sampled_from([0, 1, 5, len(data)]))
        data = data[:at] + draw(st.sampled_from(_SYNTAX)) + data[at + lost :]
    return data


def spoilt(document, lines=False):
    """The bytes of a spoilt JSON document, or of JSON Lines."""

    def dump(value):
        return ("\n".join(map(json.dumps, value)) if lines else json.dumps(value)).encode()

    return st.one_of(
        odd_values(document).map(dump), odd_values(document).map(dump), odd_bytes(dump(document))
    )
