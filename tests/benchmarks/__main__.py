"""Runs the benchmarks one after another, and prints their tables for docs/speed.md. POSIX only.

python tests/benchmarks [NAME...]
"""

import subprocess
import sys
from pathlib import Path

ARGUMENTS = {
    "ingest": ["20", "200", "2000", "--one-log", "1000"],
    "scores": ["10", "100", "1000"],
    "start": [],
    "guard": [],
    "hook": [],
    "viewer": [],
    "limits": [],
}

for name in sys.argv[1:] or ARGUMENTS:
    if name not in ARGUMENTS:
        sys.exit(f"The benchmarks are: {', '.join(ARGUMENTS)}")
    print(f"\n## {name}\n", flush=True)
    subprocess.run([sys.executable, Path(__file__).with_name(f"{name}.py"), *ARGUMENTS[name]], check=True)
