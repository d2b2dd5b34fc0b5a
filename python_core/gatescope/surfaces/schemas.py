"""Writes the files under schemas/: `python -m gatescope.surfaces.schemas schemas`."""

import json
import sys
from pathlib import Path

from gatescope.plugin_host.registry import installed
from gatescope.receipts.receipt import Receipt
from gatescope.scores.contracts import ScoreEngine
from gatescope.tools.catalog import TOOLS, definition


def schema_files() -> dict[str, str]:
    """The text of each generated file, by its name."""
    documents = {
        "tools.json": {"schema_version": 1, "tools": [definition(tool) for tool in TOOLS.values()]},
        "receipt-payload.json": Receipt.model_json_schema(),
    }
    for engine in installed().all(ScoreEngine):
        documents[f"{engine.schema_version}.json"] = engine.policy_type.model_json_schema()
    return {name: json.dumps(document, indent=1) + "\n" for name, document in documents.items()}


if __name__ == "__main__":
    for name, text in schema_files().items():
        Path(sys.argv[1], name).write_text(text, encoding="utf-8", newline="\n")
