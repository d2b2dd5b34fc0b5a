"""`kill -9` during a check. Ingest is killed in tests/sessions/logs, and set-up in tests/bridge."""

import json
import subprocess
import sys

import pytest

# Forks once for each operation on the state folder, and kills the child just before that one.
_KILLER = """
import itertools, os, sys
from gatescope.surfaces import cli
import gatescope.tools.check, gatescope_builtin.engines.threshold

def die_at(step):
    def hook(event, arguments):
        if os.environ["GATESCOPE_STATE_DIR"] in repr(arguments) and next(steps) == step:
            os.kill(os.getpid(), 9)
    steps = itertools.count()
    sys.addaudithook(hook)

sys.argv = ["gatescope", "check", sys.argv[1], "--policy", "policy.json", "--json"]
for step in itertools.count():
    if not os.fork():
        die_at(step)
        cli.main()
    if not os.WIFSIGNALED(os.wait()[1]):
        print(step, file=sys.stderr)
        break
"""


@pytest.mark.parametrize(("name", "verdict"), [("good.json", "PASS"), ("bad.json", "FAIL")])
def test_a_check_killed_at_any_step_leaves_a_whole_receipt_or_none(gatescope, files, name, verdict):
    earlier = gatescope("check", "good.json", "--policy", "policy.json", "--json").json["run_id"]
    done = subprocess.run([sys.executable, "-c", _KILLER, name], capture_output=True, text=True, check=True)
    assert int(done.stderr) >= 10
    assert json.loads(done.stdout)["verdict"] == verdict

    listed = gatescope("list", "--json").json
    verdicts = {item["run_id"]: item["current_verdict"] for item in listed["items"]}
    assert (listed["damaged"], verdicts.pop(earlier), set(verdicts.values())) == ([], "PASS", {verdict})
