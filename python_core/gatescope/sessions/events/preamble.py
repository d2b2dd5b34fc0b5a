"""Tells what a person typed from what an editor or a wrapper put before it."""

import re

_OPENING_TAG = re.compile(r"\s*<([A-Za-z][\w-]{0,60})(?: [^<>]{0,500})?>")
_REQUEST_HEADING = re.compile(r"^#+ My request[^\n]{0,40}:$", re.MULTILINE)
_HEADING = re.compile(r"\s*(?:[^\n]{0,80}[:：]\s+)?#{1,3} (?P<words>[^\n]+)\r?\n\r?\n")


def split_prompt(text: str) -> tuple[str, str]:
    """The preamble and the request. Where nothing follows the tagged blocks, the last one is the request."""
    end = 0
    while opened := _OPENING_TAG.match(text, end):
        closed = re.compile(rf"</{opened[1]}>\s*").search(text, opened.end())
        if not closed or closed.end() == len(text):
            break
        end = closed.end()
    if text.startswith("#") and (heading := _REQUEST_HEADING.search(text)):
        end = heading.end()
    return text[:end].strip(), text[end:].strip()


def headline(request: str) -> str:
    """One line that names a request. A pasted document, such as a plan, goes by its heading."""
    heading = _HEADING.match(request)
    return " ".join((heading["words"] if heading else request).split())
