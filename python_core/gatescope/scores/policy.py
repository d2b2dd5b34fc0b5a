"""From a policy file to the engine that applies it."""

from typing import Any

from pydantic import BaseModel, ValidationError

from gatescope.catalog.scores import Scores
from gatescope.evidence import MIB, Evidence
from gatescope.messages import Problem
from gatescope.models import explain
from gatescope.registry import blaming, installed
from gatescope.scores.contracts import ScoreEngine

MAX_POLICY_BYTES = MIB


def read_policy(file: Evidence) -> tuple[ScoreEngine[Any], BaseModel]:
    document = file.document()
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
