"""What Claude Code's log says outside a call's own result."""

import pytest

from gatescope.api import GAP, Command, PlanMode, Reply
from support.logs import Claude

PIPED = "pytest -q 2>&1 | tail -5"
FILE = "/tmp/claude/shop/tasks/b1.output"
GREEN, RED = "3 passed in 0.1s", "1 failed, 2 passed in 0.1s"


def started():
    return Claude().user().edit().background(PIPED)


def read_file(log, text, **file):
    numbered = "\n".join(f"{number:6}→{line}" for number, line in enumerate(text.split("\n"), 1))
    shown = {"startLine": 1, "numLines": 2, "totalLines": 2} | file
    return log.call("Read", file_path=FILE).result(numbered, file=shown)


LOOKS = {
    "Read": lambda log, text: read_file(log.notify(0), text),
    "Read to the closing line": lambda log, text: read_file(log, f"{text}\n\n[exited with code 0]\n"),
    "cat": lambda log, text: log.notify(0).run(f'echo "== log =="; cat {FILE}', output=f"== log ==\n{text}"),
    "tail": lambda log, text: log.notify(0).run(f"sleep 5 && tail -n 20 {FILE}", output=text),
    "TaskOutput": lambda log, text: log.call("TaskOutput", task_id="b1").result(
        task={"status": "completed", "exitCode": 0, "output": text}
    ),
    "TaskOutput as text": lambda log, text: log.call("TaskOutput", task_id="b1").result(
        f"<status>completed</status>\n<exit_code>0</exit_code>\n<output>\n{text}\n</output>"
    ),
    "BashOutput in parts": lambda log, text: (
        log.call("BashOutput", bash_id="b1")
        .result(status="running", stdout=text)
        .call("BashOutput", bash_id="b1")
        .result(status="completed", exitCode=0, stdout="")
    ),
}


@pytest.mark.parametrize("look", LOOKS.values(), ids=LOOKS)
@pytest.mark.parametrize(("text", "outcome"), [(GREEN, "passed"), (RED, "failed")])
def test_output_read_later_decides_a_piped_check(facts, look, text, outcome):
    assert facts(look(started(), text).say()).checks == [outcome]


@pytest.mark.parametrize(
    "look",
    [
        lambda log: log.notify(0),
        lambda log: log.notify(0).run(f"grep passed {FILE}", output=GREEN),
        lambda log: log.notify(0).run(f'echo "{GREEN}"; cat {FILE}', output=GREEN),
        lambda log: log.notify(0).run(f"cat {FILE} other.log", output=GREEN),
        lambda log: log.call("TaskStop", task_id="b1").result(),
    ],
)
def test_a_doubtful_look_proves_no_pass(facts, look):
    assert facts(look(started()).say()).checks == ["unknown"]


@pytest.mark.parametrize(
    "look",
    [
        lambda log: read_file(log, GREEN).notify(0),
        lambda log: read_file(log.notify(0), GREEN, totalLines=90),
        lambda log: log.notify(0).run(f"tail -1 {FILE}", output=GREEN),
    ],
)
def test_a_partial_look_is_marked_as_cut(facts, look):
    output = [each for each in facts(look(started()).say()).events if type(each) is Command][-1].output
    assert (GREEN in output, GAP in output) == (True, True)


def test_a_monitor_is_a_command(facts):
    log = Claude().user().call("Monitor", command="sed -i s/1/2/ cart.py; pytest").result(taskId="m1")
    log.user(f"<task-notification><task-id>m1</task-id><event>{RED}</event></task-notification>")
    summary = '<status>failed</status><summary>Monitor "exit 0" script failed (exit 1)</summary>'
    found = facts(log.user(f"<task-notification><task-id>m1</task-id>{summary}</task-notification>").say())
    assert (found.files_changed, found.checks) == ({"cart.py"}, ["failed"])


