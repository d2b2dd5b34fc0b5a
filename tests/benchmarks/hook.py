"""The whole-process time of `gatescope hook`, while a generated Claude Code session grows.

python tests/benchmarks/hook.py [CALLS...]
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import CHECKOUT

sys.path.append(str(CHECKOUT / "tests"))
from support.logs import Claude

HOOK = [sys.executable, "-P", "-m", "gatescope", "hook"]  # as `--install` prints it
RULE = {"id": "X", "archetype": "forbidden-command", "severity": "fail", "params": {"commands": ["git push"]}}
ROUNDS, SLOW_ROUNDS = 40, 10


def cpu_of_children():
    """The resident is no child, so its share shows only in the time."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class Session:
    def __init__(self, home, calls):
        self.home, self.log = home, Claude(home)
        (home / ".gatescope").mkdir()
        (home / ".gatescope/workspace-model.json").write_text(
            json.dumps({"schema_version": 1, "rules": [RULE]})
        )
        for number in range(calls // 5):
            path = f"src/part{number}.py"
            self.log.user().read(path, "x" * 4000).run("git status").edit(path).run("pytest").run("ls").say()
        self.path = self.log.user().edit().save(home, live=True)

    def milliseconds(self, command, payload, expected):
        self.log.records.clear()
        with self.path.open("ab") as file:
            file.write(self.log.run("git status").data)
        common = {"session_id": self.log.id, "cwd": self.log.cwd, "transcript_path": str(self.path)}
        text = json.dumps(common | payload)
        environment = {"HOME": str(self.home), "PATH": os.environ["PATH"]}
        started, used = time.perf_counter(), cpu_of_children()
        done = subprocess.run(
            command, input=text, env=environment, capture_output=True, text=True, check=True
        )
        taken = time.perf_counter() - started
        assert expected in done.stdout if expected else not done.stdout, done.stdout
        return taken * 1000, (cpu_of_children() - used) * 1000

    def end_the_resident(self):
        for path in self.home.rglob("*"):
            if path.is_socket():
                path.unlink()


def bash(command):
    return {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}


def measure(session, calls):
    stop = {
        "hook_event_name": "Stop",
        "stop_hook_active": False,
        "last_assistant_message": "Done. All tests pass.",
    }
    session.milliseconds(HOOK, bash("ls"), "")
    cases = {
        "Python doing nothing": ([sys.executable, "-c", ""], {}, "", ROUNDS),
        "A call goes through": (HOOK, bash("ls"), "", ROUNDS),
        "A call is denied": (HOOK, bash("git push"), '"deny"', ROUNDS),
        "A stop is judged": (HOOK, stop, "src/cart.py", ROUNDS),
        "The first call, or any without a resident": ([*HOOK, "--no-resident"], bash("ls"), "", SLOW_ROUNDS),
    }
    runs = {case: [] for case in cases}
    for number in range(ROUNDS):  # in turns, so that a change in the machine's speed meets all cases alike
        for case, (*run, rounds) in cases.items():
            runs[case] += [session.milliseconds(*run)] if number < rounds else []
    bare = [statistics.median(each) for each in zip(*runs["Python doing nothing"], strict=True)]
    for case, measured in runs.items():
        times, cpu = zip(*measured, strict=True)
        middle, high = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
        ratio = f"{middle / bare[0]:.1f} ({statistics.median(cpu) / bare[1]:.1f})"
        print(f"| {case} | {calls:,} | {middle:.0f} ms | {high:.0f} ms | {ratio} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="*", type=int, default=[10, 1000])
    lengths = parser.parse_args().calls
    print(
        "| Case | Calls in the log at first | Median | 95th percentile | Times Python's (CPU) |\n|---|---|---|---|---|"
    )
    for calls in lengths:
        with tempfile.TemporaryDirectory() as home:
            session = Session(Path(home), calls)
            try:
                measure(session, calls)
            finally:
                session.end_the_resident()


if __name__ == "__main__":
    main()
