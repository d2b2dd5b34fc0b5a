"""What a name says about its value, and what a value's own spelling says."""

import re
from functools import lru_cache
from typing import Literal

Secrecy = Literal["password", "token"]
"""A password may be any word. A token is made by a machine, so a plain word is none."""

_WORDS = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\d_]+")
_PASSWORD = re.compile(
    r"\w*(?:passw(?:or)?d|passphrase|passcode|secret|passwort|密码|密碼|口令|パスワード|비밀번호|пароль)"
    r"|(?:db|ssh|smtp|store|key|src|dest|require|master|user|admin|root)?pass|pwd?|psk|mnemonic|contraseña"
)
_TOKEN = re.compile(
    r"\w*(?:token|apikey|accesskey|secretkey|authkey|密钥|秘钥|密鑰|令牌|凭证|凭据)"
    r"|key|auth|creds?|credentials?|pat|salt|pepper|jwt|bearer|cookie|dockerconfigjson"
)
_KEY_OF_A_LOCK = re.compile(
    r"api|access|private|priv|secret|encrypt(?:ion)?|decrypt(?:ion)?|enc|crypto|sign(?:ing)?|master|account|auth"
    r"|licen[cs]e|app|client|server|service|shared|subscription|session|hmac|aes|jwt|deploy|admin|role|webhook"
)
_KEY_OF_A_TABLE = re.compile(
    r"public|pub|publishable|primary|foreign|sort|partition|cache|storage|idempotency|routing|hot|query|object"
)
# After a secret's name, these leave it the secret (`API_KEY_PROD`), and those make it a fact about it.
_QUALIFIER = re.compile(
    r"value|val|data|base|b|hex|raw|plain|text|str|string|prod(?:uction)?|dev|staging|live|old|new|v"
)
_ABOUT = re.compile(
    r"file|path|dir|url|uri|endpoint|host|port|ids?|name|count|len(?:gth)?|size|limit|max|min|type|kind|mode"
    r"|ttl|expir\w+|timeout|seconds|secs|ms|minutes|hours|days|enabled|required|header|prefix|env|var|arn|ref"
    r"|provider|method|algo\w*|rate|ratio|budget|policy|issuer|audience|domain|field|rounds|re|regex|pattern"
    r"|user(?:name)?|email|version|threshold|sock|address|stdin|error|label|scopes?"
)
_STAND_IN = re.compile(
    r"""\$\{?[A-Z_][A-Z0-9_]*\}?|\$\{?[a-z_]+[A-Za-z_]*\}?|\$[({].*|\$\d|\$env:\w+|\{\{.*|\{[\w.]*\}|%\w+%|%[sdvq]|\+[\w.]+[(),].*|Password
    |<[^>]*>|<[a-z_-]+|\[masked.*|(?i:\[?(?:redacted|hidden|filtered)\]?|x{3,}|your[a-z_-]*)|[\W_]*
    |(?i:true|false|null|none|nil|undefined|yes|no|on|off|string|str|text|bytes|int|bool(?:ean)?|number|any|uint8array
       |required|optional|missing|empty|unset|invalid|incorrect|wrong|mismatch|expired|denied|passed|failed)""",
    re.VERBOSE | re.DOTALL,
)
_MADE_UP = re.compile(r"(?=.*[A-Za-z])(?=.*(?:\d|\w[!@#$%^&*+~]))\S{6,}")
_WORD_LIKE = re.compile(r"[A-Z]?[a-z]{3,}")
_KIND_CHANGES = re.compile(r"[a-z][A-Z0-9]|[A-Z][0-9]|[0-9][A-Za-z]")


@lru_cache(maxsize=4096)
def secrecy_of(name: str) -> Secrecy | None:
    """Which kind of secret a variable, key or option of this name holds, if any."""
    words = [word.lower() for word in _WORDS.findall(name)]
    while len(words) > 1 and _QUALIFIER.fullmatch(words[-1]):
        words.pop()
    if not words or name in ("PASS", "Pass", "PWD") or words[0] in ("page", "next", "is", "has", "should"):
        return None
    if words[-1] in ("key", "keys"):
        before = words[-2] if len(words) > 1 else ""
        is_setting = name.isupper() and not _KEY_OF_A_TABLE.fullmatch(before)
        return "token" if is_setting or _KEY_OF_A_LOCK.fullmatch(before) else None
    if _PASSWORD.fullmatch(words[-1]):
        return "password"
    if _TOKEN.fullmatch(words[-1]):
        return "token"
    if name.isupper() and not _ABOUT.fullmatch(words[-1]):  # such as DB_PASSWORD_REPLICA
        return secrecy_of("_".join(words[:-1]).upper()) and "token"
    return None


def is_stand_in(value: str) -> bool:
    """Whether this only stands where a secret would: a variable, a placeholder, a type or a state."""
    return bool(_STAND_IN.fullmatch(value))


def looks_made_up(value: str) -> bool:
    """Letters with digits or signs, which is no word of any language."""
    return bool(_MADE_UP.fullmatch(value[:200]))


def looks_random(word: str) -> bool:
    """Both cases and digits, well mixed. A commit's hash and a long identifier are neither."""
    if word == word.lower() or word == word.upper() or not any(map(str.isdigit, word)):
        return False
    in_words = sum(map(len, _WORD_LIKE.findall(word)))
    return len(_KIND_CHANGES.findall(word)) >= len(word) / 6 and in_words < len(word) * 0.55