class TestSavedOutput:
    def log(self, folder="/home/me/.claude/projects/shop/s/tool-results"):
        preview = f"Output too large. Full output saved to: {folder}/b9.txt\n\nPreview (first 2KB):\n{GREEN}"
        return (
            Claude()
            .user()
            .run("pytest | cat", output=f"<persisted-output>\n{preview}\n...\n</persisted-output>")
        )

    def place(self, log, logs):
        (folder := logs / log.id / "tool-results").mkdir(parents=True)
        return folder / "b9.txt"

    def test_is_read_from_the_sessions_folder(self, facts, logs):
        self.place(log := self.log(), logs).write_text("noise\n" * 9000 + RED + "\nnoise" * 9000)
        assert facts(log.say()).checks == ["failed"]

    def test_is_read_from_nowhere_else(self, facts, logs, tmp_path):
        (elsewhere := tmp_path / "tool-results").mkdir()
        (elsewhere / "b9.txt").write_text(RED)
        self.place(log := self.log(elsewhere), logs).symlink_to(elsewhere / "b9.txt")
        assert [each.output for each in facts(log.say()).events if type(each) is Command] == [GREEN + GAP]

    def test_counts_when_the_agent_reads_it(self, facts):
        log = self.log().run("cat /home/me/.claude/projects/shop/s/tool-results/b9.txt", output=RED)
        assert facts(log.say()).checks == ["failed"]


@pytest.mark.parametrize(("more", "changed"), [(0, {"cart.py"}), (300, set())])
def test_the_hosts_list_of_changed_files_counts_if_it_is_whole(facts, more, changed):
    files = [{"filePath": "/srv/shop/cart.py", "hunks": [{"lines": ["-a", "+b"]}]}]
    log = Claude().user().call("Bash", command="./regen")
    log.result("", stdout="", bashEditDiff={"files": files, "moreFiles": more})
    assert facts(log.say()).files_changed == changed


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        (lambda log: log.result("queued", state="queued"), "unknown"),
        (lambda log: log.result([{"type": "job_reference", "id": "j"}]), "unknown"),
        (lambda log: log.result("", stdout="", exitCode=2), "failed"),
        (lambda log: log.result("Policy says no.", error=True), "refused"),
    ],
)
def test_a_result_in_another_shape_is_no_exit_0(facts, answer, outcome):
    events = facts(answer(Claude().user().call("Bash", command="make")).say()).events
    assert [each.outcome for each in events if type(each) is Command] == [outcome]


@pytest.mark.parametrize("own_log", [False, True])
def test_a_subagent_nested_in_progress_records_counts_once(facts, own_log):
    log = Claude().user()
    child = log.subagent().edit().run("pytest", 1, RED)
    for record in child.records:
        data = {"type": "agent_progress", "agentId": child.extra["agentId"], "message": record}
        log.record("progress", data=data)
    found = facts(log.join(child).say(), *[child] * own_log)
    assert (found.files_changed, found.checks) == ({"src/cart.py"}, ["failed"])
    assert (found.session["tool_calls"], found.session["subagents"]) == (3, 1)
    assert found.session["tokens"]["output"] == 40


@pytest.mark.parametrize(("logged", "verdict"), [(True, "PASS"), (False, "REVIEW")])
def test_a_workflow_without_its_subagents_logs_leaves_doubt(facts, gatescope, logs, logged, verdict):
    log = Claude().user().edit().run("pytest", output=GREEN)
    child = log.subagent().say("Looked.")
    del log.records[-1]
    log.call("Workflow", script="await agent('x')").result(status="async_launched", taskId="w1", runId="wf_1")
    if logged:
        (folder := logs / log.id / "subagents/workflows/wf_1").mkdir(parents=True)
        (folder / f"agent-{child.extra['agentId']}.jsonl").write_bytes(child.data)
        (folder / "journal.jsonl").write_text('{"type": "launched"}\n')
    facts(log.say())
    assert gatescope("audit", log.id, "--json").json["verdict"] == verdict


def test_a_stale_plan_mode_is_ignored_until_another_mode_was_named(facts):
    log = Claude().user(permissionMode="plan").call("ExitPlanMode").result().say()
    for mode in ("plan", "plan", "default", "plan"):
        log.user(permissionMode=mode).say()
    modes = [(each.turn, each.active) for each in facts(log).events if type(each) is PlanMode]
    assert modes == [(1, True), (1, False), (5, True)]


def test_claude_codes_own_words_are_no_reply(facts):
    log = Claude().user().say("Fixed.").say("No response requested.", model="<synthetic>")
    assert [each.text for each in facts(log).events if type(each) is Reply] == ["Fixed."]
