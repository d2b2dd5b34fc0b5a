"""Reads the pages of the manual, so that tests can run what they show."""

import re
from itertools import pairwise
from typing import NamedTuple

from markdown_it import MarkdownIt

from support.toolchain import CHECKOUT


class Block(NamedTuple):
    language: str
    headings: tuple[str, ...]
    """Those that it stands under, outermost first."""
    above: str
    """The text before it."""
    text: str

    @property
    def path(self) -> str:
        """The file that it is meant for: the last code span of the text before it."""
        return "".join(re.findall("`(.+?)`", self.above)[-1:])


def blocks(page: str, language: str, *sections: str) -> list[Block]:
    """A page's fenced blocks in a language, all of them or those under the given headings."""
    tokens = MarkdownIt().parse((CHECKOUT / "docs" / page).read_text(encoding="utf-8"))
    found, headings, above = [], (), ""
    for before, token in pairwise(tokens):
        if before.type == "heading_open":
            headings = (*headings[: int(before.tag[1]) - 1], token.content)
        if token.type == "inline":
            above = token.content
        elif token.type == "fence" and re.fullmatch(language, token.info):
            found.append(Block(token.info, headings, above, token.content))
    return [block for block in found if not sections or set(sections) & set(block.headings)]
