import json
import subprocess
import sys

_WORKER = """
import json, sys
from gatescope.tools.catalog import TOOLS
from gatescope.tools.logs.ingest import ingest
from gatescope.tools.tool import Caller

def call(tool, **arguments):
    return tool(arguments, Caller(is_person=True)).value("en")

sys.stdin.read()
for _ in range(3):
    good = call(TOOLS["gate_check"], archive_path="good.json", policy_path="policy.json")
    bad = call(TOOLS["gate_check"], archive_path="bad.json", policy_path="policy.json")
    signed = call(TOOLS["gate_export"], run_id=good["run_id"], format="attestation")
    turns = call(ingest, paths=["logs"])["totals"]["turns"]
    audit = call(TOOLS["session_audit"], session_id=sys.argv[1])
    print(json.dumps([good["verdict"], bad["verdict"], turns, audit["verdict"], signed["path"]]))
"""


def test_eight_processes_share_a_new_state_folder_and_one_signing_key(gatescope, files, unchecked):
    command = [sys.executable, "-c", _WORKER, unchecked.id]
    workers = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(8)]
    for worker in workers:
        worker.stdin.close()
    rounds = []
    for worker in workers:
        with worker:
            rounds += map(json.loads, worker.stdout)

    assert [each[:4] for each in rounds] == [["PASS", "FAIL", 2, "FAIL"]] * 24
    assert {gatescope("verify", each[4]).code for each in rounds} == {0}
    listed = gatescope("list", "--limit", 200, "--json").json
    assert (listed["total"], listed["damaged"]) == (72, [])
    assert {item["freshness"] for item in listed["items"]} == {"FRESH"}
