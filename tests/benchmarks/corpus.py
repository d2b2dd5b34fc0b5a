"""A folder of Claude Code logs to measure on, generated or real, laid out as the peers expect."""

import shutil
import sys
from pathlib import Path

from measuring import CHECKOUT, measure

MAKE_CORPUS = CHECKOUT.parent / "shared/tools/make_corpus.py"


def make_corpus(source, target, seed=1):
    """`source` is a number of megabytes to generate, or a folder with `projects` folders below it to copy."""
    shutil.rmtree(target, ignore_errors=True)
    if str(source).isdecimal():
        measure([sys.executable, MAKE_CORPUS, target, source, seed], target.parent)
        return f"{source} MB"
    for number, project in enumerate(sorted(Path(source).glob("**/projects/*/"))):
        shutil.copytree(
            project, target / "projects" / f"{project.name}-{number}", copy_function=shutil.copyfile
        )
    if not (size := sum(path.stat().st_size for path in target.rglob("*.jsonl"))):
        sys.exit(f"There is no `projects` folder of Claude Code logs below {source}.")
    return f"{size / 1e6:.0f} MB of real logs"


def sessions_by_size(corpus):
    return sorted(corpus.glob("projects/*/*.jsonl"), key=lambda path: path.stat().st_size)
