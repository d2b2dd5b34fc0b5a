"""The first audit and report of one small session, alone and beside other projects' logs.

python tests/benchmarks/questions.py [MEGABYTES or FOLDER...]
"""

import shutil
import sys
import tempfile
from pathlib import Path

from corpus import make_corpus
from measuring import CHECKOUT, GATESCOPE, best, measure

sys.path.append(str(CHECKOUT / "tests"))
from support.logs import Claude

ROUNDS = 5


def compare(source, scratch):
    alone, beside, home = scratch / "alone", scratch / "beside", scratch / "home"
    name, log = make_corpus(source, beside), Claude().user().edit().run("pytest").say()
    for folder in (alone, beside):
        log.save(folder / "projects/-srv-shop")
    for command in ("audit", "report"):
        runs = {alone: [], beside: []}
        for folder in [alone, beside] * ROUNDS:
            shutil.rmtree(home, ignore_errors=True)
            home.mkdir()
            runs[folder].append(measure([GATESCOPE, command, log.id], home, CLAUDE_CONFIG_DIR=str(folder)))
        first, second = best(runs[alone]), best(runs[beside])
        print(f"| `{command}`, {name} | {first} | {second} | {second / first} |")


print("| Question | Alone | Beside the logs | Times as long |\n|---|---|---|---|")
for source in sys.argv[1:] or ["630"]:
    with tempfile.TemporaryDirectory() as scratch:
        compare(source, Path(scratch))
