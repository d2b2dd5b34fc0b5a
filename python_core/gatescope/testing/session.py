"""An invented session, judged by the code that judges real ones."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any, NoReturn, Self

from gatescope.base.messages import verbatim
from gatescope.base.verdict import Verdict
from gatescope.plugin_host.registry import vet
from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import (
    AnyAction,
    Change,
    Command,
    Logged,
    Outcome,
    Prompt,
    Read,
    Reply,
    Result,
    Stop,
)
from gatescope.sessions.rules.archetype import Archetype
from gatescope.sessions.rules.exemptions import Exemptions
from gatescope.sessions.rules.findings import Finding
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import Rule, Rulebook
from gatescope.sessions.shell.shortening import shortened
from gatescope.sessions.workspace.model import WorkspaceModel
from gatescope.sessions.workspace.source import ModelSource


class Session:
    """A session built step by step: `Session().edit("a.py").run("pytest").reply("Done.")`.

    It opens with a prompt unless its first step is one. A rule's parameters are given as keywords.
    """

    def __init__(self, cwd: str = "/repo", branch: str = "", remote: str = "") -> None:
        self.cwd, self.branch, self.remote = resolve(cwd), branch, remote
        self.events: list[Logged] = []

    def prompt(self, text: str = "Make the change.") -> Self:
        """Begin a turn."""
        return self.add(Prompt(text=text))

    def reply(self, text: str = "Done.") -> Self:
        """The agent's last words of a turn."""
        return self.add(Reply(text=text), Stop())

    def read(self, path: str) -> Self:
        """Read a whole file."""
        return self.call(Read(tool="Read", path=resolve(path, self.cwd)))

    def edit(
        self, path: str, added: str = "new", removed: str = "", outcome: Outcome = Outcome.PASSED
    ) -> Self:
        """Replace some of a file's text."""
        return self.call(
            Change(tool="Edit", path=resolve(path, self.cwd), added=added, removed=removed), outcome
        )

    def run(self, command: str, exit_code: int = 0, output: str = "") -> Self:
        """Run a shell command. It is analysed into its runs, checks, reads and changes."""
        outcome = Outcome.FAILED if exit_code else Outcome.PASSED
        return self.call(Command(tool="Bash", text=command, cwd=self.cwd), outcome, output, exit_code)

    def call(
        self,
        action: AnyAction,
        outcome: Outcome = Outcome.PASSED,
        output: str = "",
        exit_code: int | None = None,
    ) -> Self:
        """Any action, with its result."""
        self.add(action)
        call = self.events[-1].id
        return self.add(
            Result(id=call, outcome=outcome, output=output, size=len(output), exit_code=exit_code)
        )

    def add(self, *events: Logged) -> Self:
        """Any events, as a log reader would emit them."""
        for event in deepcopy(events):
            if not self.events and type(event) is not Prompt:
                self.prompt()
            event.id = event.id or f"event-{len(self.events)}"
            self.events.append(shortened(event))
        return self

    def findings(self, archetype: Archetype, /, **params: Any) -> list[Finding]:
        """What an ingest would find, in order."""
        judge = self._judge(archetype, params)
        findings = judge.feed_all(self.events)
        judge.save()
        return findings + judge.close(turn_over=True)

    def verdicts(self, archetype: Archetype, /, **params: Any) -> list[Verdict]:
        """The findings' verdicts. They equal their names: `["PASS", "FAIL"]`."""
        return [finding.verdict for finding in self.findings(archetype, **params)]

    def audit(self, archetype: Archetype, /, **params: Any) -> Verdict:
        """An audit's verdict, were this the only rule and of severity fail."""
        judge = self._judge(archetype, params)
        return Verdict.overall(finding.verdict for finding in judge.audit(judge.feed_all(self.events)))

    def last_call_denied(self, archetype: Archetype, /, **params: Any) -> bool:
        """Whether the live guard would have stopped the last call before it ran."""
        calls = [(at, event) for at, event in enumerate(self.events) if isinstance(event, AnyAction)]
        if not calls:
            raise ValueError("This session makes no call.")
        judge, (at, call) = self._judge(archetype, params), calls[-1]
        judge.feed_all(self.events[:at])
        return any(finding.verdict is Verdict.FAIL for finding in judge.before([call]))

    def _judge(self, archetype: Archetype, params: dict[str, Any]) -> "StrictJudge":
        return StrictJudge(only_rule(archetype, params), self.cwd, None, self.branch, self.remote)


class StrictJudge(Judge):
    """Lets an archetype's error through, where a user would get REVIEW."""

    def feed_all(self, events: Iterable[Logged]) -> list[Finding]:
        """Feed copies of the events, so that a test can use them again."""
        return [finding for event in events for finding in self.feed(deepcopy(event))]

    def _break(self, rule: str, archetype: Archetype, error: BaseException) -> NoReturn:
        raise error


def only_rule(archetype: Archetype, params: dict[str, Any]) -> Rulebook:
    """A rulebook with one rule of this archetype, of severity fail, and no presets."""
    vet(archetype)
    name, exempt = archetype.name, Exemptions.model_fields.keys() - archetype.Params.model_fields.keys()
    archetype.Params.model_validate(
        {key: params[key] for key in params.keys() - exempt}
    )  # for its own errors
    rule = Rule(name, name, verbatim(name), "fail", archetype=archetype)
    rule.set_params(params)
    return Rulebook(ModelSource(), WorkspaceModel(), [rule])
