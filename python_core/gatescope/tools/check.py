"""`check`: a score file against a policy."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.files import Files
from gatescope.base.phrases.scores import Inputs
from gatescope.base.validation import Model
from gatescope.plugin_host.decision import Decision, role_of
from gatescope.scores.gate import judge_scores
from gatescope.scores.named_inputs import judge_named_inputs
from gatescope.scores.policy import MAX_POLICY_BYTES, UNNAMED, InputPolicy, read_policy
from gatescope.scores.reading import MAX_INPUT_BYTES
from gatescope.tools.gate_result import GateResult, conclude
from gatescope.tools.tool import Caller, PathText, tool

LONGEST_LABEL = 128
Label = Annotated[str, Field(max_length=LONGEST_LABEL), AfterValidator(lambda text: printable(text).strip())]
Source = str | Evidence
"""A path, or data that is in no file."""
Sources = Source | Mapping[str, Source]
"""Under a policy with named inputs, a folder or a source for each name."""


class CheckArguments(Model):
    archive_path: PathText | None = Field(
        None, description="The score file. If the policy names its inputs: their folder, by default its own."
    )
    policy_path: PathText = Field(description="The policy file with the thresholds.")
    format: str | None = Field(None, description="A reader's name. Omit to have the format recognised.")
    baseline: PathText | None = Field(None, description="An earlier run's score file, or folder of inputs.")
    label: Label | None = Field(None, description="A name for this run.")


@tool(group="scores", read_only=False)
def gate_check(arguments: CheckArguments, caller: Caller) -> GateResult:
    """Check an existing file of evaluation scores against a policy. Answers PASS, FAIL or REVIEW and
    writes a receipt. REVIEW is not a pass."""
    request = CheckRequest(
        arguments.archive_path, arguments.policy_path, arguments.baseline, arguments.format, caller
    )
    return conclude(request.decide(), caller, arguments.label or None)


@dataclass(frozen=True)
class CheckRequest:
    """Finds the files of one check, and has them judged."""

    scores: Sources | None
    policy: Source
    baseline: Sources | None
    format: str | None
    caller: Caller

    def decide(self) -> Decision:
        """Read the policy and the files that it needs, and judge them. No receipt is written."""
        policy = self._read(self.policy, MAX_POLICY_BYTES)
        if UNNAMED not in (inputs := read_policy(policy)):
            return judge_named_inputs(policy, dict(self._named_files(policy, inputs)))
        if self.scores is None or isinstance(self.scores, Mapping) or isinstance(self.baseline, Mapping):
            raise Problem(Inputs.ONE_FILE_NEEDED())
        scores, baseline = self._read(self.scores), self._read(self.baseline) if self.baseline else None
        return judge_scores(scores, policy, self.format, baseline)

    def _read(self, source: Source, limit: int = MAX_INPUT_BYTES) -> Evidence:
        return source if isinstance(source, Evidence) else Evidence.read(self.caller.resolve(source), limit)

    def _named_files(
        self, policy: Evidence, inputs: dict[str, InputPolicy]
    ) -> Iterator[tuple[str, Evidence | Message]]:
        if self.format:
            raise Problem(Inputs.FORMAT_IN_POLICY())
        home = self.caller.cwd / policy.path.parent
        for role, given in (("input", self.scores), ("baseline", self.baseline)):
            by_name = given if isinstance(given, Mapping) else {}
            if unknown := by_name.keys() - inputs.keys():
                raise Problem(Inputs.INPUT_UNKNOWN(name=min(unknown), names=", ".join(inputs)))
            folder = (
                self.caller.resolve(given) if isinstance(given, str) else home if role == "input" else None
            )
            if isinstance(given, Evidence) or (folder and folder.is_file()):
                raise Problem(Inputs.FOLDER_NEEDED(names=", ".join(inputs)))
            for name, section in inputs.items():
                try:
                    if name in by_name:
                        yield role_of(role, name), self._read(by_name[name])
                    elif folder and section.path:
                        yield role_of(role, name), self._read(str(self._only_match(folder, section.path)))
                except Problem as problem:
                    yield role_of(role, name), problem.message

    def _only_match(self, folder: Path, path: str) -> Path:
        """A `*` stands for what changes in a name from run to run, such as its time."""
        if "*" not in path:
            return folder / path
        matches = [self.caller.resolve(str(match)) for match in folder.glob(path) if match.is_file()]
        if len(matches) > 1:
            raise Problem(Inputs.SEVERAL_MATCH(path=folder / path, count=len(matches)))
        if not matches:
            raise Problem(Files.FILE_NOT_FOUND(path=folder / path))
        return matches[0]
