import copy
import csv
import io
from datetime import UTC, datetime

import pytest
from genai_prices import Usage, calc_price

from gatescope.tools.logs.report import session_report
from gatescope.tools.logs.sessions import list_sessions
from gatescope.tools.tool import Caller
from support.logs import Claude, Codex, fresh_id


def test_only_what_a_person_asked_is_a_turn(listed, logs):
    log = Claude().user().say().user("[Request interrupted by user]").user("<bash-input>ls</bash-input>")
    log.user("<command-name>/model</command-name>").user("<local-command-stdout>ok").user(
        "Summary", isCompactSummary=True
    )
    log.user("<command-name>/review</command-name>").attach(
        "queued_command", prompt="And hurry."
    ).say().notify(0)
    log.save(logs)
    assert listed()["totals"]["turns"] == 2


def test_a_response_counts_once_with_its_final_usage(listed, logs):
    Claude().user().say(id="m", output=1).say(id="m", output=70).say(id="m", output=70).save(logs)
    Codex().user().say().tokens(again=True).save(logs)
    assert listed()["totals"]["tokens"] == {
        "input": 101,
        "output": 80,
        "cache_read": 9900,
        "cache_write": 100,
    }


@pytest.mark.parametrize("order", [1, -1])
def test_copied_history_is_credited_to_the_original_in_any_order(listed, logs, order):
    original = Claude().user().edit().say()
    fork = copy.deepcopy(original)
    fork.id = fresh_id()
    fork.user("Go on.").say()
    for log in [original, fork][::order]:
        found = listed(log.save(logs))
    sessions = {session["id"]: session for session in found["sessions"]}
    assert (sessions[original.id]["tokens"]["output"], sessions[original.id]["shared"]) == (20, None)
    assert (sessions[fork.id]["tokens"]["output"], sessions[fork.id]["shared"]["tokens"]["output"]) == (
        10,
        20,
    )
    assert (found["totals"]["turns"], found["totals"]["tool_calls"]) == (2, 1)


def test_a_subagent_belongs_to_its_turn_and_an_orphan_is_kept(gatescope, listed, logs):
    log = Claude().user().say().user("Look.")
    child = log.subagent().read().say(model="claude-haiku-4-5")
    log.join(child, "12345").say()
    orphan = copy.deepcopy(log).subagent("Nobody asked.").say()
    for each in (orphan, child, log):
        each.save(logs)
    (session,) = listed()["sessions"]
    assert (session["tool_calls"], session["unlinked_subagents"]) == (2, 1)
    found = {each["linked"]: each for each in gatescope("report", log.id[:8], "--json").json["subagents"]}
    assert (found[True]["turn"], found[True]["returned_chars"], found[True]["tokens"]["output"]) == (2, 5, 20)
    assert found[False]["returned_chars"] is None


def test_a_codex_child_counts_in_its_parent_even_if_it_is_read_first(listed, logs):
    parent = Codex()
    child = (
        Codex(source={"subagent": {"thread_spawn": {"parent_thread_id": parent.id}}}).user().run("ls").say()
    )
    parent.user().tool("spawn_agent", f'{{"agent_id": "{child.id}"}}').say()
    listed(child.save(logs))
    (session,) = listed(parent.save(logs))["sessions"]
    assert (session["id"], session["turns"], session["tool_calls"], session["subagents"]) == (
        parent.id,
        1,
        2,
        1,
    )


def test_each_agents_own_folder_is_read_by_default(gatescope, home, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    Claude().user().say().save(home / ".claude/projects/shop")
    Codex().user().say().save(tmp_path / "sessions/2026")
    assert {session["source"] for session in gatescope("sessions", "--json").json["sessions"]} == {
        "claude-code",
        "codex",
    }
    assert gatescope("sessions", "--source", "claude").code == 2


def test_a_models_answers_are_bounded_and_paged(home):
    for _ in range(101):
        log = Claude().user().say()
        log.save(home / ".claude/projects/shop")
    first = list_sessions({"limit": 0}, Caller(all_projects=True))
    assert (len(first.sessions), first.next_offset) == (100, 100)
    assert len(list_sessions({"offset": 100}, Caller(all_projects=True)).sessions) == 1
    assert session_report({}, Caller(session_id=log.id)).session.id == log.id


@pytest.mark.parametrize("read", [9000, 300_000])
def test_cost_is_the_price_lists(gatescope, listed, logs, read):
    Claude().user().say(read=read).save(logs)
    listed()
    usage = Usage(input_tokens=read + 101, cache_read_tokens=read, cache_write_tokens=100, output_tokens=10)
    price = calc_price(usage, "claude-sonnet-4-5", genai_request_timestamp=datetime(2026, 7, 1, tzinfo=UTC))
    totals = gatescope("usage", "--json").json["totals"]
    assert totals["cost"] == pytest.approx(float(price.total_price), abs=1e-6)
    assert totals["cache_hit_rate"] == read / (read + 101)


def test_usage_is_grouped_filtered_and_honest_about_prices(gatescope, listed, logs):
    Claude("=cmd").user().edit().say(model="homemade").wait(3 * 86400).user().say().save(logs)
    listed()

    def rows(*options):
        return {row["key"]: row for row in gatescope("usage", *options, "--json").json["rows"]}

    assert {day: row["requests"] for day, row in rows().items()} == {"2026-07-01": 2, "2026-07-04": 1}
    assert list(rows("--until", "2026-07-01")) == ["2026-07-01"]
    assert (rows("--by", "tool")["Edit"]["requests"], rows("--by", "model")["homemade"]["cost"]) == (1, None)
    assert "unpriced" in gatescope("usage", "--by", "model").text
    table = list(csv.DictReader(io.StringIO(gatescope("usage", "--by", "request", "--csv").text)))
    assert ({row["project"] for row in table}, len({row["id"] for row in table})) == ({"'=cmd"}, 3)
