"""What counts as proof for a gate that names a node."""

import pytest

from support.logs import Claude

ROLES = [{"pattern": "STATE.yaml", "kinds": ["state"]}]
GATES = [
    {"id": "brief", "archetype": "context-load", "evidence": {"node": "ledger"}},
    {"id": "code", "archetype": "implementation", "evidence": {"node": "file"}},
    {"id": "any", "evidence": {"node": "file"}},
    {"id": "note", "archetype": "ledger-update", "evidence": {"node": "ledger"}},
    {"id": "seen", "evidence": {"node": "verify"}},
]
EDIT = {"file_path": "src/cart.py", "old_string": "a", "new_string": "b"}


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        (lambda log: log.read().read("STATE.yaml").run("grep -r x src"), {"brief": "PASS"}),
        (lambda log: log.call("Read", file_path="STATE.yaml").result("No such file", error=True), {}),
        (lambda log: log.call("Edit", **EDIT).result("String not found", error=True), {}),
        (lambda log: log.call("mcp__playwright__browser_navigate").result("refused", error=True), {}),
        (lambda log: log.call("Edit", **EDIT), {"code": "REVIEW", "any": "REVIEW"}),
        (lambda log: log.edit(), {"code": "PASS", "any": "PASS"}),
        (lambda log: log.run("ls > files.log"), {"any": "PASS"}),
        (lambda log: log.run("echo x >> STATE.yaml"), {"brief": "PASS", "any": "PASS", "note": "PASS"}),
    ],
)
def test_only_a_change_that_happened_is_proof_of_one(report, model_file, work, expected):
    gates = report(work(Claude().user()).say("So."), model=model_file(roles=ROLES, gates=GATES))["gates"]
    assert {gate["id"]: gate["verdict"] for gate in gates if gate["verdict"]} == expected


def test_a_gate_names_its_node_as_the_circuit_does_and_only_the_turns_that_changed(report, model_file):
    log = Claude().user().read().say("So.").user().edit().say("So.")
    (gate,) = report(log, model=model_file(gates=GATES[1:2]))["gates"]
    assert (gate["reason"], gate["turns"]) == ("The session made a change in “Files”.", [2])
