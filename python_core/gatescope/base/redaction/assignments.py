"""Secrets that are given to a name: in a shell, in code, in JSON, YAML or XML, or in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gatescope.base.redaction.names import Secrecy, is_stand_in, looks_made_up, looks_random, secrecy_of

_HINT = re.compile(
    r"pass|pw|psk|secret|token|key|auth|cred|pat\b|salt|pepper|jwt|bearer|cookie|mnemonic|configjson"
    r"|密|口令|令牌|凭|パスワード|비밀번호|пароль|contrase"
)
"""Part of every name that `secrecy_of` accepts. Only the words around one are looked at."""
_NAME_SO_FAR = re.compile(r"[\w-]{0,80}")
_NAMED = re.compile(
    r"""(?P<name>[\w-]{2,80}+)(?:
        # name: DB_PASSWORD, value: …
        (?P<field>["']?(?:,\s{0,40}|\s{1,40})["']?value["']?[ \t]*[:=][ \t]*)
        # <password>…</password>, <entry key="password">…</entry>
        |(?P<tag>["']?(?:\ [\w:]+="[^"<>]{0,80}"){0,4}>)(?:<!\[CDATA\[)?(?=[^<\n]{1,500}(?:</|…))
        # PASSWORD=…, "password": …, **Password:** …, password: str = …, env.PASSWORD || …
        |(?:["']\]?|`|\*\*)?(?::\ ?(?:str|string|String|&str))?
         (?P<sign>[ \t]{0,40}(?::=|=>|\?=|=(?![=~])|:(?![:/])|：|\|\||\?\?)(?:\*\*(?=\ ))?[ \t]{0,40}(?:[|>]-?\s+)?
          # In YAML, the value may stand alone on the next line.
          (?:(?<=:)\r?\n[ \t]{1,40}(?=[^\s:]{1,500}[ \t]*(?:[\r\n]|$)))?)
        # setPassword("…"), setenv("PASSWORD", "…")
        |(?P<call>\(|["'],\ ?)(?=["'])
        # the password is …, password for admin: …, | password | …
        |(?P<prose>\ (?:is|was|to):?\ |\ (?:for\ \S{1,40}|\(\w{1,20}\))(?:\ is|:)\ |`?\ +\|\ +)
        # --password …, ENV PASSWORD …
        |(?P<space>[ \t]+)
    )""",
    re.VERBOSE,
)
_SAID_IN_CHINESE = re.compile(
    r"(?:密码|密碼|口令|密钥|秘钥|令牌)(?P<verb>是|为|改成|改为|设为|设置为)?"
    r"[ ：:]{0,2}[`“\"']?(?P<value>[!#-&(-_a-~]{4,500})"
)
_QUOTED = re.compile(r"""(?:[bru]|'?\$)?(?:""(?="\S)|''(?='\S))?(["'`“])((?:(?!\1)[^\n”…]){0,2000}+)""")
_BARE = re.compile(r"""(?:(?!&&|\|\||</|\]\]>)[^\s"'`…，。；、）]){1,2000}""")
_NEXT_SETTING = re.compile(r"[;&,][A-Za-z][\w-]{0,30}(?:=|$)")
_CALL_OR_LITERAL = re.compile(r"[!&*]*(?:[A-Za-z_$][\w$]*(?:\??\.|::|->))*(?:[A-Za-z_$][\w$]*!?)?[(\[{<]")
_REFERENCE = re.compile(r"[!&*]*[A-Za-z_$][\w$]*(?:(?:[?!]?\.|::|->)[A-Za-z_$][\w$]*)*[!?]?")
_SETTING_ENDS = re.compile(r"""[ \t]*(?:$|[\r\n#…"'`}，。；）])|  | [\w-]+: """)
_KIND_OF_KEY = re.compile(r"\b(?:api|access|secret|private|licen[cs]e) \Z", re.IGNORECASE)
_SETTER = re.compile(r"(?:\bENV|\bARG|\bsetx|\bsetenv|\bset(?: -\w+)?) +\S*\Z")


def assigned_secrets(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each value that stands after a name such as `password`."""
    lowered, at = text.replace("İ", "I").lower(), 0  # that letter alone grows when it is lowered
    while hint := _HINT.search(lowered, at):
        before = _NAME_SO_FAR.match(text[max(hint.start() - 80, 0) : hint.start()][::-1])
        named = _NAMED.match(text, hint.start() - len(before[0] if before else ""))
        at = max(named.end("name") if named else 0, hint.end())
        if named and (found := _Assignment.after(named)) and found.is_secret():
            at = found.start + len(found.value)
            yield found.start, at
    for said in () if text.isascii() else _SAID_IN_CHINESE.finditer(text):
        if (said["verb"] or looks_made_up(said["value"]) or said["value"].isdigit()) and not is_stand_in(
            said["value"]
        ):
            yield said.span("value")


@dataclass(frozen=True)
class _Assignment:
    """A name that suggests a secret, with the value that follows it."""

    named: re.Match[str]
    secrecy: Secrecy
    value: str
    start: int
    is_quoted: bool

    @classmethod
    def after(cls, named: re.Match[str]) -> "_Assignment | None":
        text, name = named.string, named["name"]
        secrecy = "password" if name in ("PASS", "PWD") and named["sign"] == "=" else secrecy_of(name)
        if not (secrecy := secrecy or ("token" if name == "key" else None)):
            return None
        if quoted := _QUOTED.match(text, named.end()):
            return cls(named, secrecy, quoted[2], quoted.start(2), is_quoted=True)
        if not (bare := _BARE.match(text, named.end())):
            return None
        # `&` and `;` may be part of a password. They end it only in a list that they are seen to separate.
        in_list = text.endswith(("?", "&", ";", ","), 0, named.start())
        value = _NEXT_SETTING.split(bare[0], 1)[0] if in_list else bare[0]
        return cls(named, secrecy, value.rstrip(",;.:)}]").removesuffix("**"), bare.start(), is_quoted=False)

    def is_secret(self) -> bool:
        name, value = self.named["name"], self.value
        is_path = value.startswith(("/", "./", "../", "~/")) and not looks_random(value)
        if len(value) < 3 or value[0].isspace() or is_path or is_stand_in(value):
            return False
        if name == "key" and not _KIND_OF_KEY.search(
            self._before
        ):  # alone, it names a place in a table more often than a secret
            return len(value) >= 16 and looks_random(value)
        if (
            name == "pass" and self.named["sign"] != "=" and re.search(r"\w \Z", self._before)
        ):  # "the tests pass: …"
            return bool(self.named["sign"]) and not self.is_quoted and looks_made_up(value)
        if self._is_setting:
            is_next_option = self.named["space"] and value.startswith("-")
            return not is_next_option and self._could_be_one
        return self._is_string_secret if self.is_quoted else self._is_word_secret

    @property
    def _before(self) -> str:
        return self.named.string[max(self.named.start() - 90, 0) : self.named.start()]

    @property
    def _is_setting(self) -> bool:
        """Whether the syntax leaves no doubt that a value follows, and neither code nor prose."""
        named, name = self.named, self.named["name"]
        if named["space"]:
            return name.startswith("-") or bool(_SETTER.search(self._before))
        if named["call"] == "(":
            return name.lower().startswith(("set", "with"))
        if named["call"]:
            return name.isupper() and self._before[-2:-1] == "(" and not self.value.isupper()
        if named["sign"] == "=":
            return name.isupper() or name.startswith("-")
        return bool(named["field"] or named["tag"])

    @property
    def _could_be_one(self) -> bool:
        """Under a token's name, a short word or a number is a mode, a count or a score."""
        if self.value.replace(".", "", 1).isdigit():
            is_count = self.secrecy == "token" or self.named["name"].lower() == "pass"
            return "." not in self.value and len(self.value) >= (12 if is_count else 4)
        shortest = 0 if self.secrecy == "password" else 8 if self.named["name"].isupper() else 12
        return len(self.value) >= shortest or looks_made_up(self.value)

    @property
    def _is_string_secret(self) -> bool:
        if self.named["call"]:
            return False
        if " " in self.value:  # a passphrase, unless it is a sentence about one
            is_sentence = self.value[0].isupper() and any(map(secrecy_of, self.value.split()))
            return self.secrecy == "password" and bool(self.named["sign"]) and not is_sentence
        if self.named["sign"]:
            return self._could_be_one
        is_code_span = self.named.string[self.start - 1] == "`"
        return self.secrecy == "password" and (looks_made_up(self.value) or not is_code_span)

    @property
    def _is_word_secret(self) -> bool:
        if self._is_code or self.named["name"].lower().startswith("test"):
            return False
        if not self.named["sign"]:
            is_named = self.secrecy == "password" or (self.named["prose"] or "").startswith(" is")
            return is_named and looks_made_up(self.value) and "/" not in self.value
        if looks_made_up(self.value) or self.value.isdigit():
            return self._could_be_one
        # A plain word is a secret where a setting would end, and is otherwise the start of a sentence.
        ends = self.named["sign"] == "=" or _SETTING_ENDS.match(
            self.named.string, self.start + len(self.value)
        )
        return bool(ends) and len(self.value) >= 4 and self._could_be_one

    @property
    def _is_code(self) -> bool:
        """Such as `read_token()`, `self.apiKey` or `password`."""
        if _CALL_OR_LITERAL.match(self.value):
            return True
        if not _REFERENCE.fullmatch(self.value):
            return False
        if self.value.isidentifier():
            return bool(secrecy_of(self.value)) and not looks_made_up(self.value)
        return (
            self.secrecy == "token"
            or bool(secrecy_of(self.value))
            or not self.value.replace(".", "").islower()
        )
