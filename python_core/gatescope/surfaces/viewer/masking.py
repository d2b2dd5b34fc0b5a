"""Masks what looks like a secret, in a page that is going to be shared."""

import re
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from pydantic import BaseModel

from gatescope.messages import Message
from gatescope.surfaces.viewer.wording import tilde

M = TypeVar("M", bound=BaseModel)
MASK = "[masked]"

_NAME = r"(?:secret|token|passw(?:or)?d|passphrase|pwd|api[_-]?key|(?:access|private|secret|account)[_-]?key|credentials?)"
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
_LONG_WORD = re.compile(r"[A-Za-z0-9+_-]{32,}")
_KIND_CHANGES = re.compile(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]")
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
        for pattern in _SECRETS:
            text = pattern.sub(self._mask, text)
        return tilde(_LONG_WORD.sub(self._mask_if_random, text))

    def _value(self, value: Any) -> Any:
        if type(value) is str:
            return self.text(value)
        if isinstance(value, Message):
            return replace(value, en=self.text(value.en), zh=Masker().text(value.zh))
        if isinstance(value, BaseModel):
            return self.page(value)
        if isinstance(value, dict):
            return {key: self._value(member) for key, member in value.items()}
        return type(value)(map(self._value, value)) if isinstance(value, list | tuple) else value

    def _mask(self, found: re.Match[str]) -> str:
        self.count += MASK not in found[0]
        return found[1] + MASK

    def _mask_if_random(self, found: re.Match[str]) -> str:
        """Both cases and digits, well mixed. A commit's hash and a long identifier are neither."""
        word = found[0]
        is_mixed = word != word.lower() and word != word.upper() and any(map(str.isdigit, word))
        if not is_mixed or len(_KIND_CHANGES.findall(word)) < len(word) / 5:
            return word
        self.count += 1
        return MASK
