"""`gatescope check` beside `pandas.read_json` plus `mean`, each as a whole process, on generated Ragas files.

python tests/benchmarks/scores.py [MEGABYTES...]
"""

import json
import random
import shutil
import statistics
import string
import sys
import tempfile
from pathlib import Path

from measuring import GATESCOPE, measure, peer

METRICS = ["faithfulness", "answer_relevancy", "context_precision", "context_recall"]
PANDAS = "import sys, pandas; print(pandas.read_json(sys.argv[1])[sys.argv[2:]].mean().to_json())"
ROUNDS = 15


def write_ragas(path, megabytes, context_words=330):
    """Records as pandas writes them, with four retrieved passages of about 2 KB each. Returns their number."""
    draw = random.Random(0)
    words = ["".join(draw.choices(string.ascii_lowercase, k=draw.randint(2, 8))) for _ in range(5000)]
    words += ["café", '"quoted"', "line.\n"] * 15

    def prose(length):
        return " ".join(draw.choices(words, k=length))

    passages = [prose(context_words) for _ in range(2000)]
    with path.open("w") as file:
        rows = size = 0
        while size < megabytes * 10**6:
            row = {"user_input": prose(12), "retrieved_contexts": draw.sample(passages, 4)}
            row |= {"response": prose(context_words // 6), "reference": prose(context_words // 10)}
            row |= {metric: round(draw.betavariate(8, 1), 10) for metric in METRICS}
            size += file.write(("," if rows else "[") + json.dumps(row, separators=(",", ":")))
            rows += 1
        file.write("]")
    return rows


def write_policy(path):
    rules = [{"metric": metric, "operator": "gte", "threshold": 0.8} for metric in METRICS]
    path.write_text(json.dumps({"schema_version": "GatescopePolicyV1", "rules": rules}))
    return path


def compare(megabytes, scratch, python):
    file, policy, state = scratch / "scores.json", write_policy(scratch / "policy.json"), scratch / "state"
    rows, ours, theirs = write_ragas(file, megabytes), [], []
    for _ in range(ROUNDS):
        shutil.rmtree(state, ignore_errors=True)  # or the snapshots would be there already
        check = [GATESCOPE, "check", file, "--policy", policy, "--json"]
        ours.append(measure(check, scratch, GATESCOPE_STATE_DIR=str(state)))
        theirs.append(measure([python, "-c", PANDAS, file, *METRICS], scratch))
    means = json.loads(theirs[0].output)
    assert all(abs(m["mean"] - means[m["metric"]]) < 1e-9 for m in json.loads(ours[0].output)["metrics"])
    (seconds, memory), (peer_seconds, peer_memory) = (
        (statistics.median(run.seconds for run in runs), max(run.megabytes for run in runs))
        for runs in (ours, theirs)
    )
    print(
        f"| {megabytes} MB, {rows:,} rows | {seconds:.2f} s, {memory:.0f} MB "
        f"| {peer_seconds:.2f} s, {peer_memory:.0f} MB | {peer_seconds / seconds:.1f} | {memory / peer_memory:.0%} |"
    )


def main():
    python = peer("pandas==3.1.2", "pandas", "python")
    print("| File | Gatescope | pandas | Times as fast | Share of memory |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for megabytes in map(int, sys.argv[1:] or [10, 100]):
            compare(megabytes, Path(scratch), python)


if __name__ == "__main__":
    main()
