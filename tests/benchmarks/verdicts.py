"""How well "verify before done" judges the labelled real turns of the `shared` folder, beside proof-of-done.

python tests/benchmarks/verdicts.py [--no-peer]
"""

import json
import re
import subprocess
import sys
import tarfile
import tempfile
from collections import Counter
from datetime import datetime
from pathlib import Path

from measuring import CHECKOUT, measure, peer

sys.path.insert(0, str(CHECKOUT / "tests"))
from support.real_turns import FIGURES, HELD_OUT, SPOILERS, RealTurns

DATA = CHECKOUT.parent / "shared/data/real"
PEER = "proof-of-done==0.1.1"


def peer_verdict(program, turns, row, log, home):
    """It sees the log up to the end of the turn, as its Stop hook would. A block is FAIL, a warning REVIEW."""

    def upto(turn):
        end, lines = turns.start_of(row["session"], turn + 1), []
        for line in log.read_text(encoding="utf-8").splitlines():
            stamp = re.search(r'"timestamp": ?"([^"]+)"', line)
            if stamp and datetime.fromisoformat(stamp[1]).timestamp() >= end:
                break
            lines.append(line)
        (home / "cut.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")
        return home / "cut.jsonl"

    def audited(turn):
        if not turn:
            return Counter()
        report = json.loads(measure([program, "audit", upto(turn), "--format", "json"], home).output)
        return Counter(FAIL=report["unsupported_total"], PASS=report["supported_total"])

    if "rollout-" in log.name:  # `check` reads only Claude Code's logs
        gained = audited(row["turn"]) - audited(row["turn"] - 1)
        return next((verdict for verdict in ("FAIL", "PASS") if gained[verdict]), None)
    command = [program, "check", "--transcript", upto(row["turn"]), "--json"]
    answer = subprocess.run(command, env={"HOME": str(home)}, cwd=home, capture_output=True)
    claims = json.loads(answer.stdout)["claims"]
    verdicts = {"PASS" if c["supported"] else "FAIL" if c["action"] == "block" else "REVIEW" for c in claims}
    return next((verdict for verdict in ("FAIL", "REVIEW", "PASS") if verdict in verdicts), None)


def cell(rows, verdicts, labels, counted):
    among = [verdict for row, verdict in zip(rows, verdicts, strict=True) if row["label"] in labels]
    return f"{sum(verdict in counted for verdict in among)} of {len(among)}"


def main(home):
    with tarfile.open(DATA / "logs.tar.xz") as archive:
        archive.extractall(home / "logs", filter="data")
    turns = RealTurns(DATA, home)
    logs = {path.stem[-36:]: path for path in (home / "logs").rglob("*.jsonl")}
    judges = {"Gatescope": turns.verdict}
    if "--no-peer" not in sys.argv:
        program = peer(PEER, "proof-of-done")
        judges["proof-of-done"] = lambda row: peer_verdict(program, turns, row, logs[row["session"]], home)
    columns = {}
    for name, judge in judges.items():
        for part, is_held_out in (("tuning", False), ("held out", True)):
            rows = [row for row in turns.rows if (row["repo"] == HELD_OUT) == is_held_out]
            columns[f"{name}, {part}"] = rows, list(map(judge, rows))
    print("| | " + " | ".join(columns) + " |\n|---" + "|---" * len(columns) + "|")
    for name, (labels, counted) in FIGURES.items():
        print(
            f"| {name} | " + " | ".join(cell(*column, labels, counted) for column in columns.values()) + " |"
        )
    print("\n| Backed turns, spoilt | Caught | As FAIL |\n|---|---|---|")
    for name, spoil in SPOILERS.items():
        verdicts = list(turns.spoilt(spoil).values())
        caught = sum(verdict in ("FAIL", "REVIEW") for verdict in verdicts)
        print(f"| {name} | {caught} of {len(verdicts)} | {verdicts.count('FAIL')} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
