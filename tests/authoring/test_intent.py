import pytest

from gatescope.sessions.workspace.pins import pin, pinned
from gatescope.tools.authoring.intent import judge_intent
from gatescope.tools.tool import Caller

STRAYED = {
    "aligned": False,
    "rabbit_hole_turns": [1, 7],
    "drift_note": "It rewrote the footer.",
    "rationale": ".",
}


@pytest.fixture
def log(shop):
    log = shop.session("Fix the rounding. password=hunter22").edit(new="private_code()").run("pytest").say()
    shop.store(log)
    return log


def test_without_a_provider_it_says_so(gatescope, log):
    outcome = gatescope("intent", log.id, "--consent")
    assert outcome.code == 0 and "No language model is set up." in outcome.text


def test_it_shows_what_it_will_send_and_sends_that_on_consent(gatescope, log, llm):
    llm.answer = STRAYED
    shown = gatescope("intent", log.id, "--json").json["request"]
    assert not llm.requests
    assert "Fix the rounding." in shown and "hunter22" not in shown and "private_code" not in shown
    assert gatescope("intent", log.id, "--consent", "--json").json["opinion"]["rabbit_hole_turns"] == [1]
    assert [request["messages"][0]["content"] for request in llm.requests] == [shown]


def test_a_providers_fault_is_named_and_nothing_is_sent_again(log, llm):
    faults = {401: "LLM_REFUSED", 402: "NO_CREDIT", 429: "LIMITED", 503: "PROVIDER_DOWN", 200: "ANSWER_CUT"}
    llm.answer, llm.ending = '{"aligned": tr', "length"
    for status, code in faults.items():
        llm.status = status
        assert judge_intent({"session_id": log.id, "consent": True}, Caller()).reason_codes == [code]
    assert len(llm.requests) == len(faults)


def test_consent_to_one_text_does_not_send_another(shop, gatescope, log, llm):
    digest = gatescope("intent", log.id, "--json").json["request_digest"]
    shop.store(log.user("And something private.").say())
    assert not judge_intent({"session_id": log.id, "consent": True, "request_digest": digest}, Caller()).sent
    assert not llm.requests


def test_an_opinion_outlasts_rejudging_and_decides_no_gate(shop, gatescope, log, llm):
    llm.answer = STRAYED
    gatescope("intent", log.id, "--consent")
    gatescope("setup")
    gatescope("ingest", "--force")
    assert gatescope("audit", log.id, "--json").json["verdict"] == "PASS"
    shop.store(log.user("More.").say())
    text = gatescope("intent", log.id).text
    assert "It rewrote the footer." in text and "has gone on since turn 1" in text
    assert len(llm.requests) == 1


def test_an_answer_that_is_no_opinion_is_not_kept(gatescope, log, llm):
    llm.answer = {"aligned": "mostly"}
    assert gatescope("intent", log.id, "--consent", "--json").json["reason_codes"] == ["ANSWER_INVALID"]
    assert gatescope("intent", log.id, "--json").json["opinion"] is None


def test_a_model_can_forbid_it(shop, gatescope, log, llm):
    shop.write(
        ".gatescope/workspace-model.json", {"schema_version": 1, "rules": [{"id": "B1", "enabled": False}]}
    )
    assert gatescope("intent", log.id, "--consent", "--json").json["reason_codes"] == ["INTENT_DISABLED"]
    assert not llm.requests


def test_forget_takes_the_opinion_and_the_pin_of_that_session_only(shop, gatescope, log, llm, state):
    llm.answer, other = STRAYED, shop.store(shop.session().say())
    for session in (log.id, other):
        gatescope("intent", session, "--consent")
        pin(session, str(shop.root))
    assert gatescope("forget", log.id).code == 0
    assert not pinned(log.id) and pinned(other)
    assert [other in path.read_text() for path in (state / "intent").iterdir()] == [True]
