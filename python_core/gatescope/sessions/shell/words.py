"""Expands a word as far as the command's own text allows."""

import re
from collections.abc import Callable

from tree_sitter import Node as Syntax

from gatescope.sessions.shell.tree import UNKNOWN, Node, Pipeline

_FIRST_MARK = 0xF0000
STATUS_MARK = re.compile("[\U000f0000-\U000ffffd]")
"""`$?` expands to one private character, which says whose status it is."""

_KNOWN = {"HOME": "~", "PWD": ".", "TMPDIR": "/tmp", "TEMP": "/tmp", "CLAUDE_PROJECT_DIR": "."}
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_ESCAPED_IN_QUOTES = re.compile(r'\\([$`"\\])|\\\n')
_BRACES = re.compile(r"\{([^{},]*(?:,[^{},]*)+)\}")
_CAT_OF_HEREDOC = re.compile(
    r"""\s*\$\(\s*cat *<<-? *(?P<quote>['"]?)(?P<end>\w+)(?P=quote) *\n(?P<body>.*)\n\t*(?P=end)\s*\)""",
    re.DOTALL,
)
"""The usual way to pass a message of several lines."""
_EXPANSION = re.compile(r"(?<!\\)(\$\([^)]*\)|\$\{?\w+\}?|`[^`]*`)")
_LONGEST_VALUE = 4096


def text_of(syntax: Syntax) -> str:
    return (syntax.text or b"").decode(errors="replace")


class Expander:
    """Keeps the variables that a command sets, and fills them into its later words."""

    def __init__(self, parse: Callable[[Syntax], Node]) -> None:
        self._parse = parse
        self._variables = dict(_KNOWN)
        self.latest: Node | None = None
        """The statement whose status `$?` holds."""
        self.marked: dict[str, Node] = {}

    def assign(self, name: str, value: str) -> None:
        self._variables[name] = value if len(value) <= _LONGEST_VALUE else UNKNOWN

    def fields(self, syntax: Syntax, owner: Node) -> list[str]:
        """The words that one written word becomes. The commands inside it are added to `owner`."""
        word, kind = self.word(syntax, owner), syntax.type
        if kind in ("simple_expansion", "expansion"):
            return word.split()
        braces = _BRACES.search(word) if kind == "concatenation" else None
        if braces and any(part.text == b"{" for part in syntax.children):
            return [word[: braces.start()] + each + word[braces.end() :] for each in braces[1].split(",")]
        return [word]

    def word(self, syntax: Syntax, owner: Node) -> str:
        """A word as the program gets it, with UNKNOWN for any part that the text does not show."""
        match syntax.type:
            case "word" | "number":
                text = text_of(syntax)
                return _ESCAPED.sub(r"\1", text) if "\\" in text else text
            case "raw_string":
                return text_of(syntax)[1:-1]
            case "ansi_c_string":
                return text_of(syntax)[2:-1].replace("\\n", "\n").replace("\\t", "\t")
            case "string":
                return self._quoted(syntax, owner)
            case "concatenation" | "command_name":
                return "".join(self.word(part, owner) for part in syntax.children)
            case "simple_expansion" | "expansion":
                self.find_commands(syntax, owner)
                return self._variable(text_of(syntax).strip().lstrip("$").strip("{}"))
            case "command_substitution" | "process_substitution":
                owner.substitutions.append(self._parse(syntax))
                if heredoc := _CAT_OF_HEREDOC.fullmatch(text_of(syntax)):
                    return heredoc["body"] if heredoc["quote"] else _EXPANSION.sub(UNKNOWN, heredoc["body"])
                inside = text_of(syntax).strip("$()` ")
                return (
                    "." if inside == "pwd" else f"/tmp/{UNKNOWN}" if inside.startswith("mktemp") else UNKNOWN
                )
            case _:
                self.find_commands(syntax, owner)
                return UNKNOWN if syntax.named_child_count else text_of(syntax)

    def find_commands(self, syntax: Syntax, owner: Node) -> None:
        """Parse the substitutions inside a word, and attach them to its owner."""
        for child in syntax.named_children:
            if child.type in ("command_substitution", "process_substitution"):
                owner.substitutions.append(self._parse(child))
            else:
                self.find_commands(child, owner)

    def _quoted(self, syntax: Syntax, owner: Node) -> str:
        source, parts, at = syntax.text or b"", list[str](), 1

        def literal(end: int) -> str:
            text = source[at:end].decode(errors="replace")
            return _ESCAPED_IN_QUOTES.sub(r"\1", text) if "\\" in text else text

        for child in syntax.named_children:
            if child.type != "string_content":
                start = child.start_byte - syntax.start_byte
                start += len(child.text or b"") - len((child.text or b"").lstrip())
                parts += literal(start), self.word(child, owner)
                at = child.end_byte - syntax.start_byte
        return "".join([*parts, literal(-1)])

    def _variable(self, name: str) -> str:
        subject = self.latest
        if name in ("PIPESTATUS[0]", "PIPESTATUS", "pipestatus[1]"):
            subject = subject.stages[0] if isinstance(subject, Pipeline) else subject
        elif name not in ("?", "LASTEXITCODE"):
            return self._variables.get(name, UNKNOWN)
        if subject is None:
            return UNKNOWN
        mark = chr(_FIRST_MARK + len(self.marked))
        self.marked[mark] = subject
        return mark
