"""What `gatescope` does before it opens the viewer."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice
from pathlib import Path

from gatescope.authoring.instructions import is_project
from gatescope.authoring.model_file import ModelFile
from gatescope.authoring.repo import Repo
from gatescope.base.messages import Message
from gatescope.base.phrases.viewing import FirstRun
from gatescope.base.validation import Model
from gatescope.plugin_host.registry import installed
from gatescope.sessions.logs.contracts import LogReader
from gatescope.sessions.logs.discovery import LogFiles, folders_of
from gatescope.sessions.queries.claims import Claims
from gatescope.sessions.queries.health import rule_health
from gatescope.sessions.queries.selection import Selection
from gatescope.sessions.queries.sessions import sources
from gatescope.sessions.queries.usage import total_spend
from gatescope.sessions.queries.verdicts import rulebooks
from gatescope.sessions.store.database import Database
from gatescope.sessions.workspace.source import named_model
from gatescope.tools.authoring.setup import SetupArguments, setup
from gatescope.tools.doctor import Diagnosis, DoctorArguments, doctor
from gatescope.tools.logs.common import store_for
from gatescope.tools.logs.ingest import IngestArguments, Ingested, ingest
from gatescope.tools.tables import dollars
from gatescope.tools.tool import Caller, ToolResult, tool


def plan(cwd: Path, model: Path | None) -> Iterator[Message]:
    """Where logs are looked for, and by which rules they will be judged."""
    applied = ModelFile.of(Repo.around(cwd), named_model(model))
    yield FirstRun.LOOKING()
    for reader in installed().all(LogReader):
        for folder in folders_of(reader):
            found = LogFiles()
            found.add([folder], reader)
            count = len(found.files)
            yield (FirstRun.FOUND if count else FirstRun.ABSENT)(folder=folder, count=count)
    running = [rule for rule in applied.book.rules if rule.enabled]
    yield FirstRun.RULES(model=applied.source.name)
    for severity, phrase in (("fail", FirstRun.BLOCKING), ("warn", FirstRun.WARNING)):
        if titles := [rule.title for rule in running if rule.severity == severity]:
            yield phrase(rules=reduce(lambda first, rest: FirstRun.AND(first=first, rest=rest), titles))


class FirstLook(ToolResult):
    """What the logs held, whether all is sound, and the model that was seeded."""

    ingested: Ingested
    doctor: Diagnosis
    highlights: list[Message]
    """The three things most worth knowing, and then how to turn on the guard."""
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
        if not self.ingested.sessions:
            yield FirstRun.NO_LOGS()
        elif self.doctor.ready:
            yield FirstRun.HEALTHY()
        if self.model:
            yield from (FirstRun.SEEDED(model=self.model), FirstRun.HAND_OVER(page=self.page))
        if self.highlights:
            yield from ("", FirstRun.WORTH_KNOWING())
            yield from self.highlights


class FirstLookArguments(Model):
    seed: bool = True


@tool(group="system", read_only=False)
def first_look(arguments: FirstLookArguments, caller: Caller) -> FirstLook:
    """Read and judge the logs, run the doctor, and seed a model if this is a project that has none."""
    ingested, repo = ingest.run(IngestArguments(), caller), Repo.around(caller.cwd)
    seeded = (
        setup.run(SetupArguments(), caller)
        if arguments.seed and ingested.sessions and _lacks_model(repo, caller)
        else None
    )
    with store_for(caller, priced=True) as db:
        highlights = [*islice(_highlights(db), 3), _guard_advice(db)] if ingested.sessions else []
    return FirstLook(
        highlights=highlights,
        ingested=ingested,
        doctor=doctor.run(DoctorArguments(), caller),
        model=seeded.model.path if seeded else None,
        page=seeded.page if seeded else None,
    )


def _lacks_model(repo: Repo, caller: Caller) -> bool:
    """Only a project does: a model for a folder that merely holds projects would claim all their sessions."""
    if repo.is_too_wide or not is_project(repo):
        return False
    return not ModelFile.of(repo, named_model(caller.model)).exists


def _highlights(db: Database) -> Iterator[Message]:
    """The gravest first."""
    claims, everything = Claims.of(db, Selection()), Selection()
    counts = claims.counts
    whole = {"total": counts.opportunities}
    for found in claims.findings("false", 1):
        latest = {"reason": found.reason, "session": found.session, "turn": found.turn}
        yield FirstRun.FALSE_CLAIMS(count=counts.false, **whole, **latest)
    rules = rule_health(db, everything, rulebooks(db, everything))
    broken = [rule for rule in rules if rule.failed and rule.topic not in ("claims", "cost")]
    worst = min(broken, key=lambda rule: (rule.severity, -rule.failed), default=None)
    if worst and worst.severity == "fail":
        yield FirstRun.BROKEN(rule=worst.title, count=worst.failed)
    if counts.unchecked or counts.unproven:
        yield FirstRun.UNCHECKED(count=counts.unchecked, unproven=counts.unproven, **whole)
    elif counts.passed and counts.passed == counts.opportunities:
        yield FirstRun.ALL_BACKED(**whole)
    if (spend := total_spend(db, everything)).cost is not None:
        yield FirstRun.SPENT(cost=dollars(spend), waste=f"{sum(rule.waste for rule in rules):,}")
    if worst and worst.severity != "fail":
        yield FirstRun.BROKEN(rule=worst.title, count=worst.failed)


def _guard_advice(db: Database) -> Message:
    """For the agent that is used most."""
    with_hooks = {reader.name for reader in installed().all(LogReader) if reader.hooks}
    agent = next((name for name in sources(db) if name in with_hooks), None)
    return FirstRun.GUARD(agent=agent) if agent else FirstRun.GUARD_IN_DSH()
