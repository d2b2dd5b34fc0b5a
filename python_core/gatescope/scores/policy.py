"""From a policy file to the engine that applies it."""

import re
from decimal import Decimal
from typing import Any

from pydantic import BaseModel, ValidationError

from gatescope.base.evidence import MIB, Evidence
from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.scores import Scores
from gatescope.base.validation import explain
from gatescope.plugin_host.registry import blaming, installed
from gatescope.scores.contracts import ScoreEngine

MAX_POLICY_BYTES = MIB


def read_policy(file: Evidence) -> tuple[ScoreEngine[Any], BaseModel]:
    suffix, is_json = file.path.suffix.lower(), file.opening.startswith("{")
    if suffix in (".yaml", ".yml") and not is_json:
        raise Problem(Scores.POLICY_YAML(path=file.path))
    document = _toml(file) if suffix == ".toml" and not is_json else file.document()
    version = document.get("schema_version") if isinstance(document, dict) else None
    engines = installed().all(ScoreEngine)
    engine = next((engine for engine in engines if engine.schema_version == version), None)
    if engine is None:
        names = ", ".join(engine.schema_version for engine in engines)
        raise Problem(Scores.POLICY_VERSION_UNKNOWN(path=file.path, names=names))
    with blaming(engine):
        try:
            return engine, engine.policy_type.model_validate(document)
        except ValidationError as error:
            raise Problem(Scores.POLICY_INVALID(path=file.path, detail=explain(error))) from None


def loosenings(before: Evidence, after: Evidence) -> list[Message]:
    """Each way in which the policy `after` may pass what `before` would not. Empty if it is as strict."""
    (_, old), (engine, new) = read_policy(before), read_policy(after)
    with blaming(engine):
        return engine.loosenings(old, new)


def _toml(file: Evidence) -> dict[str, Any]:
    import tomllib

    with file.text() as stream:
        text = stream.read()
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        # The error's own words may quote the file.
        place = re.search(r"\(at line (\d+), column (\d+)\)$", str(error))
        line, column = place.groups() if place else (text.count("\n") + 1, 1)
        raise Problem(Scores.TOML_INVALID(path=file.path, line=line, column=column)) from None
