"""Splits Markdown into the statements that it makes, one sentence or table row each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

CODE = re.compile(r"`([^`]+)`")
DIRECTIVE = re.compile(
    r"\b(never|always|must|should|shall|do not|don['’]t|avoid|only|prefer|forbidden|required?|ensure|make sure)\b"
    r"|(^|[,:] )(no|use|run|keep|write|add|ask|check|follow|update|put|read)\b"
    r"|禁止|严禁|不要|不得|不准|不许|切勿|请勿|必须|务必|应当|应该|避免|只能|使用|运行",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:[\w-]+[ \t]*:.*\n)(?:.*\n)*?)---[ \t]*(?:\n|\Z)")
_FIELD = re.compile(r"^([\w-]+)[ \t]*:(.*)$", re.MULTILINE)
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|^[ \t]*</?[\w-]+[^<>\n]*>|</[\w-]+>[ \t]*$", re.DOTALL | re.MULTILINE
)
_SENTENCE_END = re.compile(
    r"`[^`]+`|\([^()`]*\)|\b(?:e\.g|i\.e|etc|vs|cf)\.|([.!?](?= [^a-z])|[。！？])", re.ASCII
)
_BULLET = re.compile(r"^(\[[ xX]\]|[•·◦▪]|\d{1,3}[、）]) ?")
_IMPORT = re.compile(r"(?<!\S)@((?:[\w~./-]|\\ )*\w)")
_OCCASION = re.compile(r"\b(before|after) |\bchecklist|提交之?前", re.IGNORECASE)
_SHELLS = ("", "bash", "sh", "shell", "zsh", "console")
_QUALIFYING_COMMENT = re.compile(
    r"#.*(\b(or|if|when|only|optional|instead|use|good|correct|ok|not|never|alternative\w*)\b|[✅✓或可])",
    re.I,
)
_INTRODUCES = re.compile(r"[:：]$|\brun (these|the following)\b", re.IGNORECASE)
_LONGEST_QUOTED_FENCE = 8
_LONGEST_CONTEXT = 1_000


@dataclass(frozen=True)
class Instruction:
    """One sentence or table row of a Markdown text, with its place."""

    text: str
    """With the words that lead into its list, if any. Code keeps its backticks."""
    line: int
    heading: str
    paragraph: str
    above: tuple[str, ...]
    """Its headings below the title, then the paragraphs that its list hangs from."""


def front_matter(text: str) -> tuple[dict[str, str], str]:
    """The top-level fields, in lower case, and the text with blank lines in their place."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    fields = {name.lower(): value.strip().strip("\"'") for name, value in _FIELD.findall(found[1])}
    return fields, "\n" * found[0].count("\n") + text[found.end() :]


