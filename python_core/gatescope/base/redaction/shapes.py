"""Secrets that are known by their own form, or by their place in a command, an address or a file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from gatescope.base.redaction.names import looks_made_up, looks_random

SecretKind = Literal["private-key", "token", "password", "random"]


@dataclass(frozen=True)
class Shape:
    """The pattern's last group that matched is the secret. Lengths have low bounds, since text may be cut."""

    kind: SecretKind
    hints: str
    """Lower-case texts, between bars, one of which is in every match. Without one the pattern is not run."""
    pattern: str
    confirm: Callable[[str], bool] = bool
    parts: str = ""
    """For a block of several secrets: the pattern of each."""

    @cached_property
    def _hints(self) -> list[str]:
        return self.hints.split("|")

    def applies_to(self, lowered: str) -> bool:
        """A cheap test of whether the pattern is worth running on a text."""
        return any(map(lowered.__contains__, self._hints))

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """The start and end of each secret of this shape."""
        for found in re.finditer(self.pattern, text):
            start, end = found.span(found.lastindex or 0)
            if self.parts:
                yield from (part.span(1) for part in re.compile(self.parts).finditer(text, start, end))
            elif self.confirm(text[start:end]):
                yield start, end


_WORD = r"""(?:"([^"\n]{1,500}?)(?:"|…|$)|'([^'\n]{1,500}?)(?:'|…|$)|((?!-)[^\s"'`…]{1,500}))"""
"""One argument of a command."""
_SAME_COMMAND = r"(?:[^\n|;&]|(?<=\\)\n){0,300}?"
_READS_A_SECRET = "-stdin|sudo -S|chpasswd|--with-token|secret put|secret set"
"""Marks a command that takes one on its standard input."""
_GAP = r"\s\[…\]\s"
_CUT = rf"(?=…|{_GAP}|\Z(?<=[\s\S]{{100}}))"
"""Where text was shortened on its way into the store: at an ellipsis, or at the end of a long text."""
_NETRC_END = r"""(?=\s*(?:$|[\n…`"'>]|machine|login|account))"""
_PEM = "[A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----"
_PREFIXES = (
    "sk-|sk_|rk_|ghp_|gho_|ghu_|ghs_|ghr_|github_pat_|glpat-|glrt-|gldt-|glptt-|xoxa-|xoxb-|xoxp-|xoxr-|xoxs-|xapp-"
    "|hf_|npm_|pypi-|whsec_|AIza|ya29.|GOCSPX-|SG.|shpat_|shpss_|shpca_|dop_v1_|doo_v1_|dapi|gsk_|xai-|pplx-|r8_"
    "|hvs.|sq0atp-|sq0csp-|lin_api_|ntn_|sbp_|sntrys_|dckr_pat_|tskey-|PMAK-|ATATT|glsa_|tvly-|lsv2_|AGE-SECRET-KEY-"
)
_NO_SECRET_BEFORE = "".join(
    f"(?<!{re.escape(mark)})" for mark in ("h1:", "SHA256:", "base64,", "ssh-rsa ", "ssh-ed25519 ")
)
_PUBLIC_ID = re.compile(
    r"sha\d+-|(?:srv)?toolu_|(?:call|msg|req|resp|ses|prt)_|chatcmpl-|Qm\w{44}$|12D3Koo|0x\w{40}$|-{4}"
)


def _option(programs: str, option: str) -> Shape:
    """The password that one of these programs takes after this option."""
    names = programs.replace(" ", r"\b[^\n|;&]{0,40}\b")
    hints = "|".join(max(program.split(), key=len) for program in programs.split("|"))
    return Shape("password", hints, rf"(?<![\w-])(?:{names})(?=\s){_SAME_COMMAND}\s{option}{_WORD}")


def _is_issued(token: str) -> bool:
    """A prefix alone also begins `npm_config_cache` and `sk-learn-tutorial-2`."""
    tail = max(re.split(r"[-_.]", token), key=len)
    return len(tail) >= 8 and not tail.isdigit() and (looks_made_up(tail) or tail[1:] != tail[1:].lower())


def _is_unexplained(word: str) -> bool:
    is_path = word.startswith("/") and sum(map(str.isupper, word)) < len(word) / 6
    return looks_random(word) and not is_path and not _PUBLIC_ID.match(word)


