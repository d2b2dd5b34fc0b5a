"""The core's answer to a card."""

from gatescope.tools.check import gate_check
from gatescope.tools.dsh.card import card
from gatescope.tools.tool import Caller
from scores.samples import gate, records, write


def test_a_batch_is_a_pass_only_if_every_file_has_a_current_pass_of_this_session(
    tmp_path, monkeypatch, state
):
    monkeypatch.chdir(tmp_path)
    own, policy = Caller(session_id="own"), write("policy.json", gate())

    def check(name, caller=own):
        return gate_check({"archive_path": write(name, records(0.9)), "policy_path": policy}, caller).run_id

    def verdict(*run_ids, caller=own, **question):
        return card({"run_ids": run_ids, **question}, caller).verdict

    first, second, nobodys = check("a.json"), check("b.json"), check("c.json", Caller())
    files = sorted(state.rglob("*"))
    assert verdict(first, second) == "PASS"
    assert verdict(first, unrecorded=["FAIL"]) == "FAIL"
    for doubtful in (
        verdict(),
        verdict(first, "gone"),
        verdict(first, nobodys),
        verdict(nobodys, caller=Caller()),
        verdict(first, unrecorded=["REVIEW"]),
        verdict(unrecorded=["PASS"]),
    ):
        assert doubtful == "REVIEW"
    assert sorted(state.rglob("*")) == files
