"""`validate`: finding the faults in a workspace model or a policy."""

from collections.abc import Iterator

from pydantic import computed_field

from gatescope.authoring.validation import FileKind, faults
from gatescope.base.messages import Message, Problem, printable
from gatescope.base.phrases.authoring import Editing, Steps
from gatescope.base.validation import Model
from gatescope.tools.authoring.common import InWorkspace
from gatescope.tools.tool import Caller, PathText, ToolResult, tool


class ValidateArguments(Model):
    paths: list[PathText] = []


class Validated(Model):
    """One file's faults. Its kind is null if that could not be told."""

    path: str
    kind: FileKind | None
    problems: list[Message]


class Validation(ToolResult):
    """The faults of each file. It is valid only if there is none."""

    files: list[Validated]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def valid(self) -> bool:
        return not any(file.problems for file in self.files)

    @property
    def exit_code(self) -> int:
        return 0 if self.valid else 1

    def lines(self) -> Iterator[Message | str]:
        for file in self.files:
            verdict = Editing.MODEL_VALID if file.kind == "model" else Editing.POLICY_VALID
            yield (Editing.NOT_VALID if file.problems else verdict)(path=file.path)
            yield from (Editing.INDENTED(line=problem) for problem in file.problems)


@tool(group="authoring", read_only=True)
def validate(arguments: ValidateArguments, caller: Caller) -> Validation:
    """Check workspace models and score policies. With no path, the model that applies here."""
    paths = arguments.paths or [InWorkspace().model_file(caller).source.path]
    if not paths[0]:
        raise Problem(Steps.NO_MODEL())
    checked = ((path, *faults(caller.resolve(path))) for path in paths)
    return Validation(
        files=[
            Validated(path=printable(path, 4096), kind=kind, problems=problems)
            for path, kind, problems in checked
        ]
    )
