"""From a policy file to the engine that applies it, and to the inputs that it names."""

import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from gatescope.base.evidence import MIB, Evidence
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.files import JsonMistakes
from gatescope.base.phrases.scores import Inputs, Scores
from gatescope.base.validation import explain
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.contracts import ScoreEngine

MAX_POLICY_BYTES = MIB
MAX_INPUTS = 50
UNNAMED = ""
"""The one input of a policy that names none."""
_TOML_SLIPS = {
    JsonMistakes.FENCE: "```",
    Scores.TOML_PASTED: r"[‘’“”＝，]|[^\S\t ]",
    Scores.TOML_NUMBER: r"%|,\d",
}


@dataclass(frozen=True)
class InputPolicy:
    """What a policy asks of one file."""

    engine: ScoreEngine[Any]
    rules: BaseModel
    path: str | None = None
    format: str | None = None


def _inside(path: str) -> str:
    """The same path must find the baseline's file in another folder."""
    for parsed in (PurePosixPath(path), PureWindowsPath(path)):
        if parsed.anchor or ".." in parsed.parts or not parsed.parts or "\0" in path:
            raise Problem(Inputs.PATH_OUTSIDE())
    return path


def _input_name(name: str) -> str:
    if not re.fullmatch(r"[\w.-]{1,64}", name):
        raise Problem(Inputs.NAME_INVALID())
    return name


class _InputSection(BaseModel):
    """Its other keys are the engine's."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    path: Annotated[str, AfterValidator(_inside)] | None = None
    format: str | None = None


class _NamedInputs(BaseModel):
    """Its other keys apply to each input."""

    model_config = ConfigDict(extra="allow", defer_build=True)

    inputs: dict[Annotated[str, AfterValidator(_input_name)], _InputSection] = Field(
        min_length=1, max_length=MAX_INPUTS
    )


def read_policy(file: Evidence) -> dict[str, InputPolicy]:
    """By the name of the input."""
    document = _document(file)
    version = document.get("schema_version") if isinstance(document, dict) else None
    engines = installed().all(ScoreEngine)
    engine = next((engine for engine in engines if engine.schema_version == version), None)
    if engine is None:
        names = ", ".join(engine.schema_version for engine in engines)
        raise Problem(Scores.POLICY_VERSION_UNKNOWN(path=file.path, names=names))
    if "inputs" not in document or "inputs" in engine.policy_type.model_fields:
        return {UNNAMED: InputPolicy(engine, _rules(file, engine, document, UNNAMED))}
    try:
        named = _NamedInputs.model_validate(document)
    except ValidationError as error:
        raise Problem(Scores.POLICY_INVALID(path=file.path, detail=explain(error))) from None
    if "rules" in (shared := named.model_extra or {}):
        raise Problem(Scores.POLICY_INVALID(path=file.path, detail=Inputs.RULES_OUTSIDE()))
    return {
        name: InputPolicy(
            engine, _rules(file, engine, shared | (each.model_extra or {}), name), each.path, each.format
        )
        for name, each in named.inputs.items()
    }


def _rules(file: Evidence, engine: ScoreEngine[Any], keys: dict[str, Any], name: str) -> BaseModel:
    with blaming(engine):
        try:
            rules: BaseModel = engine.policy_type.model_validate(keys)
        except ValidationError as error:
            raise Problem(Scores.POLICY_INVALID(path=file.path, detail=about(name, explain(error)))) from None
    return rules


def about(name: str, message: Message) -> Message:
    """The sentence with its input's name in front. Its code stays."""
    return Message(message.code, f"[{name}] {message.en}", f"[{name}] {message.zh}") if name else message


def loosenings(before: Evidence, after: Evidence) -> list[Message]:
    """Each way in which the policy `after` may pass what `before` would not. Empty if it is as strict."""
    found, successors = [], read_policy(after)
    for name, old in read_policy(before).items():
        new = successors.get(name)
        if new is None or (new.path, new.format) != (old.path, old.format):
            found.append(Inputs.INPUT_SWAPPED(name=name) if name else Scores.POLICIES_INCOMPARABLE())
            continue
        with blaming(new.engine):
            found += [about(name, each) for each in new.engine.loosenings(old.rules, new.rules)]
    return found


def _document(file: Evidence) -> Any:
    suffix, is_json = file.path.suffix.lower(), file.opening.startswith("{")
    if suffix in (".yaml", ".yml") and not is_json:
        raise Problem(Scores.POLICY_YAML(path=file.path))
    return _toml(file) if suffix == ".toml" and not is_json else file.document()


def _toml(file: Evidence) -> dict[str, Any]:
    import tomllib

    with file.text() as stream:
        stream.reconfigure(newline=None)
        text = stream.read()
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        # The error's own words may quote the file.
        place = re.search(r"\(at line (\d+), column (\d+)\)$", str(error))
        line, column = place.groups() if place else (text.count("\n") + 1, 1)
        rest = "".join(text.split("\n")[int(line) - 1 :][:1])[int(column) - 1 :]
        slip = next((slip() for slip, pattern in _TOML_SLIPS.items() if re.match(pattern, rest)), "")
        raise Problem(Scores.TOML_INVALID(path=file.path, line=line, column=column, slip=slip)) from None
