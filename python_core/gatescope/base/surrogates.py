"""Cleans JSON of lone surrogates, which JavaScript writes when it cuts a string in two and UTF-8 cannot hold."""

import re

_ESCAPE = re.compile(
    r"""\\\\
    |\\u[dD][89abAB]\w\w(?:\\u[dD][c-fC-F]\w\w|(?=(?:\\(?:u\w{0,3})?)?\Z))  # a pair, or what may be its start
    |(?P<lone>\\u[dD][89a-fA-F]\w\w)""",
    re.VERBOSE,
)


def without_lone_surrogates(json_text: str) -> str:
    """Each becomes the replacement character's escape, which is as long, so positions stay true."""
    if "\\ud" not in json_text and "\\uD" not in json_text:
        return json_text
    return _ESCAPE.sub(lambda escape: "\\ufffd" if escape["lone"] else escape[0], json_text)
