"""How long the quick commands take as whole processes.

python tests/benchmarks/start.py
"""

import json
import statistics
import tempfile

from measuring import CHECKOUT, GATESCOPE, measure

EXAMPLE = CHECKOUT / "examples/ragas"
ROUNDS = 21


def main():
    print("| Command | Median |\n|---|---|")
    with tempfile.TemporaryDirectory() as home:
        check = ["check", EXAMPLE / "scores.json", "--policy", EXAMPLE / "policy.json", "--json"]
        run = json.loads(measure([GATESCOPE, *check], home).output)["run_id"]
        for arguments in (["--help"], ["status", run], check):
            seconds = statistics.median(measure([GATESCOPE, *arguments], home).seconds for _ in range(ROUNDS))
            print(f"| `gatescope {arguments[0]}` | {seconds * 1000:.0f} ms |")


if __name__ == "__main__":
    main()
