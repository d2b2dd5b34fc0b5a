"""What `gatescope` does before it opens the viewer."""

from collections.abc import Iterator
from functools import reduce
from pathlib import Path

from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.repo import Repo
from gatescope.base.messages import Message
from gatescope.base.phrases.viewing import FirstRun
from gatescope.base.validation import Model
from gatescope.plugin_host.registry import installed
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.discovery import LogFiles, folders_of
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.authoring.setup import SetupArguments, setup
from gatescope.tools.doctor import Diagnosis, DoctorArguments, doctor
from gatescope.tools.logs.ingest import IngestArguments, Ingested, ingest
from gatescope.tools.tool import Caller, ToolResult, tool


def plan(cwd: Path, model: Path | None) -> Iterator[Message]:
    """Where logs are looked for, and by which rules they will be judged."""
    applied = ModelFile.of(Repo.around(cwd), named_model(model))
    yield FirstRun.LOOKING()
    for reader in installed().all(LogReader):
        for folder in folders_of(reader):
            (survey := LogFiles()).add([folder], reader)
            count = len(survey.files)
            yield (FirstRun.FOUND if count else FirstRun.ABSENT)(folder=folder, count=count)
    running = [rule for rule in applied.book.rules if rule.enabled]
    yield FirstRun.RULES(model=applied.source.name)
    for severity, phrase in (("fail", FirstRun.BLOCKING), ("warn", FirstRun.WARNING)):
        if titles := [rule.title for rule in running if rule.severity == severity]:
            yield phrase(rules=reduce(lambda first, rest: FirstRun.AND(first=first, rest=rest), titles))


class FirstLook(ToolResult):
    ingested: Ingested
    doctor: Diagnosis
    model: str | None
    page: str | None
    """Both are null unless a model was seeded."""

    @property
    def exit_code(self) -> int:
        return self.doctor.exit_code or self.ingested.exit_code

    def lines(self) -> Iterator[Message | str]:
        yield from self.ingested.lines() if self.ingested.sessions else self.ingested.problems
        if not self.doctor.ready:
            yield from self.doctor.lines()
        yield from (
            [FirstRun.NO_LOGS()] if not self.ingested.sessions else [FirstRun.HEALTHY()] * self.doctor.ready
        )
        if self.model:
            yield from (FirstRun.SEEDED(model=self.model), FirstRun.HAND_OVER(page=self.page))


class FirstLookArguments(Model):
    seed: bool = True


@tool(group="system", read_only=False)
def first_look(arguments: FirstLookArguments, caller: Caller) -> FirstLook:
    """Read and judge the logs, run the doctor, and seed a model if this is a project that has none."""
    ingested, repo = ingest.run(IngestArguments(), caller), Repo.around(caller.cwd)
    seeded = None
    if (
        arguments.seed
        and ingested.sessions
        and _is_project(repo)
        and not ModelFile.of(repo, named_model(caller.model)).exists
    ):
        seeded = setup.run(SetupArguments(), caller)
    return FirstLook(
        ingested=ingested,
        doctor=doctor.run(DoctorArguments(), caller),
        model=seeded.model.path if seeded else None,
        page=seeded.page if seeded else None,
    )


def _is_project(repo: Repo) -> bool:
    """A model for a folder that merely holds projects would claim all their sessions."""
    if repo.is_too_wide:
        return False
    return (repo.root / ".git").exists() or any("/" not in file for file in read_instructions(repo).files)
