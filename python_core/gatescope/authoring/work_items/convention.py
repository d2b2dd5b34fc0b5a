"""The model's `work_items` section, and the plan files that it describes."""

import re
from collections import Counter
from pathlib import Path, PurePosixPath
from typing import Literal

from pydantic import Field, ValidationError

from gatescope.authoring.markdown import Outline, front_matter
from gatescope.authoring.repo import Repo, read_text
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.authoring import WorkItemFaults
from gatescope.base.phrases.rules import Models
from gatescope.base.validation import Model, explain
from gatescope.sessions.rules.params import Globs
from gatescope.sessions.workspace.model import Entry, WorkspaceModel

Stage = Literal["created", "accepted", "closed", "pinned"]

MOST_ITEMS = 2_000
USUAL_STATUSES: dict[str, Stage] = {
    **dict.fromkeys(("proposed", "draft", "open"), "created"),
    **dict.fromkeys(("approved", "accepted"), "accepted"),
    **dict.fromkeys(("rejected", "superseded", "done", "closed"), "closed"),
    **dict.fromkeys(("living", "permanent"), "pinned"),
}


class Convention(Entry):
    """Where a repo keeps its plans, and how they state their status."""

    glob: str = Field(min_length=1)
    root: str = "."
    noun: str = "Plan"
    status_field: str = "status"
    status_map: dict[str, Stage] = {}
    accepted_values: list[str] = []
    exclude: Globs = Globs()

    def stage(self, status: str) -> Stage | None:
        """What a status such as `approved` means. None if it is not known."""
        if status.lower() in map(str.lower, self.accepted_values):
            return "accepted"
        stages = USUAL_STATUSES | {name.lower(): stage for name, stage in self.status_map.items()}
        return stages.get(status.lower())

    def status_in(self, text: str) -> str:
        """The status that a text states, in front matter or as a line such as `**Status:** draft`."""
        label = rf"^\W{{0,4}}{re.escape(self.status_field)}\W{{0,3}}:\W{{0,4}}"
        stated = re.search(label + r"([\w-]+(?: \w[\w-]*){0,3})", text, re.I | re.M)
        words = stated[1].split() if stated else []
        # A status that is known may be followed by a remark, as in "approved by Ann".
        beginnings = (" ".join(words[:count]) for count in range(len(words), 0, -1))
        return next(filter(self.stage, beginnings), " ".join(words))


class Curated(Entry):
    """A summary that the model gives for an item, in place of the plan's first paragraph."""

    id: str
    summary: str = ""


class Override(Entry):
    """A person's word on which item a session belongs to. Without an item, it belongs to none."""

    session: str = Field(min_length=1)
    item: str | None = None


class WorkItemsSection(Entry):
    """A workspace model's `work_items`."""

    convention: Convention | None = None
    items: list[Curated] = []
    overrides: list[Override] = []


class PlanFile(Model):
    """A plan, as its file describes it."""

    id: str
    path: str
    """From the repo's root."""
    title: str
    summary: str
    project: str
    status: str
    stage: Stage | None
    created: str
    excluded: bool


def section_of(model: WorkspaceModel) -> WorkItemsSection:
    """The model's `work_items`, validated. Raises a Problem that names the field at fault."""
    try:
        return WorkItemsSection.model_validate(model.work_items or {})
    except ValidationError as error:
        raise Problem(Models.ENTRY_INVALID(place="work_items", detail=explain(error))) from None


def plan_files(
    repo: Repo, convention: Convention, curated: list[Curated]
) -> tuple[list[PlanFile], list[Message]]:
    """The plans that the convention finds, and why any were skipped."""
    base = repo.root / convention.root
    try:
        paths = sorted(path for path in base.glob(convention.glob) if path.is_file() and repo.holds(path))
    except (ValueError, NotImplementedError):
        raise Problem(Models.NOT_A_GLOB(text=convention.glob)) from None
    skipped = [WorkItemFaults.TOO_MANY_ITEMS(limit=MOST_ITEMS)] * (len(paths) > MOST_ITEMS)
    numbered = Counter(map(_numbered, paths))
    named = Counter(f"{path.parent.name}/{path.stem}" for path in paths)
    summaries, plans = {item.id: item.summary for item in curated}, []
    for path in paths[:MOST_ITEMS]:
        place, name = (
            path.resolve().relative_to(repo.root.resolve()).as_posix(),
            f"{path.parent.name}/{path.stem}",
        )
        item = _numbered(path) if numbered[_numbered(path)] == 1 else name if named[name] == 1 else place
        try:
            plans.append(_plan(printable(item), place, read_text(path), convention, summaries.get(item, "")))
        except Problem as problem:
            skipped.append(problem.message)
    return plans, skipped


def _numbered(path: Path) -> str:
    """`shop/012-cart.md` is `shop/012`."""
    number = re.match(r"\d+(?![\d-]*-\d)", path.stem)
    return f"{path.parent.name}/{number[0] if number else path.stem}"


def _plan(item: str, place: str, text: str, convention: Convention, summary: str) -> PlanFile:
    fields, body = front_matter(text)
    outline, status = Outline(body[:4000]), convention.status_in(text[:2000])
    prose = (each.paragraph for each in outline.statements if not convention.status_in(each.text))
    return PlanFile(
        id=item,
        path=printable(place, 4096),
        title=printable(fields.get("title") or outline.title or PurePosixPath(place).stem),
        summary=printable(summary or next(prose, ""), 240),
        project=printable(fields.get("project") or PurePosixPath(place).parent.name),
        status=printable(status),
        stage=convention.stage(status),
        created=printable(fields.get("created", "")),
        excluded=convention.exclude.match(place),
    )