SHAPES = [
    # Marks of an issuer
    Shape(
        "private-key",
        "private key",
        rf"-----BEGIN {_PEM}((?=[\s\\nr\"'+,]{{0,20}}[\w+/][\w+/-]{{6}})(?s:.*?))(?=-----END |\Z)",
    ),
    Shape("private-key", "private key", rf"\s\[…[\w ]*\]\s([A-Za-z0-9+/=\s\\]+)(?=-----END {_PEM})"),
    Shape(
        "token",
        _PREFIXES.lower(),
        rf"(?<![A-Za-z0-9_-])(?:{_PREFIXES.replace('.', '[.]')})[\w-]{{8,}}(?:\.[\w-]{{8,}})*",
        _is_issued,
    ),
    Shape("token", "eyj", r"(?<![\w-])eyJ[\w-]{10,}(?:\.[\w-]+){0,4}"),
    Shape("token", "akia|asia|ltai", r"\b(?:A[KS]IA[A-Z0-9]{12,}|LTAI[A-Za-z0-9]{12,})"),
    Shape("token", ":aa", r"(?<!\d)\d{8,10}:AA[\w-]{20,}"),  # Telegram
    Shape("token", "sk|key-", r"\b(?:SK|key-)[0-9a-f]{32}\b"),  # Twilio, Mailgun
    Shape("token", "-us", r"\b[0-9a-f]{32}-us\d{1,2}\b"),  # Mailchimp
    Shape(
        "token",
        "hook",
        r"(?:hooks\.slack\.com/\w+/|discord(?:app)?\.com/api/webhooks/|/bot/v2/hook/|office\.com/webhookb2/)([\w/@-]{8,})",
    ),
    # Addresses
    Shape(
        "password",
        "://",
        r"""://[^\s/:@"]{0,200}:(?!\d{1,5}[/?'])([^\s"`]{1,200}?)@(?=[\w\[$({<…/-])(?![^\s/"',]*@)""",
    ),
    Shape("password", "://", r"://([\w-]{20,200})@", looks_made_up),
    Shape("password", ":x-oauth-basic", r"://([\w-]{6,200}):x-oauth-basic@"),
    Shape("password", "://", rf'://[^\s/:@\["]{{0,200}}:(?!\d{{1,5}}[.,;)]?{_CUT})([^\s/"]{{1,500}}?){_CUT}'),
    Shape("password", "@tcp|@unix", r"""(?<![\w.-])[\w.-]{1,64}:([^\s"']{1,200})@(?:tcp|unix)\b"""),
    Shape(  # user:password@host/database
        "password",
        "@",
        r"""(?<![\w./:@-])(?!mailto|npm|jsr)\w{1,64}:([^\s"'`/:]{3,200})@(?!sha\d|v\d)[a-z][\w.-]*(?::\d{2,5}\b|/\w)""",
    ),
    Shape("password", "sqlplus|oracle:", r"""(?:sqlplus (?:-\w+ )*|oracle:\w+:)["']?\w+/([^\s@]{1,200})"""),
    Shape("password", "sig|key=|code=", r"(?i)[?&](?:sig|(?:x-\w+-)?signature|key|code)=([\w/%+=-]{16,})"),
    # Headers
    Shape(
        "password",
        "authorization",
        r"""(?i)\bauthorization["']?\]?\s{0,3}[:=,]\s{0,3}["'`]?"""
        r"""(?:(?:bearer|basic|token|apikey|bot) +([^\s"'`\\]{4,})|(?=\S*\d)([\w.~+/=-]{8,}))""",
    ),
    Shape("password", "bearer ", r"\b[Bb]earer +([\w.~+/=-]{8,})", looks_made_up),
    Shape("password", "cookie", r"""(?i)(?:\bcookie["']?: *|--cookie +)["']?([\w.-]+=[^"'\n\\]{6,})"""),
    # Commands
    _option("mysql|mysqldump|mysqladmin|mysqlimport|mariadb|mariadb-dump|7z|7za|rar|unrar", "-p"),
    _option(
        "docker login|podman login|nerdctl login|buildah login|skopeo login|oras login|helm login|az login|oc login"
        "|cf login|mongo|mongosh|mongodump|mongorestore|mongoexport|mongoimport|cqlsh|cypher-shell|twine upload",
        "-p[ =]?",
    ),
    _option("redis-cli|valkey-cli|redis-benchmark", "(?:-a|AUTH|auth) +"),
    _option("sqlcmd|bcp|mosquitto_pub|mosquitto_sub|zip|unzip|ipmitool", "-P ?"),
    _option("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami|add-generic-password", "-w ?"),
    _option("openssl enc", "-[kK] +"),
    _option("ssh-keygen", "-[NP] +"),
    Shape("password", "securestring", rf"(?i)ConvertTo-SecureString +(?:-String +)?{_WORD}"),
    _option("gh secret", "(?:-b|--body)[ =]"),
    _option("az secret|aws put-parameter", "--value[ =]"),
    _option("curl", r"""-b +["']?[\w.-]+="""),
    _option("lftp", r"-u +[^\s,]+,"),
    _option("ngrok", "(?:add-)?authtoken +"),
    Shape("password", "secrets set", r"\bsecrets set((?: +\w+=\S+)+)", parts=r"""\w+=["']?([^\s"'`$]+)"""),
    Shape("password", "<<<", rf"(?:{_READS_A_SECRET}){_SAME_COMMAND}<<< *{_WORD}"),
    Shape("password", "sshpass", rf"\bsshpass +-p ?{_WORD}"),
    Shape("password", "vault login", rf"\bvault login +{_WORD}", looks_made_up),
    Shape("password", "htpasswd", rf"\bhtpasswd +-(?:\w*(?:nB?b|bB?n)\w*|\w*b\w* +\S+) +\S+ +{_WORD}"),
    Shape("password", "openssl", r"""\s-pass(?:in|out|word)? +["']?pass:([^\s"']+)"""),
    Shape(
        "password",
        "curl|http|smbclient",
        rf"""\b(?:curl|https?|smbclient)\s{_SAME_COMMAND}(?<=\s)"""
        r"(?:-[a-zA-Z]{0,4}[uU]|--(?:proxy-)?user|-a|--auth)[ =]?"
        r"""["']?[^\s:%"']{0,100}[:%](?!//)([^\s"']{3,})""",
    ),
    Shape(
        "password",
        _READS_A_SECRET.lower(),
        rf"\b(?:echo|printf) +(?:-n +|'%s' +)?{_WORD} *\|{_SAME_COMMAND}(?:{_READS_A_SECRET})",
    ),
    Shape("password", "identified", r"(?i)\bidentified (?:with \w+ )?by ['\"]([^'\"\n\\]+)"),
    Shape("password", "auth|.login(", r"""(?:[aA]uth=?|\.login)\(["'][^"'\n]{1,100}["'], ?["']([^"'\n]+)"""),
    Shape("password", "password", r"""\.(?:fill|type)\([^\n,]{0,40}password[^\n,]{0,10}, ?["']([^"'\n]+)"""),
    # Files
    Shape("password", "password", r"""\b(?:login|machine)\s+\S+\s+password\s+([^\s`…]+)""" + _NETRC_END),
    Shape(  # Kubernetes, with the name after the value
        "password",
        "value:",
        r"""- value: ["']?([^\s"']+)["']?\s+name: \w*(?:PASS|PASSWORD|SECRET|TOKEN|KEY)\b""",
    ),
    Shape("password", "requirepass|masterauth", rf"\b(?:requirepass|masterauth) +{_WORD}"),
    Shape("password", ":543|:6432", r""":(?:543\d|6432):[\w*-]+:[\w*-]+:([^\s"'`]+)"""),  # .pgpass
    Shape(
        "password",
        "kind: secret",
        r"(?m)^([ \t]*)(?:data|stringData):[ \t]*\r?\n((?:\1[ \t]+.*\n?)+)",
        parts=r"(?m)^\s*(?:[\w.-]+: +)?(?![\w.-]+:\s)(\S.*?)\r?$",
    ),
    # Words that nothing names
    Shape(
        "random",
        "",
        rf"(?<![A-Za-z0-9+_-])(?=[A-Za-z0-9+_-]{{32}}){_NO_SECRET_BEFORE}[A-Za-z0-9+_-]+",
        _is_unexplained,
    ),
    Shape(  # base64
        "random",
        "/",
        rf"(?<![\w+/.-])(?=[A-Za-z0-9+/]{{40}}){_NO_SECRET_BEFORE}[A-Za-z0-9+/]++={{0,2}}(?![\w.-])",
        _is_unexplained,
    ),
    # A cut can take away the part that gives a secret away.
    Shape("random", "", rf"(?<![A-Za-z0-9+_-])[A-Za-z0-9+_-]{{8,31}}+{_CUT}", _is_unexplained),
    Shape("password", "password is", rf"""(?i)\bpassword is ["']?([^\s"']{{4,40}}?)(?<!\.){_CUT}"""),
    Shape(  # in the broken line after a gap: its first word, and any that looks made up
        "random",
        "[…]",
        rf"{_GAP}([^\n]{{1,200}}\S*)",
        parts=r"((?<=\]\s)\S+|(?<!\S)(?=\S*\d)(?=\S*[A-Za-z])\S{6,})",
    ),
]
