"""One session as a single file that needs nothing else."""

import base64
import hashlib
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from markupsafe import Markup

from gatescope.base.folders import writable_state, write_atomically
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.files import Files
from gatescope.base.phrases.viewing import Serving
from gatescope.base.redaction import MASK, masked, rewritten
from gatescope.base.validation import Model
from gatescope.sessions.ingest.current import Need
from gatescope.sessions.queries.selection import find_session
from gatescope.surfaces.viewer.formatting import tilde
from gatescope.surfaces.viewer.pages.circuit import circuit_of
from gatescope.surfaces.viewer.pages.replay import replay_of
from gatescope.surfaces.viewer.pages.tokens import tokens_of
from gatescope.surfaces.viewer.rendering import STATIC, STYLES, Renderer
from gatescope.tools.logs.common import report_name, store_for
from gatescope.tools.tool import Caller, PathText, ToolResult, tool

_OUR_MARK = b'<meta name="generator" content="Gatescope'


class HtmlArguments(Model):
    session_id: str
    out: PathText | None = None


class Written(ToolResult):
    """The report's file, and how many secrets were masked in it."""

    path: str
    masked: int

    def lines(self) -> Iterator[Message | str]:
        yield Serving.WRITTEN(path=self.path, count=self.masked)


@tool(group="sessions", read_only=False)
def html_report(arguments: HtmlArguments, caller: Caller) -> Written:
    """Write a session's replay, circuit and tokens as one HTML file, with secrets masked."""
    with store_for(caller, Need(arguments.session_id, totals=True), priced=True) as db:
        row = find_session(db, arguments.session_id)
        tokens = tokens_of(db, row)
        replay = replay_of(db, row, tokens.turns, range(len(tokens.turns)))
        circuit = circuit_of(db, row, tokens.turns, None)
    pages = rewritten(
        masked({"page": replay, "circuit": circuit, "tokens": tokens}), lambda text, _: tilde(text)
    )
    css = "".join((STATIC / name).read_text(encoding="utf-8") for name in STYLES)
    text = Renderer(caller.language, None).render(
        "report",
        **pages,
        css=Markup(css),
        css_hash=base64.b64encode(hashlib.sha256(css.encode()).digest()).decode(),
        made=datetime.now(UTC),
    )
    path = _target(caller, arguments.out, report_name(row["id"]))
    write_atomically(path, text.encode())
    return Written(path=str(path), masked=text.count(MASK))


def _target(caller: Caller, out: str | None, name: str) -> Path:
    """Only a path that a person named lies outside the state folder, and only an earlier report is replaced."""
    if out is None:
        return writable_state("reports") / name
    path = caller.resolve(out)
    path = path / name if path.is_dir() else path
    if not path.parent.is_dir():
        raise Problem(Files.FILE_NOT_FOUND(path=path.parent))
    if path.exists() and not (path.is_file() and _OUR_MARK in path.read_bytes()[:1024]):
        raise Problem(Serving.NOT_A_REPORT(path=path))
    return path
