"""Patterns get pasted from chats, web pages and word processors. This undoes what those add."""

import re
import unicodedata

from gatescope.base.messages import Problem
from gatescope.base.phrases.rules import Models

_QUOTES = str.maketrans("‘’‚‛“”„‟«»「」", "''''" + '"' * 8)
_WRAPPED = re.compile(r"""(?:```\w*\n|`+)([^`]*)`+\.?|"([^"]*)"|'([^']*)'""")
_PROMPT = re.compile(r"^[$%>❯] ")
_HYPHEN = re.compile("[‐−]")
_LONG_DASH = re.compile(r"(?<!\S)-?[‒–—―]")
_PROGRAM = re.compile(r"[\w./~@+:\\-]*[\w+]|[.:\[]")
_NEVER_MATCHES = re.compile(
    r"[`|;&<>\n]|\$\(|\s#"  # more than one plain command, or a placeholder
    r"|\s(\.\.\.|-[\w-]+[.,。])(\s|$)"  # the prose that it stood in
    r"|\\s[+*]|\.[*+]-"  # a regular expression
)
_QUOTED = re.compile(r"""'[^']*'|"[^"]*\"""")


def unwrapped(text: str) -> str:
    """Without invisible characters, unusual spaces, and the backticks or quotes around it."""
    spaced = (" " if unicodedata.category(each) == "Zs" else each for each in text)
    plain = "".join(each for each in spaced if unicodedata.category(each) != "Cf").strip()
    while wrapped := _WRAPPED.fullmatch(plain.translate(_QUOTES)):
        plain = plain[slice(*wrapped.span(wrapped.lastindex or 0))].strip()
    if not plain:
        raise Problem(Models.PATTERN_EMPTY())
    return plain


def as_expression(text: str) -> str:
    """A regular expression may well hold quotes and spaces of its own, so less is undone."""
    if "\b" in text:  # JSON's backspace, from a backslash that was not doubled
        raise Problem(Models.BACKSLASH_SINGLE())
    return re.sub(r"^`([^`]+)`$", r"\1", text).replace("\u00a0", r"\s")


def as_typed(text: str) -> str:
    """A command as it would be typed. One that could never match a single command is refused."""
    command = _PROMPT.sub("", unwrapped(unicodedata.normalize("NFKC", text))).translate(_QUOTES)
    command = _HYPHEN.sub("-", command)
    unquoted = _QUOTED.sub("x", command)
    if _LONG_DASH.search(unquoted):  # it may stand for one hyphen or for two
        raise Problem(Models.DASH_AMBIGUOUS(text=text))
    if _NEVER_MATCHES.search(unquoted) or not _PROGRAM.fullmatch(unquoted.split()[0]):
        raise Problem(Models.NOT_A_COMMAND(text=text))
    return command
