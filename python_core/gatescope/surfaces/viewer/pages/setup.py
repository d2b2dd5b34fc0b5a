"""A repo's setup and its work items."""

import os
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

from gatescope.authoring.agent_page import PAGE_NAME
from gatescope.authoring.guide import archetype_guides
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.repo import Repo
from gatescope.authoring.setup import Setup, setup_of
from gatescope.authoring.work_items.board import Board, board
from gatescope.base.messages import Message, Problem
from gatescope.base.validation import Model
from gatescope.sessions.queries.sessions import titles
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.model import Role
from gatescope.sessions.workspace.source import named_model
from gatescope.surfaces.viewer.pages.common import Choices, PageRequest, Query, Site, snapshot


def model_for(ask: PageRequest) -> ModelFile:
    """That of the project which was asked for, or else of the folder where the viewer was started."""
    folder = os.path.expanduser(ask.query.project or ask.site.root)  # noqa: PTH111  never raises
    return ModelFile.of(Repo.around(Path(folder)), named_model(ask.site.model))


def at_a_project(site: Site) -> Site:
    """A viewer that is started in the home folder edits the busiest project, if there is one on this machine."""
    if not Repo.around(site.root).is_too_wide:
        return site
    with snapshot() as db:
        folders = (Path(folder) for folder in _projects(db))
        return replace(
            site, root=next((each for each in folders if not Repo.around(each).is_too_wide), site.root)
        )


def applied(ask: PageRequest, section: str) -> str:
    """Judge the sessions by the model as it now is, and give the address to go on to."""
    ask.site.bring_up_to_date()
    project = {"project": ask.query.project} if ask.query.project else {}
    return f"setup?{urlencode(project | {'saved': section})}#{section}"


def has_work_items(site: Site) -> bool:
    """Whether the navigation should offer the board."""
    try:
        return bool(model_for(PageRequest(site, Query())).book.model.work_items)
    except Problem:
        return False  # Setup says why


class RuleRow(Model):
    """A rule in the model's list, with its faults."""

    id: str
    title: Message
    archetype: str
    severity: str
    enabled: bool
    problems: list[Message]


class RefusedRole(Model):
    """What was typed into a role's form, and why it was not saved."""

    typed: dict[str, str]
    is_new: bool
    fault: Message
    clashes: list[tuple[str, str]]


class SetupPage(Model):
    """A repo's setup, with the rules and roles that can be edited."""

    setup: Setup
    rules: list[RuleRow]
    roles: list[Role]
    archetypes: dict[str, str]
    """Each name, as the choice of a new rule's kind shows it."""
    is_project: bool
    has_work_items: bool
    hand_over: str | None
    """The page for an agent that `gatescope setup` wrote."""
    projects: list[str]
    """The stored sessions' folders that are on this machine."""
    refused: RefusedRole | None = None


def setup(ask: PageRequest) -> SetupPage:
    model = model_for(ask)
    rules = [
        RuleRow(archetype=rule.archetype_name, **{k: v for k, v in vars(rule).items() if k in _SHOWN})
        for rule in model.book.rules
    ]
    with snapshot() as db:
        return SetupPage(
            setup=setup_of(db, model),
            rules=rules,
            roles=model.book.model.roles,
            archetypes={guide.name: f"{guide.name}: {guide.description}" for guide in archetype_guides()},
            is_project=model.exists or not model.repo.is_too_wide,
            has_work_items=bool(model.book.model.work_items),
            hand_over=str(page) if (page := model.folder / PAGE_NAME).is_file() else None,
            projects=_projects(db),
        )


_SHOWN = RuleRow.model_fields.keys() - {"archetype"}


def _projects(db: Database) -> list[str]:
    return [folder for folder in Choices.of(db).projects if os.path.isdir(folder)]  # noqa: PTH112  never raises


class WorkPage(Model):
    """The board, with the names that go with its ids."""

    board: Board
    gates: dict[str, str]
    """Their labels."""
    sessions: dict[str, str]


def work_items(ask: PageRequest) -> WorkPage:
    with snapshot() as db:
        found = board(db, model := model_for(ask))
        return WorkPage(
            board=found,
            gates={gate.id: gate.label or gate.id for gate in model.book.model.gates},
            sessions=titles(db, (link.session for i in found.items for link in i.links)),
        )
