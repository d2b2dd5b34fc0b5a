"""Small score files and policies, written into the current folder. Numbers stay exactly as typed."""

import json
import re
from pathlib import Path


def write(name, content):
    """Write text as it is and anything else as JSON, where `"#0.80"` stands for the bare token 0.80."""
    text = content if isinstance(content, str) else re.sub(r'"#([^"]+)"', r"\1", json.dumps(content))
    Path(name).write_bytes(text.encode())
    return name


def records(*scores):
    return [{"user_input": "Why?", "faithfulness": score} for score in scores]


def archive(*scores):
    rows = [{"id": f"q{n}", "scores": {"faithfulness": score}} for n, score in enumerate(scores, 1)]
    return {"schema_version": "GateArchiveV1", "source": {"producer": "tests"}, "rows": rows}


def rule(**changes):
    return {"metric": "faithfulness", "unit": "ratio", "operator": "gte", "threshold": 0.8} | changes


def policy(*rules, version=2):
    return {
        "schema_version": f"GatePolicyV{version}",
        "aggregation": "mean",
        "population": "all_provided_rows",
        "rules": list(rules) or [rule()],
    }


def check(gatescope, scores, gate=None, *options):
    """The JSON answer of `gatescope check` on scores.json and policy.json."""
    files = write("scores.json", scores), "--policy", write("policy.json", gate or policy())
    return gatescope("check", *files, "--json", *options).json


def outcome(answer):
    return answer["verdict"], *answer["reason_codes"]


def reader_plugin(recognise="Match.OWN", read="pass"):
    """The source of a plugin whose reader `acme` runs `read`, then yields one score of 1."""
    return f"""
        import os, pathlib, sys, time
        from decimal import Decimal
        from gatescope.api import Match, ScoreReader, ScoreTable, checkpoint, hookimpl

        class Acme(ScoreReader):
            name = "acme"

            def recognise(self, file):
                return {recognise}

            def read(self, file):
                {read}
                table = ScoreTable()
                table.add({{"faithfulness": Decimal(1)}})
                return table

        @hookimpl
        def gatescope_readers():
            return [Acme()]
    """


def gate(*rules, **keys):
    """A GatescopePolicyV1. Each rule is given by what differs from `faithfulness >= 0.8`; None drops a key."""
    full = [{"metric": "faithfulness", "operator": "gte", "threshold": 0.8} | rule for rule in rules or [{}]]
    rules = [{key: value for key, value in rule.items() if value is not None} for rule in full]
    return {"schema_version": "GatescopePolicyV1", "rules": rules} | keys


def cases(*scores, **labels):
    """Ragas records with a question each, so that they can be paired."""
    return [{"user_input": f"q{n}", "faithfulness": score} | labels for n, score in enumerate(scores, 1)]


def check_file(gatescope, name, gate, *options):
    return gatescope("check", name, "--policy", write("policy.json", gate), "--json", *options).json


def summary(gatescope, name, content=None):
    return gatescope("scores", name if content is None else write(name, content), "--json").json


def counts(summary, metric):
    return tuple(summary["metrics"][metric][fact] for fact in ("valid", "missing", "invalid", "mean"))


def result(faithfulness=0.9, precision=0.9, rows=(), **extra):
    """A VeriScope archive. `rows` are the faithfulness scores of positive cases."""
    means = {"pos_faithfulness": faithfulness, "pos_context_precision": precision}
    table = [
        {"question": f"q{n}", "case_type": "positive", "faithfulness": score, "context_precision": 0.9}
        for n, score in enumerate(rows)
    ]
    return {"summary": [{"model": "m", "faithfulness": 0.5} | means], "model_dfs": {"m": table}} | extra


def replay(gatescope, archive, *options):
    return gatescope("replay", write("result.json", archive), "--json", *options).json


def workbook(name, merged=(), **sheets):
    """An xlsx file with these rows on each sheet. `merged` are ranges of the first, such as "B2:B4"."""
    import xlsxwriter

    with xlsxwriter.Workbook(name) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for cells in merged if sheet.index == 0 else ():
                sheet.merge_range(cells, "")
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return name
