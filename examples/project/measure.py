"""Writes the three reports that gate.toml names: `python measure.py FOLDER`."""

import subprocess
import sys
from pathlib import Path

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
steps = {
    "junit.xml": ["-m", "coverage", "run", "--source=shop", "-m", "pytest", "-q", "tests", "--junitxml"],
    "coverage.xml": ["-m", "coverage", "xml", "-o"],
    "evaluation.csv": ["evaluate.py"],
}
for report, arguments in steps.items():
    (folder / report).unlink(missing_ok=True)  # a step that crashes must not leave yesterday's report
    subprocess.run([sys.executable, *arguments, folder / report])  # a failing test is for the gate to judge
