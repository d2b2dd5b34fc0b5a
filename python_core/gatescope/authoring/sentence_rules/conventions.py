"""Conventions for messages. Each has a name of its own, so the sentence around it may be worded freely."""

import re
from collections.abc import Iterator

from gatescope.authoring.instructions import Clause
from gatescope.authoring.markdown import CODE

_CONVENTIONAL = re.compile(
    r"(conventional|semantic)[ -]commits?|约定式提交|`feat:`.*`fix:`|`[<\[{]?(type"
    r"|label)\W*((optional )?scope\W*)?: [^`]*`",
    re.IGNORECASE,
)
_SIGN_OFF = re.compile(r"signed-off-by|\bsign(ed)?[ -]off\b|`git commit (-s|--signoff)`", re.IGNORECASE)
_SUBJECT = re.compile(r"\b(subjects?|titles?|first line|summary line)\b", re.IGNORECASE)
_LIMIT = re.compile(r"\b(\d{2,3})[ -]?char", re.IGNORECASE)
_ATTRIBUTION = re.compile(
    r"\b(ai|claude|agent)( code)? (\w+/)?attribution|generated with \W?claude", re.IGNORECASE
)
_SIGNED_BY_AN_AGENT = r"(?i)(co-authored-by:|generated (with|by)) \W?(claude|codex|copilot|cursor|gemini)"
_CO_AUTHOR = re.compile(r"co-?author", re.IGNORECASE)

_ORDERS = re.compile(
    r"\b(uses?|follows?|enforce\w*|must|should|always|requir\w+|keep|limit|max\w*|under|within|format"
    r"|write)\b|^sign |^[^:]{1,40}: `"
    r"|^([\w ]{1,30}: )?conventional commits\W*$"
    r"|使用|遵循|必须",
    re.IGNORECASE,
)
_REFUSES = re.compile(r"\b(not|never|no|without|avoid|instead)\b|n't|[不别勿禁]", re.IGNORECASE)
_DESCRIBES = re.compile(
    r"^\W*(see|this(?! project| repo)|it|for)\b|\b(can|may|recommend\w*|prefer\w*|encourage\w*|ideally"
    r"|try|optional\w*|bod(y|ies))\b"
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
        r"\bso\b|, (?:and|which)\b| (?:to|for) (?:generat|automat)| and (?=don't|do not|never)",
        re.sub(r"\([^()]*\)", "", CODE.sub("`", text)),
    )[0]
    if _DESCRIBES.search(words):
        return
    if refusal := _REFUSES.search(words):
        if re.search("forget|omit|remove|must", words[refusal.end() :], re.IGNORECASE):
            return
        if _CO_AUTHOR.search(text):
            yield "no co-author in", {"forbid": ["(?i)co-authored-by"]}
        elif _ATTRIBUTION.search(text):
            yield "no attribution in", {"forbid": [_SIGNED_BY_AN_AGENT]}
    elif _ORDERS.search(words):
        if _CONVENTIONAL.search(text):
            yield "conventional", {"require": [r"^([\w-]+(\([^)]+\))?!?: \S|Merge |Revert )"]}
        if re.search(r"must (include|have|end with)\W+co-authored-by", text, re.IGNORECASE):
            yield "co-author in", {"require": ["(?i)co-authored-by"]}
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
