"""Masks what looks like a secret, in text that is going to leave this machine."""

import re

MASK = "[masked]"

_NAME = r"(?:secret|token|passw(?:or)?d|passphrase|pwd|(?:api|access|private|secret|account)[_-]?key|credentials?)"
_QUOTE = r"""\\?["']"""
_VALUE = r"""(?:(?<=["'])[^"'\n\\]{4,}|(?<!["'])[^\s"'\\,;&)}]{4,})"""
# Group 1 stays, and the rest of the match goes. Lower bounds are short, since an excerpt may cut a secret off.
_SECRETS = [
    re.compile(pattern)
    for pattern in (
        r"(-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----)(?s:.*?)(?=-----END |\Z)",
        r"(://[^\s/:@]{0,200}:)[^\s/]{1,500}(?=@)",
        r"(?i)(\b(?:authorization|cookie)\\?[\"']?\s{0,3}[:=]\s{0,3}\\?[\"']?)[^\"'\n\\]{6,}",
        r"(\bBearer )[\w.~+/=-]{8,}",
        rf"(?i)({_NAME}(?:_\w{{1,30}})?(?:{_QUOTE})?[ \t]{{0,3}}(?:=>?|:=?)(?!=)[ \t]{{0,3}}(?:{_QUOTE})?){_VALUE}",
        rf"(?i)(--[\w-]{{0,30}}{_NAME} (?:{_QUOTE})?){_VALUE}",
        rf"(?i)(\b{_NAME} is (?:{_QUOTE})?)(?=[^\s]{{0,40}}\d){_VALUE}",
        r"""((?:\s-u|--user)[ =]["']?[^\s:]{1,100}:|\bmysql\w{0,8} [^\n]{0,200}?(?<= )-p|\bsshpass -p ?)[^\s"']{3,}""",
        r"(hooks\.slack\.com/services/|discord(?:app)?\.com/api/webhooks/|[?&](?:sig|signature|key)=)[\w/%+-]{8,}",
        r"(?<![A-Za-z0-9])()(?:[sr]k[-_](?:ant|proj|live|test)?|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|pypi-"
        r"|whsec_|AIza|ya29\.|eyJ)(?=[\w-]{0,40}[0-9A-Z])[\w.-]{10,}",
        r"\b()(?:AKIA|ASIA)[A-Z0-9]{8,}",
    )
]
# Text is shortened on its way into the store, and a cut can take away the part that gives a secret away.
# It ends at an ellipsis, or with no mark at the end of a long text.
_CUT = r"(?=…|\s\[…\]|\Z(?<=[\s\S]{100}))"
_CUT_SECRETS = [
    re.compile(pattern + _CUT)
    for pattern in (
        rf"(://[^\s/:@\[]{{0,200}}:)(?!\d{{1,5}}[.,;)]?{_CUT})[^\s/]{{1,500}}?",
        rf"(?i)(\b{_NAME} is (?:{_QUOTE})?)[^\s\"']{{4,40}}?(?<!\.)",
    )
]
_CUT_WORD = re.compile(rf"(?<![A-Za-z0-9+_-])[A-Za-z0-9+_-]{{8,31}}{_CUT}")
_KEY_AFTER_GAP = re.compile(r"(\s\[…\]\s)[A-Za-z0-9+/=\s\\]+(?=-----END [A-Z ]{0,30}PRIVATE KEY)")
_LINE_AFTER_GAP = re.compile(r"(\s\[…\]\s)[^\n]{1,200}[!-~]{0,2000}")
_LONG_WORD = re.compile(r"[A-Za-z0-9+_-]{32,}")
_KIND_CHANGES = re.compile(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]")


def masked(text: str) -> str:
    """The broken line after an excerpt's gap is left out, since what named a secret there may be gone."""
    text = _CUT_WORD.sub(_masked_if_random, text)
    for pattern in (*_CUT_SECRETS, *_SECRETS, _KEY_AFTER_GAP):
        text = pattern.sub(lambda found: found[1] + MASK, text)
    return _LINE_AFTER_GAP.sub(_gap_alone, _LONG_WORD.sub(_masked_if_random, text))


def _masked_if_random(found: re.Match[str]) -> str:
    return MASK if _is_random(found[0]) else found[0]


def _gap_alone(found: re.Match[str]) -> str:
    return found[1] + MASK * (MASK in found[0])


def _is_random(word: str) -> bool:
    """Both cases and digits, well mixed. A commit's hash and a long identifier are neither."""
    is_mixed = word != word.lower() and word != word.upper() and any(map(str.isdigit, word))
    return is_mixed and len(_KIND_CHANGES.findall(word)) >= len(word) / 5