class Outline:
    """The statements of a text, and the files that it imports with `@path`."""

    def __init__(self, text: str) -> None:
        self.statements: list[Instruction] = []
        self.imports: list[str] = []
        self.commands: list[str] = []
        self.title = self._heading = ""
        self._offset = 0
        self._headings: dict[str, str] = {}
        self._parents: list[str] = []
        self._blocks(_parse(text, html=True), "")

    def _blocks(self, nodes: Sequence[SyntaxTreeNode], lead: str) -> None:
        introduction = previous = ""
        for node, following in zip(nodes, [*nodes[1:], None], strict=False):
            if node.type == "paragraph":
                introduction, previous = self._paragraph(node, following, lead)
                continue
            if node.type == "heading":
                self._title(node)
                if following and following.type == "fence" and _OCCASION.search(self._heading):
                    self._add(f"{self._heading}:{_quoted(following.content)}", following, "")
            elif node.type == "fence" and node.info.strip().lower() in _SHELLS:
                self._commands(node)
            elif node.type == "table":
                self._table(node, introduction or lead)
            elif node.type == "html_block":
                self._inside_tags(node, lead)
            elif node.type.endswith("_list"):
                self._parents.append(previous)
                for item in node.children:
                    self._blocks(item.children, introduction or lead)
                self._parents.pop()
            elif node.type == "blockquote":
                self._blocks(node.children, lead)
            introduction = previous = ""

    def _title(self, node: SyntaxTreeNode) -> None:
        self._heading = text = " ".join(self._lines(node))
        self._headings = {tag: words for tag, words in self._headings.items() if tag < node.tag}
        # A title names the project, whatever words are in it.
        self._headings[node.tag] = (
            "" if node.tag == "h1" and not self.title and not DIRECTIVE.match(text) else text
        )
        self.title = self.title or text
        if DIRECTIVE.match(text) and CODE.search(text):
            self._add(text, node, text)

    def _paragraph(
        self, node: SyntaxTreeNode, following: SyntaxTreeNode | None, lead: str
    ) -> tuple[str, str]:
        """Returns its last sentence, if that only introduces the list or table below, and its whole text."""
        lines = self._lines(node)
        whole = " ".join(lines)
        sentences = [
            f"{lead} {sentence}".strip()
            for piece in _unwrapped(lines)
            for sentence in _sentences(piece)
            if re.search(r"\w", _IMPORT.sub("", sentence))
        ]
        introduction = ""
        if sentences and following and _INTRODUCES.search(sentences[-1]):
            if following.type.endswith("_list") or following.type == "table":
                introduction = sentences.pop()[-_LONGEST_CONTEXT:]
            elif following.type in ("fence", "code_block"):
                sentences[-1] += _quoted(following.content)
        for sentence in sentences:
            self._add(sentence, node, whole)
        return introduction, whole

    def _commands(self, fence: SyntaxTreeNode) -> None:
        """A comment that says when to run its line, or the lines below it, is an instruction."""
        for block in re.split(r"\n\s*\n|\n(?=#)", fence.content):
            first, _, rest = block.partition("\n")
            remarks = [(first, rest)] if first.startswith("#") else []
            for line in block.splitlines():
                command, _, remark = line.removeprefix("$ ").partition("#")
                self.commands += filter(None, [command.strip()])
                remarks.append((remark, command))
            for remark, code in remarks:
                if _OCCASION.search(remark) and (quoted := _quoted(code)):
                    self._add(text := f"{remark.strip('# .:')}:{quoted}", fence, text)

    def _table(self, node: SyntaxTreeNode, lead: str) -> None:
        header, *rows = (row for part in node.children for row in part.children)
        names = [" ".join(self._lines(cell)) for cell in header.children]
        for row in rows:
            cells = zip(names, (" ".join(self._lines(cell)) for cell in row.children), strict=False)
            if text := "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell):
                self._add(f"{lead} {text}".strip(), row, text)

    def _inside_tags(self, node: SyntaxTreeNode, lead: str) -> None:
        """Agents read what stands between tags such as `<important>`, but no comment."""
        text = _MARKUP.sub(lambda markup: "\n" * markup[0].count("\n"), node.content)
        self._offset = node.map[0] if node.map else 0
        self._blocks(_parse("\n".join(map(str.strip, text.split("\n"))), html=False), lead)
        self._offset = 0

    def _lines(self, block: SyntaxTreeNode) -> list[str]:
        parts = []
        for token in (block.children[0].token.children if block.children[0].token else None) or ():
            if token.type == "code_inline":
                parts.append(f"`{token.content.replace('`', '')}`")
            elif token.type.endswith("break") or token.content.lower().startswith("<br"):
                parts.append("\n")
            elif not token.content.startswith("<!--"):
                parts.append(token.content)
                self.imports += [path.replace("\\ ", " ") for path in _IMPORT.findall(token.content)]
        return [" ".join(line.split()) for line in "".join(parts).split("\n") if line.strip()]

    def _add(self, text: str, node: SyntaxTreeNode, paragraph: str) -> None:
        line = self._offset + (node.map[0] if node.map else 0) + 1
        above = tuple(
            words[:_LONGEST_CONTEXT] for words in (*self._headings.values(), *self._parents) if words
        )
        self.statements.append(Instruction(text, line, self._heading, paragraph, above))


def _parse(text: str, *, html: bool) -> list[SyntaxTreeNode]:
    tokens = MarkdownIt("commonmark", {"html": html}).enable("table").parse(text)
    return SyntaxTreeNode(tokens).children


def _unwrapped(lines: list[str]) -> list[str]:
    """Wrapped lines are joined. One that begins like a rule of its own stays apart, full stop or not."""
    pieces: list[list[str]] = []
    for line in lines:
        open_ended = bool(pieces) and pieces[-1][-1].endswith((",", ":", "，", "：", "、"))
        begins_rule = line[0].isupper() and not line.split()[0].isupper() and DIRECTIVE.match(line)
        if not pieces or _BULLET.match(line) or (begins_rule and not open_ended):
            pieces.append([])
        pieces[-1].append(_BULLET.sub("", line) or line)
    return [" ".join(piece) for piece in pieces]


def _sentences(text: str) -> Iterator[str]:
    start = 0
    for end in _SENTENCE_END.finditer(text):
        if end[1]:
            yield text[start : end.end()].strip()
            start = end.end()
    if rest := text[start:].strip():
        yield rest


def _quoted(code: str) -> str:
    """Its commands as a list, unless a comment tells some from the others."""
    if _QUALIFYING_COMMENT.search(code[:_LONGEST_CONTEXT]):
        return ""
    lines = (line.partition(" #")[0].strip().removeprefix("$ ") for line in code.splitlines())
    commands = [f"`{line.replace('`', '')}`" for line in lines if line and not line.startswith("#")]
    return " " + " and ".join(commands) if 0 < len(commands) <= _LONGEST_QUOTED_FENCE else ""
