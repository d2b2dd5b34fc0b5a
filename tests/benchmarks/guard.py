"""The time that the live guard adds to each tool call, in the real DSH with a scripted model.

python tests/benchmarks/guard.py [CALLS]

A probe plugin times all of DSH's `tools/pre-execute` listeners, with the guard off and then enforcing.
"""

import argparse
import json
import statistics
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from support.dsh import Dsh
from support.model import ScriptedModel
from support.script import TEST, bash, edit, plant_bug, read, write
from support.toolchain import CHECKOUT

WINDOW = 100
PROBE = """
import { appendFileSync } from 'node:fs'
export function apply(host, { log }) {
  const timed = async (_call, next) => {
    const started = performance.now()
    const decision = await next()
    appendFileSync(log, `${performance.now() - started}\\n`)
    return decision
  }
  host.on('tools/pre-execute', timed, { prepend: true })
}
"""
RULES = {
    "forbidden-command": {"commands": ["git push --force", "rm -rf"]},
    "command-before-command": {"command": "git commit", "requires": ["python3 -m unittest"]},
    "path-boundary": {"boundary_prefixes": ["/secrets/"]},
    "test-tampering": {},
    "retry-loop": {},
}
"""Each of severity fail, beside the presets."""


def steps(calls):
    """Five calls to a new file each time, so that what the rules remember keeps growing."""
    source = "".join(f"value_{line} = {line}\n" for line in range(100))
    for n in range(calls // 5):
        path = f"src/part_{n}.py"
        last = TEST if n % 10 == 9 else bash(f"cd src && grep -n value_7 part_{n}.py | head -5")
        yield [write(path, source), read(path), edit(path, "value_0 =", "first ="), read("calc.py"), last]


def milliseconds(guard, calls):
    with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as model:
        dsh = Dsh(Path(scratch), model)
        dsh.plugin("add", CHECKOUT)
        plant_bug(dsh.workspace)
        rules = [
            {"id": name, "archetype": name, "severity": "fail", "params": p} for name, p in RULES.items()
        ]
        (dsh.workspace / ".gatescope").mkdir()
        (dsh.workspace / ".gatescope/workspace-model.json").write_text(
            json.dumps({"schema_version": 1, "rules": rules})
        )
        (probe := dsh.home / "probe.mjs").write_text(PROBE)
        log = dsh.home / "times"
        dsh.rows = [{"insert": [{"id": "probe", "name": str(probe), "config": {"log": str(log)}}]}]
        dsh.config = {"guard": guard, "python": sys.executable}
        turn = dsh.chat(*steps(calls), bash("rm -rf nothing"), "I am not done yet.")
        denied = [result.call for result in turn.results if "Gatescope denied" in result.text]
        assert denied == [bash("rm -rf nothing")] * (guard == "enforce") and "Gatescope" not in turn.stderr
        return [float(line) for line in log.read_text().split()][:calls]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("calls", nargs="?", type=int, default=1000)
    calls = parser.parse_args().calls
    print("| Guard | Calls | Median | 95th percentile |\n|---|---|---|---|")
    for guard in ("off", "enforce"):
        times = milliseconds(guard, calls)
        for first, last in ((10, 9 + WINDOW), (calls - WINDOW + 1, calls), (2, calls)):
            part = times[first - 1 : last]
            median, high = statistics.median(part), statistics.quantiles(part, n=20)[-1]
            print(f"| {guard} | {first} to {last} | {median:.1f} ms | {high:.1f} ms |")
        print(f"| {guard} | 1, while the core starts | {times[0]:.0f} ms | |", flush=True)


if __name__ == "__main__":
    main()
