"""Secrets that are given to a name: in a shell, in code, in JSON, YAML or XML, or in a sentence."""

import re
from collections.abc import Iterator

from gatescope.base.redaction.wording import Secrecy, is_stand_in, looks_made_up, looks_random, secrecy_of

_HINT = re.compile(
    r"pass|pw|psk|secret|token|key|auth|cred|pat\b|salt|pepper|jwt|bearer|cookie|mnemonic|configjson"
    r"|密|口令|令牌|凭|パスワード|비밀번호|пароль|contrase"
)
_NAME_SO_FAR = re.compile(r"[\w-]{0,80}")
_Q = "[\"']"
_NAMED = re.compile(
    rf"""(?<![\w-])(?P<name>[\w-]{{2,80}}+)(?:
        # Kubernetes, ECS and XML settings put the name in one field and the value in the next.
        (?P<field>{_Q}?,?\s{{1,40}}{_Q}?value{_Q}?[ \t]*[:=][ \t]*|{_Q},{_Q}value{_Q}:)
        |(?:{_Q}\]?|`|\*\*)?(?::\ ?(?:str|string|String|&str))?
         (?P<sign>[ \t]{{0,40}}(?::=|=>|\?=|=(?![=~])|:(?![:/])|：)(?:\*\*(?=\ ))?[ \t]{{0,40}}(?:[|>]-?\s+)?)
        |(?P<tag>>)(?:<!\[CDATA\[)?(?=[^<\n]{{1,500}}(?:</|…))
        |(?P<call>\(|{_Q},\ ?)(?={_Q})
        |(?P<prose>\ (?:is|was|to|for\ \S{{1,40}}\ is):?\ |`?\ +\|\ +)
        |(?P<space>[ \t]+)
    )""",
    re.VERBOSE,
)
_SAID_IN_CHINESE = re.compile(
    r"(?:密码|密碼|口令|密钥|秘钥|令牌)(?:是|为|改成|改为|设为|设置为)?"
    r"[ ：:]{0,2}[`“\"']?([!#-&(-_a-~]{4,500})"
)
_QUOTED = re.compile(r"""[bru]?(["'`“])((?:(?!\1)[^\n”…]){0,2000}+)""")
_BARE = re.compile(r"""[^\s"'`…，。；、）]+""")
_NEXT_SETTING = re.compile(r"[;&,](?=[A-Za-z][\w-]{2,30}=|$)|&&|\|\||</|\]\]>")
_CODE = re.compile(
    r"[!&*(\[{]*(?:[A-Za-z_$][\w$]*(?:[?!]?\.|::|->))*[A-Za-z_$][\w$]*(?:!?[(\[<{].*|\?)?|[(\[{].*"
)
_LINE_END = re.compile(r"""[ \t]*(?:$|[\r\n#…"'`}])|  | [\w-]+: """)
_SETTER = re.compile(r"(?:\bENV|\bARG|\bsetx|\bsetenv|\bset(?: -\w+)?) +\S{0,80}\Z")


def assigned_secrets(text: str) -> Iterator[tuple[int, int]]:
    lowered, at = text.replace("İ", "I").lower(), 0  # that letter alone grows when it is lowered
    while hint := _HINT.search(lowered, at):
        before = _NAME_SO_FAR.match(text[max(hint.start() - 80, 0) : hint.start()][::-1])
        named = _NAMED.match(text, hint.start() - len(before[0] if before else ""))
        at = named.end("name") if named else hint.end()
        if named and (secrecy_of(named["name"]) or named["name"] == "key") and (span := _value_after(named)):
            yield span
            at = span[1]
    if not text.isascii():
        said = _SAID_IN_CHINESE.finditer(text)
        yield from (each.span(1) for each in said if looks_made_up(each[1]) or each[1].isdigit())


