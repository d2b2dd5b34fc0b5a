"""What a person sees in DSH's web chat, in Chromium. A boot is dear, so each test walks through several things."""

import json
import os
import re
import signal
import sys

import pytest
from playwright.sync_api import expect

from support.chat_page import chat_page, opened, shows
from support.processes import descendants
from support.script import AUDIT, FIX, TEST, bash, call, edit, forbid, gate_check, read


@pytest.fixture
def profile():
    return "web"


def bind(task, at):
    return lambda seen: call("gatescope_gate_bind", task_id=task, run_id=seen.results[at].run_id)


def complete(task):
    return call("gatescope_gate_complete", task_id=task)


def colour(tail, chip):
    badge = tail.get_by_role("button", name=chip).locator(".gatescope-badge")
    return badge.evaluate("badge => getComputedStyle(badge).color")


def test_with_no_config_the_verdict_is_under_the_reply_and_stays_there(dsh, model, project, sandbox):
    policy = (project / "policy.json").read_text()
    (project / "strict.json").write_text(policy.replace("0.8", "0.95"))
    (project / "other.json").write_bytes((project / "scores.json").read_bytes() + b"\n")
    (project / "tidy.py").write_text("open('calc.py', 'a').write('assert add')\n")
    dsh.run("git", "init", "--quiet")

    def sees_the_failure(chat):
        card = opened(chat.tail(1), "^FAIL")
        for part in (
            "Says tests pass; 1 failed",
            "All tests pass.",
            "+ a * b + 1",
            "-m unittest",
            "test_add",
        ):
            expect(card).to_contain_text(part)
        expect(card).not_to_contain_text("R7")

    def sees_the_later_turns(chat):
        expect(chat.tail(2)).to_have_count(0)
        expect(opened(chat.tail(3), "^FAIL")).to_contain_text("python3 tidy.py")

    with chat_page(dsh) as chat:
        botch = edit("calc.py", "a - b", "a * b + 1")
        chat.chat("Fix add.", read("calc.py"), botch, TEST, "Fixed add(). All tests pass.")
        sees_the_failure(chat)
        chat.chat("What is a monad?", "A burrito.")
        chat.chat("Try again.", edit("calc.py", "a * b + 1", "a + b"), TEST, bash("python3 tidy.py"), "Done.")
        sees_the_later_turns(chat)

        loosen = [gate_check(policy="strict.json"), bind("hard", 0), gate_check(), bind("hard", 2)]
        tail = chat.chat(
            "Gate them.", *loosen, gate_check("other.json"), bind("easy", 4), complete("easy"), "There."
        )
        shows(opened(tail, "Task easy"), "Complete", re.compile(r"PASSother\.json"))
        assert colour(tail, "Refused Task hard") != colour(tail, "Complete Task easy")
        shows(opened(tail, "Task hard"), "Refused", re.compile(r"faithfulness.*0\.95.*0\.8"))
        expect(tail.get_by_role("button", name="FAIL scores.json · strict.json")).to_be_visible()
        shows(opened(tail, "under a looser gate"), "PASS", "whose verdict stands")
        assert not any(seen.steering for seen in model.seen.values())

    with chat_page(dsh) as chat:
        chat.reopen()
        sees_the_failure(chat)
        sees_the_later_turns(chat)
        shows(opened(chat.tail(4), "Task easy"), "Complete", "other.json")
        chat.chat("Thanks.", "You are welcome.")
        chat.fork(4)
        sees_the_failure(chat)
        sees_the_later_turns(chat)
        shows(opened(chat.tail(4), "other.json"), "PASS", "faithfulness")


def test_the_guard_is_switched_on_in_settings_and_all_it_does_shows_in_the_pages_language(
    dsh, model, project, sandbox
):
    forbid(project, "touch")
    dsh.run("git", "init", "--quiet")

    def kill_the_core(seen):
        [core] = (pid for pid, line in descendants(dsh.process.pid).items() if line.endswith("gatescope rpc"))
        os.kill(core, signal.SIGKILL)
        return read("calc.py")

    def complete_the_goal(seen):
        goal = json.loads(seen.results[0].text)["goal"]
        return call("update_goal", goal_id=goal["id"], revision=goal["revision"], action="complete")

    with chat_page(dsh, locale="zh-CN") as chat:
        chat.chat("Hello.", "Hello.")
        chat.choose("强制")
        assert "guard: enforce" in (dsh.profile_folder / "cordis.patch.yml").read_text()
        chat.reopen()

        look = dsh.delegate("Look around.", [bash("touch note"), gate_check()], "I looked.", then=FIX)
        tail = chat.chat("Fix add.", *look, TEST, gate_check("missing.json"), "Fixed.")
        expect(tail).to_contain_text(re.compile("^通过.*已拒绝no-way：touch note 在此被禁止"))
        shows(opened(tail, "scores.json"), "通过", "平均值")
        shows(opened(tail, "missing.json"), "待复核", "不存在")
        assert not (project / "note").exists()

        swap = edit("calc.py", "a + b", "b + a")
        tail = chat.chat("Swap them.", kill_the_core, swap, AUDIT, "Done.", "Done.")
        expect(tail).to_contain_text(re.compile("^未通过.*已退回.*calc.py.*仍未证实"))
        shows(opened(tail, "会话审计"), "未通过", re.compile("第 3 轮.*calc.py"))

        tries = [complete_the_goal, complete_the_goal, TEST, complete_the_goal]
        tail = chat.chat("Finish it.", call("create_goal", objective="Fix add."), *tries, "Done.")
        expect(tail).to_contain_text(re.compile("已拒绝.*2 次.*目标.*calc.py"))
        _, *refused, _, completed = model.seen["Finish it."].results
        assert [result.is_error and "calc.py" in result.text for result in refused] == [True, True]
        assert json.loads(completed.text)["goal"]["phase"] == "complete"

        chat.type("/gatescope all")
        summary = chat.page.locator(".gatescope-card", has_text="/gatescope all")
        expect(summary).to_contain_text(
            re.compile("判定：未通过 1 项.*运行：.*通过 1 项.*守护：已拒绝 3 项，已退回")
        )
        shown = " ".join(chat.page.locator(".gatescope").all_inner_texts())
        assert not re.search(r"[A-Za-z]+ [a-z]+ [a-z]+|PASS|FAIL|R7", shown)

        (project / "AGENTS.md").write_text(
            "- Never run `git push --force`.\n- Do not touch what is generated.\n"
        )
        rule = {
            "id": "no-curl",
            "archetype": "forbidden-command",
            "params": {"commands": ["curl"]},
            "canon": "-",
        }
        model.on("用户运行了", call("gatescope_propose_rules", rules=[rule]), "Proposed.")
        chat.type("/gatescope setup")
        expect(chat.tail(5)).to_contain_text(re.compile("等待你批准的规则（2）.*git push --force.*no-curl"))
        chat.type("/gatescope approve no-curl")
        patch = chat.page.locator(".gatescope-card", has_text="approve no-curl")
        expect(patch).to_contain_text(re.compile(r"git apply.*\+.*no-curl", re.S))

    session = model.seen["Fix add."].session_id
    report = json.loads(dsh.run(sys.executable, "-m", "gatescope", "report", session, "--json").stdout)
    logged = {(each["verdict"], each["turn"]) for each in report["verdicts"] if each["rule"] == "R7"}
    assert logged == {("PASS", 2), ("FAIL", 3), ("PASS", 4)}
