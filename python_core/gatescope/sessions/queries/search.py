"""Finds sessions by their titles, prompts, replies, commands and paths.

It scans for substrings. An index of words would miss Chinese and parts of paths, and one of trigrams would miss
the words of two characters that most of Chinese is made of.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from gatescope.base.messages import Problem, printable
from gatescope.base.phrases.reports import Reports
from gatescope.base.validation import Model
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.store.database import Database
from gatescope.sessions.store.passages import PassageKind, folded

MOST_CHARACTERS, MOST_WORDS = 1000, 50
_WORD = re.compile(r'["“]([^"“”]+)["”](?!\S)|(\S+)')
_MATCHES_A_SESSION = 3
_BEFORE, _LENGTH = 40, 200
_SHORTEST_ID = 6


class SearchHit(Model):
    """A part of a prompt, reply, command or path that holds some of the words."""

    turn: int
    seq: int
    kind: PassageKind
    text: str


class TextSearch:
    """A session matches if it holds every word somewhere. Words in double quotes must stand together."""

    def __init__(self, text: str) -> None:
        self._whole = folded(printable(text, MOST_CHARACTERS))
        words = (folded(quoted or bare) for quoted, bare in _WORD.findall(self._whole))
        self.words = list(dict.fromkeys(filter(None, words)))
        if len(text) > MOST_CHARACTERS or len(self.words) > MOST_WORDS:
            raise Problem(Reports.SEARCH_TOO_LONG(characters=MOST_CHARACTERS, words=MOST_WORDS))
        self._values = {f"word{at}": word for at, word in enumerate(self.words)} | {"whole": self._whole}
        self._hits = [f"(instr(folded, :word{at}) > 0)" for at in range(len(self.words))]
        self._score = " + ".join([*self._hits, "(instr(folded, :whole) > 0)"])

    def narrowed(self, db: Database, selection: Selection) -> Selection:
        """To the sessions that match: first those with the text as typed, then with the most words in one place."""
        if not self.words:
            return selection
        ours = f"SELECT key FROM sessions s WHERE {selection.where()}"
        rows = db.execute(
            f"""SELECT session, max({self._score}) FROM passages WHERE session IN ({ours})
                GROUP BY session HAVING {" AND ".join(f"max{hit}" for hit in self._hits)}""",
            selection.values | self._values,
        )
        scores = dict(map(tuple, rows))
        if len(self._whole) >= _SHORTEST_ID:
            named = db.execute(f"{ours} AND instr(lower(s.id), :whole)", selection.values | self._values)
            scores |= {key: MOST_WORDS + 2 for (key,) in named}
        return replace(selection, scores=scores)

    def matches(self, db: Database, session: int) -> list[SearchHit]:
        """The passages with the text as typed, or else one for each word that is not shown yet."""
        if not self.words:
            return []
        phrase = self._whole if self.words[1:] else self.words[0]
        hits = self._hits_of(db, session, phrase, _MATCHES_A_SESSION)
        for word in sorted(self.words, key=len, reverse=True):  # the longer, the rarer
            if len(hits) < _MATCHES_A_SESSION and not any(word in folded(hit.text) for hit in hits):
                hits += [hit for hit in self._hits_of(db, session, word, 1) if hit not in hits]
        return hits

    def _hits_of(self, db: Database, session: int, word: str, limit: int) -> list[SearchHit]:
        rows = db.execute(
            f"""SELECT turn, min(seq) seq, kind, text FROM passages
                WHERE session = :session AND kind != 'title' AND instr(folded, :word) GROUP BY text
                ORDER BY {self._score} DESC, seq LIMIT {limit}""",
            self._values | {"session": session, "word": word},
        )
        return [SearchHit(**dict(row) | {"text": _excerpt(row["text"], word)}) for row in rows]


def _excerpt(text: str, word: str) -> str:
    line = " ".join(text.split())
    found = any_of([word]).search(line)
    at = found.start() if found else folded(line).find(word)  # as near as folding `ß` to `ss` allows
    start = at - _BEFORE if at > 2 * _BEFORE else 0
    return printable("…" * bool(start) + line[start:], _LENGTH)


def any_of(words: Iterable[str]) -> re.Pattern[str]:
    """Finds the words in text as it is shown."""
    return re.compile(f"({'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})", re.IGNORECASE)
