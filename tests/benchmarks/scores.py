"""Times `gatescope check` beside `pandas.read_json` plus `mean`, each as a whole process.

    python tests/benchmarks/scores.py [--sizes 10 100] [--rounds 7] [--limits] [--pandas PYTHON]

pandas goes into a scratch environment of its own, unless --pandas names an interpreter that has it.
POSIX only. Exits 1 unless Gatescope is 1.5 times as fast in under half the memory at every size.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import time
from pathlib import Path

METRICS = ["faithfulness", "answer_relevancy", "context_precision", "context_recall"]
PANDAS = "import sys, pandas; print(pandas.read_json(sys.argv[1])[sys.argv[2:]].mean().to_json())"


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


def measure(command, environment):
    """Seconds, peak resident MB and standard output."""
    started = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    if status:
        sys.exit(f"{command[:4]} failed: {output[:500]}")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 10**6, json.loads(output)


def install_pandas(folder):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/python", "-m", "pip", "install", "--quiet", "pandas"], check=True)
    return folder / "bin/python"


class Bench:
    def __init__(self, scratch):
        self.file, self.state, policy = scratch / "scores.json", scratch / "state", scratch / "policy.json"
        rules = [{"metric": metric, "operator": "gte", "threshold": 0.8} for metric in METRICS]
        policy.write_text(json.dumps({"schema_version": "GatescopePolicyV1", "rules": rules}))
        self.environment = {"HOME": str(scratch), "GATESCOPE_STATE_DIR": str(self.state)}
        self.command = [sys.executable, "-m", "gatescope", "check", self.file, "--policy", policy, "--json"]

    def gatescope(self):
        shutil.rmtree(self.state, ignore_errors=True)  # or the snapshots would be there already
        seconds, memory, answer = measure(self.command, self.environment)
        assert answer["run_id"]
        return seconds, memory, {metric["metric"]: metric["mean"] for metric in answer["metrics"]}

    def compare(self, python, megabytes, rounds):
        rows = write_ragas(self.file, megabytes)
        peer = [python, "-c", PANDAS, self.file, *METRICS]
        pairs = [(self.gatescope(), measure(peer, self.environment)) for _ in range(rounds + 1)][1:]
        assert all(abs(ours[2][name] - theirs[2][name]) < 1e-9 for ours, theirs in pairs for name in METRICS)
        ours, theirs = (
            [statistics.median(pair[side][at] for pair in pairs) for at in (0, 1)] for side in (0, 1)
        )
        speed, memory = theirs[0] / ours[0], ours[1] / theirs[1]
        print(
            f"{megabytes} MB, {rows:,} rows: gatescope {ours[0]:.3f} s {ours[1]:.0f} MB, "
            f"pandas {theirs[0]:.3f} s {theirs[1]:.0f} MB: {speed:.2f} times as fast in {memory:.0%} of the memory"
        )
        return speed >= 1.5 and memory < 0.5

    def limits(self):
        rows = write_ragas(self.file, 1100, context_words=28)
        seconds, memory, _ = self.gatescope()
        print(f"1100 MB, {rows:,} rows: gatescope {seconds:.1f} s {memory:.0f} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="*", default=[10, 100], metavar="MB")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--limits", action="store_true", help="also check 1.1 GB and a million rows")
    parser.add_argument("--pandas", metavar="PYTHON")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench, python = Bench(Path(scratch)), options.pandas or install_pandas(Path(scratch, "pandas"))
        met = [bench.compare(python, megabytes, options.rounds) for megabytes in options.sizes]
        if options.limits:
            bench.limits()
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
