"""Ingest with rules, beside hscope and ccusage, on generated Claude Code logs.

python tests/benchmarks/ingest.py [MEGABYTES...] [--one-log MEGABYTES]
"""

import argparse
import json
import shutil
import sys
import tempfile
import uuid
from pathlib import Path

from measuring import CHECKOUT, GATESCOPE, measure, peer

MAKE_CORPUS = CHECKOUT.parent / "shared/tools/make_corpus.py"
ROUNDS = 5


def append_turn(log):
    def record(kind, **message):
        ids = {"uuid": str(uuid.uuid4()), "promptId": str(uuid.uuid4()), "sessionId": log.stem}
        return (
            json.dumps({"type": kind, "timestamp": "2027-01-01T00:00:00Z", **ids, "message": message}) + "\n"
        )

    reply = {
        "id": str(uuid.uuid4()),
        "stop_reason": "end_turn",
        "usage": {"input_tokens": 1, "output_tokens": 1},
    }
    with log.open("a") as file:
        file.write(
            record("user", content="And now?")
            + record("assistant", content=[{"type": "text", "text": "So."}], **reply)
        )


def compare(megabytes, scratch, hscope, ccusage):
    corpus, home = scratch / "corpus", scratch / "home"
    shutil.rmtree(corpus, ignore_errors=True)
    measure([sys.executable, MAKE_CORPUS, corpus, megabytes, 1], scratch)
    logs = sorted(corpus.glob("projects/*/*.jsonl"), key=lambda path: path.stat().st_size)
    database = home / "hscope.db"
    times = {case: ([], []) for case in ("cold", "unchanged", "one turn more")}
    counts = []
    for _ in range(ROUNDS):
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        for case, (ours, theirs) in times.items():
            if case == "one turn more":
                append_turn(logs[len(logs) // 2])
            ours.append(measure([GATESCOPE, "ingest", corpus], home))
            read = measure([hscope, "ingest", "--projects", corpus / "projects", "--db", database], home)
            theirs.append(read.seconds + measure([hscope, "rules", "--db", database], home).seconds)
        counts.append(
            measure([ccusage, "daily", "--offline", "--json"], home, CLAUDE_CONFIG_DIR=str(corpus)).seconds
        )
    for case, (ours, theirs) in times.items():
        best, memory = min(run.seconds for run in ours), max(run.megabytes for run in ours)
        print(
            f"| {megabytes} MB, {case} | {best:.2f} s | {min(theirs):.2f} s "
            f"| {min(theirs) / best:.1f} | {memory:.0f} MB |"
        )
    print(f"| {megabytes} MB, ccusage (tokens only) | | {min(counts):.2f} s | | |")


def one_log(megabytes, scratch):
    """Many sessions' records in one file, under one session id."""
    corpus, path = scratch / "parts", scratch / "one" / f"{uuid.uuid4()}.jsonl"
    path.parent.mkdir()
    seed = 0
    with path.open("wb") as file:
        while file.tell() < megabytes * 10**6:
            shutil.rmtree(corpus, ignore_errors=True)
            measure([sys.executable, MAKE_CORPUS, corpus, 200, seed := seed + 1], scratch)
            for part in corpus.glob("projects/*/*.jsonl"):
                file.write(part.read_bytes())
    run = measure([GATESCOPE, "ingest", path], path.parent)
    print(
        f"| one log of {path.stat().st_size / 1e6:.0f} MB | {run.seconds:.1f} s | | | {run.megabytes:.0f} MB |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[20, 200])
    parser.add_argument("--one-log", type=int)
    options = parser.parse_args()
    hscope, ccusage = peer("hscope==0.1.3", "hscope"), peer("npm:ccusage@20.0.24", "ccusage")
    print("| Case | Gatescope | Peer | Times as fast | Largest process |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for megabytes in options.sizes:
            compare(megabytes, Path(scratch), hscope, ccusage)
        if options.one_log:
            one_log(options.one_log, Path(scratch))


if __name__ == "__main__":
    main()
