"""Pages as HTML."""

from pathlib import Path
from types import CodeType
from typing import Any
from urllib.parse import quote, urlencode

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket

from gatescope import __version__
from gatescope.base.messages import Language
from gatescope.sessions.queries.claims import claim_state
from gatescope.sessions.queries.health import last_weeks
from gatescope.surfaces.viewer import formatting
from gatescope.surfaces.viewer.drawing import charts, plots, trend, wiring
from gatescope.surfaces.viewer.phrases import PHRASES

STATIC = Path(__file__).with_name("static")
STYLES = (
    "base.css",
    "layout.css",
    "lists.css",
    "forms.css",
    "verdicts.css",
    "charts.css",
    "replay.css",
    "circuit.css",
)


class _Compiled(BytecodeCache):
    """A template compiles to the same code in every language, so once is enough."""

    _codes: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._codes.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._codes[bucket.key] = bucket.code


class Renderer:
    """The templates, with their filters and phrases in one language."""

    def __init__(self, language: Language, base: str | None) -> None:
        """Without a `base` the page stands alone, and can link only within itself."""
        self._base, words = base, formatting.Formatter(language)
        self._environment = environment = Environment(
            loader=FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=StrictUndefined,
            finalize=words.text,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_Compiled(),
        )
        worded = (
            words.text,
            words.code,
            words.marked,
            words.of,
            words.cost,
            words.day,
            words.duration,
            words.when,
        )
        environment.filters |= {each.__name__: each for each in (*formatting.FILTERS, *worded)}
        environment.globals |= {kind.__name__: kind for kind in PHRASES} | {
            "language": language,
            "version": __version__,
            "styles": STYLES,
            "alone": base is None,
            "link": self._link,
            "charts": charts.Charts(words),
            "claim_state": claim_state,
            "last_weeks": last_weeks,
            "plots": plots,
            "trend": trend,
            "wiring": wiring,
        }

    def render(self, template: str, **values: Any) -> str:
        return self._environment.get_template(f"{template}.html").render(values)

    def compile_all(self) -> None:
        """Compile every template now, so that no page waits for it."""
        for name in self._environment.list_templates():
            self._environment.get_template(name)

    def _link(self, view: str | None, subject: str = "", /, at: str = "", **query: object) -> str:
        """`view` is None for the same page with another query."""
        fragment = f"#{at}" if at else ""
        if self._base is None:
            return fragment or "#"
        search = urlencode({name: value for name, value in query.items() if value}, errors="replace")
        if view is None:
            return f"?{search}{fragment}"
        path = f"{view}/{quote(subject, safe='', errors='replace')}" if subject else view
        return f"{self._base}{path}{'?' * bool(search)}{search}{fragment}"
