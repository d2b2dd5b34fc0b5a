"""Numbers, times and text as a page shows them, in one language."""

import re
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from gatescope.base.messages import Language, Message, Phrases
from gatescope.sessions.queries.projects import home_of
from gatescope.sessions.queries.search import any_of
from gatescope.surfaces.viewer.phrases.common import CommonWords, Units

NOTHING = "–"
_MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"]
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]|\r(?=\n)")
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_CODE_SPAN = re.compile("`([^`\n]+)`")


def number(value: float | None) -> str:
    """Four significant digits, or from 1,000 on the whole number."""
    if value is None:
        return NOTHING
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e15 else f"{value:.4g}"


def compact(value: float | None) -> str:
    """Three significant digits with a suffix, such as `1.25M`."""
    if value is None:
        return NOTHING
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size * 0.9995:
            return f"{value / size:.3g}{suffix}"
    return f"{value:.3g}"


def percent(share: float | None) -> str:
    """Only all is 100%, and only none is 0%."""
    if share is None:
        return NOTHING
    return f"{share:.0%}" if share in (0, 1) or 0.005 < share < 0.995 else "<1%" if share < 0.5 else ">99%"


def dollars(cost: float) -> str:
    return "<$0.01" if 0 < cost < 0.005 else f"${cost:,.2f}" if cost < 1000 else f"${cost:,.0f}"


def beside(value: float | None, other: float | None) -> str:
    """With enough digits to tell it from the number that it is compared with."""
    return str(value) if value != other and number(value) == number(other) else number(value)


def tilde(text: str) -> str:
    """Paths in the home folder, without the user's name."""
    home = str(Path.home())
    return re.sub(rf"(?<![\w/]){re.escape(home)}(?![\w.-])", "~", text) if len(home) > 1 else text


def basename(path: str) -> str:
    """The last part of a path, whichever system wrote it."""
    return re.split(r"[\\/]", path.rstrip("\\/"))[-1]


def project_name(folder: str) -> str:
    """A work tree goes by its repository's name."""
    return basename(home_of(folder))


FILTERS = (number, compact, percent, beside, tilde, basename, project_name)


@dataclass(frozen=True)
class Formatter:
    """The template filters whose output depends on the language."""

    language: Language

    def text(self, value: object) -> object:
        """Every value passes through here on its way into a page. What could reorder or hide text is replaced."""
        if type(value) is not str:
            if isinstance(value, Phrases):
                return value.templates[self.language == "zh"]
            if not isinstance(value, Message):
                return NOTHING if value is None else value
            value = value.text(self.language)
        return value if value.isprintable() else _UNSAFE.sub("\ufffd", _TERMINAL_CODES.sub("", value))

    def code(self, value: object) -> Markup:
        """Our own sentences mark commands with backticks."""
        return Markup(_CODE_SPAN.sub(r"<code>\1</code>", str(escape(self.text(value)))))

    def marked(self, text: str, words: list[str]) -> Markup:
        """With the words that were searched for marked."""
        parts = any_of(words).split(str(self.text(text)))
        mark = Markup("<mark>{}</mark>").format
        return Markup().join(mark(part) if at % 2 else part for at, part in enumerate(parts))

    def of(self, count: int, phrase: Phrases) -> str:
        """A phrase with its count `n` filled in."""
        return str(self.text(phrase(n=number(count))))

    def cost(self, spent: Any) -> object:
        """A spend in dollars, marked as a lower bound if some requests have no price."""
        if spent.cost is None:
            return self.text(CommonWords.UNPRICED) if spent.tokens.total else NOTHING
        floor = "≥ " if getattr(spent, "unpriced_requests", 0) else ""
        return floor + dollars(spent.cost) if spent.cost >= 0.005 or not floor else "> $0"

    def day(self, day: date | str, unit: str = "day") -> str:
        """A date, or the month or year that it begins. A day of this year goes without the year."""
        day = date.fromisoformat(day) if isinstance(day, str) else day
        if unit == "year":
            return str(day.year)
        year = str(day.year) if unit == "month" or day.year != date.today().year else ""
        if self.language == "zh":
            return f"{year and year + '年'}{day.month}月" + f"{day.day}日" * (unit != "month")
        return f"{day.day if unit != 'month' else ''} {_MONTHS[day.month - 1]} {year}".strip()

    def duration(self, seconds: float) -> Message:
        for length, unit in ((86_400, Units.DAYS), (3600, Units.HOURS)):
            if seconds >= 2 * length:
                return unit(n=round(seconds / length))
        return Units.MINUTES(n=round(seconds / 60))

    def when(self, moment: datetime | str | None) -> str:
        """A moment in local time, to the minute."""
        if not moment:
            return NOTHING
        local = (datetime.fromisoformat(moment) if isinstance(moment, str) else moment).astimezone()
        return f"{self.day(local.date())} {local:%H:%M}"
