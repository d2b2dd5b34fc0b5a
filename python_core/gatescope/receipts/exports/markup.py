"""Markdown in which a user's text stays text."""

import re
from collections.abc import Iterable, Iterator, Sequence

from gatescope.base.messages import Language, Message, printable

_SPECIAL = re.compile(r"[\\`*\[\]<>|~&$]|(?<![^\W_])_|_(?![^\W_])|^[#+-]|:(?=//)|(?<=www)\.")


def escaped(text: str) -> str:
    """So that it cannot become a link, a tag, a mention or a cell."""
    return _SPECIAL.sub(r"\\\g<0>", text).replace("@", "@\u200b")


class Markup:
    """Writes in one language. `words` is for Gatescope's own Markdown, and `text` for anything else."""

    def __init__(self, language: Language) -> None:
        self._language = language

    def words(self, message: Message) -> str:
        return message.text(self._language)

    def text(self, value: object) -> str:
        """Any value as one line of escaped Markdown."""
        return escaped(printable(self.plain(value), 2000))

    def plain(self, value: object) -> str:
        """Any value as text in this language, not yet escaped."""
        return self.words(value) if isinstance(value, Message) else "" if value is None else str(value)

    def table(self, heading: Message, rows: Iterable[Sequence[object]]) -> Iterator[str]:
        """Yields one block, or none if there are no rows. A bar separates the heading's cells."""
        if lines := ["| " + " | ".join(map(self.text, row)) + " |" for row in rows]:
            header = self.words(heading)
            yield "\n".join([f"| {header} |", "|---" * (header.count("|") + 1) + "|", *lines])
