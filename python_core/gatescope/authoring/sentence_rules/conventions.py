"""Conventions for messages. Each has a name of its own, so the sentence around it may be worded freely."""

import re
from collections.abc import Iterator

from gatescope.authoring.instructions import Clause
from gatescope.authoring.markdown import CODE

_CONVENTIONAL = re.compile(
    r"(conventional|semantic)[ -]commits?|约定式提交|`<?(type|label)>?\W*scope\W*:[^`]*`", re.IGNORECASE
)
_SIGN_OFF = re.compile(r"signed-off-by|\bsign(ed)?[ -]off\b|`git commit (-s|--signoff)`", re.IGNORECASE)
_SUBJECT = re.compile(r"\b(subjects?|titles?|first line|summary line)\b", re.IGNORECASE)
_LIMIT = re.compile(r"\b(\d{2,3})[ -]?char", re.IGNORECASE)
_CO_AUTHOR = re.compile(r"co-?author", re.IGNORECASE)

_ORDERS = re.compile(
    r"\b(use|follow|must|should|always|requir\w+|keep|limit|max\w*|under|within|format|write)\b|^sign |^[^:]{1,40}: `"
    r"|使用|遵循|必须",
    re.IGNORECASE,
)
_REFUSES = re.compile(r"\b(not|never|no|without|avoid|instead)\b|n't|[不别勿禁]", re.IGNORECASE)
_DESCRIBES = re.compile(
    r"^\W*(see|this|it|for)\b|\b(can|may|recommend\w*|prefer\w*|encourage\w*|ideally|try|optional\w*|bod(y|ies))\b"
    r"|\b(releases?|changelogs?|changesets?|branch)\b(?! can)",
    re.IGNORECASE,
)
_PLACES = {"commit": r"\bcommit|提交", "pr": r"\bprs?\b|pull request"}


def conventions(clause: Clause) -> Iterator[tuple[str, dict[str, object]]]:
    """The name and parameters of each `message-pattern` rule that the clause asks for."""
    for name, patterns in _demands(clause.text):
        for place in _places(clause):
            if place == "commit" or name != "signed off":
                yield f"{name} {place}", {"where": place, **patterns}


def _demands(text: str) -> Iterator[tuple[str, dict[str, list[str]]]]:
    words = re.split(
        r"\bso\b|, and\b| and (?=don't|do not|never)", re.sub(r"\([^()]*\)", "", CODE.sub("`", text))
    )[0]
    if _DESCRIBES.search(words):
        return
    if refusal := _REFUSES.search(words):
        if _CO_AUTHOR.search(text) and not re.search("forget|omit|remove", words[refusal.end() :]):
            yield "no co-author in", {"forbid": ["(?i)co-authored-by"]}
    elif _ORDERS.search(words):
        if _CONVENTIONAL.search(text):
            yield "conventional", {"require": [r"^([\w-]+(\([^)]+\))?!?: \S|Merge |Revert )"]}
        if _SIGN_OFF.search(text):
            yield "signed off", {"require": ["Signed-off-by"]}
        if _SUBJECT.search(words) and len(limits := _LIMIT.findall(text)) == 1:
            yield "short", {"require": [f"^.{{1,{limits[0]}}}$"]}


def _places(clause: Clause) -> list[str]:
    """As the sentence says, or else its nearest heading that does. A convention's own name says commit."""
    for words in (_CONVENTIONAL.sub("", clause.text), *reversed(clause.above), clause.text):
        if places := [place for place, named in _PLACES.items() if re.search(named, words, re.IGNORECASE)]:
            return places if words not in clause.above else places[:1]
    return []
