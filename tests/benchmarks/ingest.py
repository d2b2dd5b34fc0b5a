"""Ingest with rules beside hscope, and counting beside ccusage, on generated or real Claude Code logs.

python tests/benchmarks/ingest.py [MEGABYTES or FOLDER...] [--one-log MEGABYTES] [--rounds N]
"""

import argparse
import json
import shutil
import tempfile
import uuid
from collections import defaultdict
from pathlib import Path

from corpus import make_corpus, sessions_by_size
from measuring import GATESCOPE, best, measure, peer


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


def compare(source, scratch, hscope, ccusage, rounds):
    """The programs take turns, so that a change in the machine's speed meets them all alike."""
    corpus, home = scratch / "corpus", scratch / "home"
    name, logs, runs = make_corpus(source, corpus), sessions_by_size(corpus), defaultdict(list)
    database, found = home / "hscope.db", {"CLAUDE_CONFIG_DIR": str(corpus)}

    def start_afresh():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()

    for _ in range(rounds):
        start_afresh()
        for case in ("cold", "unchanged", "one turn more"):
            if case == "one turn more":
                append_turn(logs[len(logs) // 2])
            runs[f"`ingest`, {case}", "ours"].append(measure([GATESCOPE, "ingest", corpus], home))
            read = measure([hscope, "ingest", "--projects", corpus / "projects", "--db", database], home)
            runs[f"`ingest`, {case}", "hscope"].append(
                read + measure([hscope, "rules", "--db", database], home)
            )
        for ours, theirs in {"usage": "daily", "sessions": "session"}.items():
            start_afresh()
            runs[f"`{ours}`, cold", "ours"].append(measure([GATESCOPE, ours, "--json"], home, **found))
            runs[f"`{ours}`, cold", "ccusage"].append(
                measure([ccusage, theirs, "--offline", "--json"], home, **found)
            )
    for (case, other), measured in runs.items():
        if other != "ours":
            ours, theirs = best(runs[case, "ours"]), best(measured)
            ratio = (
                f"{theirs / ours} times as fast" if other == "hscope" else f"{ours / theirs} times as long"
            )
            print(
                f"| {name}, {case} | {ours} | {other}: {theirs} | {ratio} | {ours.megabytes:.0f} MB |",
                flush=True,
            )


def one_log(megabytes, scratch):
    """Many sessions' records in one file, under one session id."""
    corpus, path = scratch / "parts", scratch / "one" / f"{uuid.uuid4()}.jsonl"
    path.parent.mkdir()
    seed = 0
    with path.open("wb") as file:
        while file.tell() < megabytes * 10**6:
            make_corpus(200, corpus, seed := seed + 1)
            for part in corpus.glob("projects/*/*.jsonl"):
                file.write(part.read_bytes())
    run = measure([GATESCOPE, "ingest", path], path.parent)
    print(
        f"| one log of {path.stat().st_size / 1e6:.0f} MB | {run.seconds:.1f} s | | | {run.megabytes:.0f} MB |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", default=[20, 200])
    parser.add_argument("--one-log", type=int)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    hscope, ccusage = peer("hscope==0.1.3", "hscope"), peer("npm:ccusage@20.0.24", "ccusage")
    print("| Case | Gatescope | Peer | Ratio | Largest process |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for source in options.sources:
            compare(source, Path(scratch), hscope, ccusage, options.rounds)
        if options.one_log:
            one_log(options.one_log, Path(scratch))


if __name__ == "__main__":
    main()