def _value_after(named: re.Match[str]) -> tuple[int, int] | None:
    text, secrecy = named.string, secrecy_of(named["name"])
    if quoted := _QUOTED.match(text, named.end()):
        start, end = quoted.span(2)
    elif bare := _BARE.match(text, named.end(), named.end() + 2000):
        value = _NEXT_SETTING.split(bare[0], 1)[0].rstrip(",;.:)}]").removesuffix("**")
        start, end = bare.start(), bare.start() + len(value)
    else:
        return None
    value = text[start:end]
    is_path = value.startswith(("/", "./", "../", "~/")) and not looks_random(value)
    if len(value) < 3 or value[0].isspace() or is_stand_in(value) or is_path or _is_verb(named):
        return None
    if secrecy is None:  # `key` alone names a place in a table more often than a secret
        return (start, end) if len(value) >= 16 and looks_random(value) else None
    is_secret = _is_quoted_secret if quoted else _is_bare_secret
    return (start, end) if is_secret(named, secrecy, value) else None


def _is_verb(named: re.Match[str]) -> bool:
    """As in "all tests pass: `go test`"."""
    follows_a_word = re.search(r"\w \Z", named.string[max(named.start() - 2, 0) : named.start()])
    return named["name"] == "pass" and named["sign"] != "=" and bool(follows_a_word or not named["sign"])


def _is_setting(named: re.Match[str]) -> bool:
    """Whether the syntax leaves no doubt that a value follows, and neither code nor prose."""
    name = named["name"]
    if named["space"]:
        return name.startswith("-") or bool(
            _SETTER.search(named.string, max(named.start() - 90, 0), named.start())
        )
    if named["sign"] == "=":
        return name.isupper() or name.startswith("-")
    return bool(named["field"] or named["tag"])


def _is_quoted_secret(named: re.Match[str], secrecy: Secrecy, value: str) -> bool:
    if not (named["sign"] or _is_setting(named)):
        return (looks_made_up(value) and named["call"] != "(") or _is_password_call(named, secrecy, value)
    if " " in value:  # a passphrase, unless it is a sentence about one
        is_sentence = value[0].isupper() and any(secrecy_of(word.strip(".")) for word in value.split())
        return _is_setting(named) or (secrecy == "password" and not is_sentence)
    return secrecy == "password" or _could_be_token(value, named)


def _is_password_call(named: re.Match[str], secrecy: Secrecy, value: str) -> bool:
    """Such as `setPassword("…")`, or SQL's `PASSWORD '…'`."""
    if named["call"] == "(":
        return named["name"].lower().startswith(("set", "with")) and (
            secrecy == "password" or looks_made_up(value)
        )
    return named["name"] == "PASSWORD" and bool(named["space"])


def _is_bare_secret(named: re.Match[str], secrecy: Secrecy, value: str) -> bool:
    if _is_setting(named):
        is_option = value.startswith("-") and named["space"]
        return not is_option and (secrecy == "password" or _could_be_token(value, named))
    if _CODE.fullmatch(value) and (
        not value.isidentifier() or (secrecy_of(value) and not looks_made_up(value))
    ):
        return False
    if not named["sign"]:
        return secrecy == "password" and looks_made_up(value) and "/" not in value
    if looks_made_up(value) or (value.isdigit() and len(value) >= 6 and secrecy == "password"):
        return not named["name"].lower().startswith("test")
    # A plain word is a password where a setting would end, and is otherwise the start of a sentence.
    ends = named["sign"] == "=" or _LINE_END.match(named.string, named.end() + len(value))
    return bool(ends) and len(value) >= (4 if secrecy == "password" else 16) and not value.isdigit()


def _could_be_token(value: str, named: re.Match[str]) -> bool:
    """A short word or a number under such a name is a mode, a count or a score."""
    if value.replace(".", "", 1).isdigit():
        return len(value) >= 12 and "." not in value
    return looks_made_up(value) or len(value) >= (8 if named["name"].isupper() else 12)
