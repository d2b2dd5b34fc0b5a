"""The page that a person hands to their agent, so that it can finish the setup."""

import re
from collections.abc import Iterator
from pathlib import Path

from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.repo import shown_path
from gatescope.authoring.setup import Setup
from gatescope.base.messages import Language, Message, as_text
from gatescope.base.phrases.authoring import InstructionFiles, Page

PAGE_NAME = "GATESCOPE-SETUP.md"
_MOST_CLAUSES_SHOWN = 30


def write_page(model: ModelFile, setup: Setup, language: Language) -> Path:
    """Write the page beside the model, and return its path."""
    text = as_text(_lines(model, setup), language)
    return model.write_beside(PAGE_NAME, text.replace(f"{Path.home()}/", "~/") + "\n")


def _lines(model: ModelFile, setup: Setup) -> Iterator[Message | str]:
    covered = setup.coverage
    yield from (Page.TITLE(id=_code(setup.workspace_id)), "", Page.REWRITTEN(), "", Page.FOUND(), "")
    yield Page.REPO(path=_code(shown_path(model.repo.root)))
    yield Page.MODEL(path=_code(shown_path(Path(model.source.path))))
    yield Page.FILES(files=", ".join(map(_code, setup.files)) or "-")
    counts = {name: getattr(covered, name) for name in ("checked", "unmeasurable", "uncovered")}
    yield Page.ITEM(text=InstructionFiles.COVERAGE(**counts))
    if todo := [step.fix for step in setup.readiness.steps if step.fix]:
        yield from ("", Page.TODO(), "")
        yield from (Page.ITEM(text=fix) for fix in todo)
    if clauses := covered.open:
        yield from ("", Page.UNCOVERED(), "")
        yield from (f"- {_code(f'{c.file}:{c.line}')} {_code(c.text)}" for c in clauses[:_MOST_CLAUSES_SHOWN])
        if len(clauses) > _MOST_CLAUSES_SHOWN:
            yield Page.ITEM(text=InstructionFiles.MORE_CLAUSES(count=len(clauses) - _MOST_CLAUSES_SHOWN))
    yield from ("", Page.FOR_THE_AGENT(), "")
    yield Page.BRIEF(id=_code(setup.workspace_id)) if setup.editable else Page.BRIEF_FOR_A_FILE()


def _code(text: str) -> str:
    """A user's text as a code span, so that none of it is taken for a link or a tag."""
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
