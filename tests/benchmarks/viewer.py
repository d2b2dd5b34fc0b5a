"""The viewer's pages over HTTP, on a generated corpus, on ten such corpora, and on one very long session.

python tests/benchmarks/viewer.py [--megabytes N] [--keep FOLDER]

Each cell is the first visit after the viewer starts, then the median of the visits that follow. The viewer builds
the unfiltered Overview, Rule health, Tokens and Work items while it starts, and remembers pages until the store
changes.
"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from corpus import MAKE_CORPUS
from measuring import CHECKOUT, GATESCOPE, measure

from gatescope.tools.demo_data import project

PROJECT = "/home/dev/shop"
VISITS = 7
LONG_TURNS = 1000
OPENER = build_opener(ProxyHandler({}))


def store_of_corpora(home, megabytes, count):
    """The logs stay, since a page must not slow down with them either."""
    if not home.exists():
        home.mkdir(parents=True)
        for seed in range(1, count + 1):
            measure([sys.executable, MAKE_CORPUS, home / "logs" / str(seed), megabytes, seed], home)
        example = shutil.copytree(CHECKOUT / "examples/ragas", home / "evals")
        measure([GATESCOPE, "check", example / "scores.json", "--policy", example / "policy.json"], home)
    write_project(home)
    measure([GATESCOPE, "ingest", home / "logs"], home)
    return home


def write_project(home):
    """The demo's repository, whose model also claims one of the corpus's four projects."""
    project.write_project(home / "shop")
    model = project.model(home / "shop")
    model["workspace"]["roots"].append(PROJECT)
    path = home / ".config/gatescope/workspaces/shop/workspace-model.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(model))


def store_of_one_session(home):
    if not home.exists():
        sys.path.insert(0, str(MAKE_CORPUS.parent))
        import make_corpus

        session = make_corpus.Session(make_corpus.Source(1), PROJECT, make_corpus.START)
        for _ in range(LONG_TURNS):
            session.turn()
        session.write(home / "logs")
    write_project(home)
    measure([GATESCOPE, "ingest", home / "logs"], home)
    return home


@contextmanager
def viewer(home):
    command, environment = [GATESCOPE, "serve", "--no-browser"], {"HOME": home, "PATH": os.environ["PATH"]}
    with subprocess.Popen(
        command, cwd=home / "shop", env=environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def fetch(url):
    with OPENER.open(url) as response:
        return response.read()


def timed(url):
    """Milliseconds: of the first visit, and the median of the others."""
    times = []
    for _ in range(1 + VISITS):
        started = time.perf_counter()
        fetch(url)
        times.append(1000 * (time.perf_counter() - started))
    return times[0], statistics.median(times[1:])


def listed(home):
    command, environment = [GATESCOPE, "sessions", "--limit", "0", "--json"], {"HOME": home}
    return json.loads(subprocess.check_output(command, cwd=home, env=environment))["sessions"]


def session_pages(session):
    return {
        "Replay": f"sessions/{session['id']}",
        "Replay, last turn": f"sessions/{session['id']}?turn=latest",
        "Circuit": f"circuit/{session['id']}",
        "Circuit, last turn": f"circuit/{session['id']}?turn=latest",
        "A session's tokens": f"tokens/{session['id']}",
        "Intent": f"intent/{session['id']}",
    }


def store_pages(session):
    return {
        "Overview": "",
        "Overview of a project": f"?project={PROJECT}",
        "Sessions": "sessions",
        "Sessions, searched": "sessions?q=no+such+prompt",
        "Sessions, by verdict": "sessions?rule=R7&verdict=FAIL",
        "Rule health": "rules",
        "One rule": "rules/R3",
        "Tokens": "tokens",
        "Receipts": "receipts",
        "Setup": "setup",
        "Work items": "work",
        **session_pages(session),
    }


def column(home, pages):
    started = time.perf_counter()
    with viewer(home) as base:
        start = [1000 * (time.perf_counter() - started)]
        return {"Starting the viewer": start} | {name: timed(base + path) for name, path in pages.items()}


def cell(times):
    return ", ".join(f"{each:.0f}" for each in times) + " ms" if times else ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--keep", type=Path, help="build the stores here, and use them again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, size = (options.keep or Path(scratch)).resolve(), options.megabytes
        small, large = (store_of_corpora(folder / f"{count}x{size}", size, count) for count in (1, 10))
        long, sessions = store_of_one_session(folder / "long"), listed(small)
        pages = store_pages(max(sessions, key=lambda session: session["tool_calls"]))
        one, ten = column(small, pages), column(large, pages)
        alone = column(long, session_pages(listed(long)[0]))
        print(
            f"| Page | {len(sessions)} sessions, {size} MB | {len(listed(large)):,} sessions | Ratio "
            f"| {LONG_TURNS:,} turns |\n|---|---|---|---|---|"
        )
    for name in one:
        ratio = ", ".join(f"{many / few:.1f}" for few, many in zip(one[name], ten[name], strict=True))
        print(f"| {name} | {cell(one[name])} | {cell(ten[name])} | {ratio} | {cell(alone.get(name))} |")


if __name__ == "__main__":
    main()
