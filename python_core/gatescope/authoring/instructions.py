"""Finds a repo's instruction files and their clauses."""

import os
import re
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from gatescope.authoring.markdown import CODE, DIRECTIVE, Instruction, Outline, front_matter
from gatescope.authoring.repo import MOST_FOLDERS, Repo, read_text
from gatescope.base.cancellation import checkpoint
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.authoring import InstructionFiles
from gatescope.base.phrases.files import Files
from gatescope.base.validation import Model

MOST_FILES = 200
MOST_CLAUSES = 5_000
LONGEST_CLAUSE = 1_000
_INSTRUCTIONS = re.compile(r"(^|/)(agents|claude)(\.local|\.override)?\.md$", re.IGNORECASE)
_PROSE = (".md", ".markdown", ".mdc", ".mdx", ".txt")


class Clause(Model):
    """One sentence or table row of an instruction file, which a rule can cite."""

    text: str
    file: str
    line: int
    """Where its paragraph or row begins."""
    source: str
    """The file and the nearest heading."""
    canon: str
    """What a rule gives as its `canon` to cite this clause."""
    scoped: bool
    """Its file applies to only part of the repo."""
    directive: bool
    """It is worded as an order, not as a description."""
    paragraph: str = Field(exclude=True)
    above: tuple[str, ...] = Field(exclude=True)

    @property
    def heading(self) -> str:
        return self.source[len(self.file) + 1 :]


class Instructions(Model):
    """A repo's instruction files with their clauses, and why any were skipped."""

    files: list[str]
    clauses: list[Clause]
    skipped: list[Message]
    commands: list[str] = Field([], exclude=True)
    """The lines of the shell blocks in files that apply to the whole repo."""


def wording(text: str) -> str:
    """A clause without what may change while it still says the same."""
    return " ".join(re.sub(r"[`*]", "", printable(text, 10 * LONGEST_CLAUSE)).casefold().split()).strip(
        " .。!"
    )


def read_instructions(repo: Repo) -> Instructions:
    """Read AGENTS.md, CLAUDE.md, CONTRIBUTING.md and their like, and the files that they import."""
    files: list[str] = []
    clauses: list[Clause] = []
    skipped: list[Message] = []
    commands: list[str] = []
    ahead, seen = deque(_entry_points(repo)), set[str]()
    while ahead:
        checkpoint()
        path, scoped = ahead.popleft()
        if (real := os.path.realpath(path)) in seen:
            continue
        seen.add(real)
        if len(files) == MOST_FILES or len(clauses) > MOST_CLAUSES:
            break
        try:
            fields, text = front_matter(_text(repo, path))
        except Problem as problem:
            skipped.append(problem.message)
            continue
        outline, name = Outline(text), printable(path.relative_to(repo.root).as_posix())
        scoped = scoped or "paths" in fields
        files.append(name)
        commands += [] if scoped else outline.commands
        clauses += [_clause(statement, name, scoped) for statement in outline.statements[: MOST_CLAUSES + 1]]
        ahead.extendleft((imported, scoped) for imported in reversed(_imported(path, outline.imports)))
    if len(files) == MOST_FILES or len(clauses) > MOST_CLAUSES:
        skipped.append(InstructionFiles.TOO_MANY_CLAUSES(files=MOST_FILES, clauses=MOST_CLAUSES))
    if repo.cut_short:
        skipped.append(InstructionFiles.TOO_MANY_FOLDERS(limit=MOST_FOLDERS))
    return Instructions(files=files, clauses=clauses[:MOST_CLAUSES], skipped=skipped, commands=commands)


def required_instructions(repo: Repo) -> Instructions:
    """Like `read_instructions`, but a repo without any raises a Problem that says why."""
    instructions = read_instructions(repo)
    if not instructions.files:
        raise Problem(next(iter(instructions.skipped), InstructionFiles.NO_INSTRUCTIONS(path=repo.root)))
    return instructions


def is_project(repo: Repo) -> bool:
    """Whether the folder is one project, and not merely a folder that holds several."""
    return (repo.root / ".git").exists() or any("/" not in file for file in read_instructions(repo).files)


def _entry_points(repo: Repo) -> Iterator[tuple[Path, bool]]:
    named = [name for name in repo.files if _INSTRUCTIONS.search(name)]
    yield from ((repo.root / name, False) for name in named if "/" not in name)
    claude = repo.root / ".claude"
    yield from ((path, False) for path in (*claude.glob("CLAUDE.md"), *sorted(claude.glob("rules/**/*.md"))))
    for folder in (repo.root, repo.root / ".github", repo.root / "docs"):  # where GitHub looks for it
        yield from ((path, False) for path in folder.glob("*") if path.name.lower() == "contributing.md")
    yield from ((repo.root / name, True) for name in named if "/" in name)


def _imported(importer: Path, names: list[str]) -> list[Path]:
    """Only prose: `@types/node` is no import, and `@.env` holds no instructions."""
    paths = (Path(os.path.normpath(importer.parent / os.path.expanduser(name))) for name in names)  # noqa: PTH111
    return [
        path
        for path in paths
        if path.suffix.lower() in _PROSE or (path.name.upper() == "README" and path.is_file())
    ]


def _text(repo: Repo, path: Path) -> str:
    if not (repo.holds(path) and path.is_relative_to(repo.root)):
        raise Problem(InstructionFiles.OUTSIDE_REPO(path=path))
    try:
        return read_text(path)
    except Problem as problem:
        if problem.message.code == Files.FILE_EMPTY.name:
            return ""
        raise


def _clause(statement: Instruction, file: str, scoped: bool) -> Clause:
    text = printable(statement.text, LONGEST_CLAUSE)
    return Clause(
        text=text,
        file=file,
        line=statement.line,
        source=f"{file}:{printable(statement.heading, 200)}".removesuffix(":"),
        canon=f"{file}: {text}",
        scoped=scoped,
        directive=bool(DIRECTIVE.search(CODE.sub("code", text))),
        paragraph=statement.paragraph,
        above=statement.above,
    )
