"""Tries the stated limits of size and nesting, with each process capped at 3 GB and two minutes of CPU.

python tests/benchmarks/limits.py
"""

import json
import tempfile
import zipfile
from contextlib import chdir
from pathlib import Path

from measuring import GATESCOPE, measure

from gatescope.sessions.events.codec import zstd
from scores import write_policy, write_ragas

CAPPED = ["bash", "-c", 'ulimit -d 3000000 -t 120; exec "$@"', "-", GATESCOPE]
MIB = 2**20
PROMPT = b'{"type":"user","uuid":"u","sessionId":"s","message":{"role":"user","content":"Hello"}}\n'


def file_of(name, *parts):
    """Each part is bytes, or bytes and how often they repeat."""
    with Path(name).open("wb") as file:
        for part in parts:
            data, times = part if isinstance(part, tuple) else (part, 1)
            for done in range(0, times, 10_000):
                file.write(data * min(10_000, times - done))
    return name


def sparse(name, size):
    with Path(name).open("wb") as file:
        file.truncate(size)
    return name


def check(name):
    return "check", name, "--policy", write_policy(Path("policy.json"))


def million_rows():
    assert write_ragas(Path("large.json"), 1100, context_words=28) > 10**6
    return check("large.json")


def zip_bomb():
    with (
        zipfile.ZipFile("bomb.eval", "w", zipfile.ZIP_DEFLATED) as log,
        log.open("header.json", "w") as entry,
    ):
        for _ in range(500):
            entry.write(b" " * MIB)
    return check("bomb.eval")


def xml_bomb():
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    return check(
        file_of("a.xml", f'<!DOCTYPE t [<!ENTITY e0 "a">{entities}]><testsuite name="&e9;"/>'.encode())
    )


def many_cells():
    rows = (json.dumps({f"m{row}-{n}": 1 for n in range(10)}).encode() + b"\n" for row in range(10_000))
    return check(file_of("a.jsonl", *rows))


def many_groups():
    rule = {"metric": "m", "operator": "gte", "threshold": 0}
    policy = {"schema_version": "GatescopePolicyV1", "group_by": "g", "rules": [rule]}
    table = file_of("a.csv", b"g,m\n", *(b"g%d,1\n" % n for n in range(1001)))
    return "check", table, "--policy", file_of("groups.json", json.dumps(policy).encode())


def long_score():
    return check(file_of("a.json", b'[{"faithfulness":0.', (b"1", 10**7), b"}]"))


def long_line():
    return "ingest", file_of("a.jsonl", PROMPT, (b"x" * 1024, 2**18), b"\n")


def log_bomb():
    frame = zstd.compress(b" " * MIB + b"\n")
    return "ingest", file_of("a.jsonl.zstd", zstd.compress(PROMPT), (frame, 6400))


def command(text):
    call = {"type": "tool_use", "id": "c", "name": "Bash", "input": {"command": text}}
    record = {"type": "assistant", "sessionId": "s", "message": {"id": "m", "content": [call], "usage": {}}}
    return "ingest", file_of("a.jsonl", PROMPT, json.dumps(record).encode() + b"\n")


# What is tried, the arguments that try it, the exit code, and words that the answer must hold.
TRIALS = [
    ("A Ragas file of 1.1 GB and over a million rows", million_rows, 0, "THRESHOLD_PASSED"),
    ("A score file over 2 GiB", lambda: check(sparse("a.json", 2049 * MIB)), 2, "FILE_TOO_LARGE"),
    ("A table of 6,000,000 rows", lambda: check(file_of("a.csv", b"m\n", (b"1\n", 6_000_000))), 2, "TOO_MANY_ROWS"),
    ("Over 100,000,000 cells", many_cells, 2, "TOO_MANY_CELLS"),
    ("Over 1,000 groups", many_groups, 2, "TOO_MANY_GROUPS"),
    ("JSON nested a million deep", lambda: check(file_of("a.json", (b'{"a":', 10**6))), 2, "JSON_TOO_DEEP"),
    ("XML nested a million deep", lambda: check(file_of("a.xml", (b"<testsuite>", 10**6))), 2, "XML_TOO_DEEP"),
    ("A score of ten million digits", long_score, 2, "METRIC_INCOMPLETE"),
    ("An XML bomb", xml_bomb, 2, "XML_ENTITIES"),
    ("A zip bomb", zip_bomb, 2, "ARCHIVE_TOO_LARGE"),
    ("A policy over 1 MiB", lambda: ("check", "a.json", "--policy", sparse("p.json", 2 * MIB)), 2, "FILE_TOO_LARGE"),
    ("A workspace model over 4 MiB", lambda: ("ingest", "--model", sparse("m.json", 5 * MIB)), 2, "FILE_TOO_LARGE"),
    ("A log line over 128 MiB", long_line, 0, "bad_line"),
    ("A zstd bomb as a log", log_bomb, 2, "200 times"),
    ("A command nested 10,000 deep", lambda: command("$(" * 10_000 + ")" * 10_000), 0, '"tool_calls": 1'),
    ("A command of 5,000 programs", lambda: command("ls && " * 5000 + "ls"), 0, '"tool_calls": 1'),
]  # fmt: skip


def main():
    print("| Input | Result | Time | Memory |\n|---|---|---|---|")
    for title, arguments, code, words in TRIALS:
        with tempfile.TemporaryDirectory() as home, chdir(home):
            run = measure([*CAPPED, *arguments(), "--json"], home, expect=code)
        assert words in run.output, f"{title}: {run.output}"
        print(f"| {title} | {'Refused' if code else 'Read'} | {run.seconds:.1f} s | {run.megabytes:.0f} MB |")


if __name__ == "__main__":
    main()
