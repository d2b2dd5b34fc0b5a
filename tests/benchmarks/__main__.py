"""Runs the benchmarks one after another, and prints their tables for docs/speed.md. POSIX only.

python tests/benchmarks [NAME...] [--logs FOLDER]
"""

import argparse
import subprocess
import sys
from pathlib import Path

ARGUMENTS = {
    "ingest": ["200", "--rounds", "5"],
    "questions": ["630"],
    "scores": ["10", "100", "1000"],
    "start": [],
    "guard": [],
    "hook": [],
    "viewer": [],
    "limits": [],
    "verdicts": [],
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*")
parser.add_argument(
    "--logs", help="a folder of real Claude Code logs, for `ingest` and `questions` to take too"
)
options = parser.parse_args()
for name in ("ingest", "questions") if options.logs else ():
    ARGUMENTS[name].insert(0, options.logs)

for name in options.names or ARGUMENTS:
    if name not in ARGUMENTS:
        sys.exit(f"The benchmarks are: {', '.join(ARGUMENTS)}")
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *ARGUMENTS[name]], check=True)
