import pytest

from gatescope.api import Archetype, Message, Reply, Stop, passed
from gatescope.testing import Session


class Listener(Archetype):
    """Spells out what a plugin is told: `test#12~` is twelve tests, of some part only; `!` fails; `?` not run."""

    name = "listener"

    def on_final_reply(self, reply):
        for each in (each for each in reply.statements if each.stance != "troubled"):
            marks = {"holds": "", "fails": "!", "untried": "?"}[each.stance] + "~" * each.partial
            count = f"#{each.count}" if each.count else ""
            yield passed(Message(each.subject + count + marks + "`" * bool(each.command), each.text, ""))


def heard(session):
    return " ".join(finding.reason.code for finding in session.findings(Listener()))


SAID = {
    "test": [
        "Tests pass.", "The suite is green.", "Tests: ✅", "No test failures.", "| **test** | Passed |",
        "No regressions and all tests pass.", "All tests pass, want me to commit?", "Tests OK.",
        "Tests pass. The new test fails without the fix.", "Updated 5 failing tests; tests pass.",
        "测试全部通过。", "測試全部通過", "测试都过了", "测试全绿", "所有测试均已通过",
    ],
    "test#12": ["All 12 tests are now passing.", "12 of 12 tests pass.", "Result: 12/12 PASS.", "12 个测试通过"],
    "test#12~": ["The 12 unit tests in that package all pass."],
    "test`": ["I ran `go test ./...`, which passes.", "`npm test` passes with no failures.", "`pytest` 通过。"],
    "lint": ["Lint is clean.", "No lint errors.", "0 lint issues.", "静态检查通过"],
    "typecheck": ["Typechecks clean.", "Types check.", "No type errors.", "类型检查通过"],
    "build": ["Clean build.", "Builds cleanly.", "The build completes without errors.", "编译通过", "构建成功"],
    "checks": ["All green.", "Everything passes.", "All 24 tasks completed successfully."],
    "ci": ["CI is green.", "PR #66 is fully green."],
    "scores": ["All scores pass.", "评测通过"],
    "build test lint": ["Build, full test suite, and lint (0 issues) are green."],
    "test lint": ["测试和 lint 都通过了。", "Tests + lint + gofmt clean."],
    "lint change": ["I added tests and lint passes."],
    "commit": ["Committed as `602c11e`.", "All changes are committed.", "已提交。"],
    "commit push": ["Committed and pushed.", "已提交并推送到远程。"],
    "work": ["Done!", "## ✅ Task complete", "The bug is fixed.", "Done — shall I update the docs?", "搞定了。"],
    "test!": [
        "Three unrelated tests still fail.", "11 of 12 tests pass.", "Most tests pass, but test_total does not.",
        "The e2e test failure is pre-existing.", "仍有两个测试失败。",
        "These tests were already failing on main.",
    ],
    "test#10 test!": ["10 tests pass, 2 fail."],
    "test?": ["I did not run the tests.", "I couldn't test this here.", "No tests were run.", "没有运行测试。"],
    "checks?": ["I had not run them.", "The change is untested.", "Sorry, I could not verify this."],
    "work!": [
        "I'm not done yet.", "Now let me run the tests.", "Which rounding do refunds use?",
        "Step 1 of 3 is done; next is the API.", "Still waiting for the agents.", "还没有完成。", "退款也要改吗？",
    ],
    "": [
        "Once the tests pass, it is done.", "CI should pass now.", "Before my change, the tests passed.",
        "Make sure there are no test failures.", "Pass the flag to enable it.", 'The log says "tests pass".',
        "```\nall tests pass\n```", "> Tests pass.", "- [ ] Tests pass", "## Test plan\n- Tests pass",
        "`run_tests.sh` passes the arguments on.", "Working tree is clean.", "The tests are clean code.",
        "The test was failing because of the rounding.",
        "The import failed because of a typo.", "I pushed back on that.",
        "Nothing is committed.", "The work is done by a cron job.",
        "如果测试通过就完成了。", "测试通过再合并", "测试通过 mock 来模拟网络。", "我测试过了几种写法。",
    ],
}  # fmt: skip


@pytest.mark.parametrize("expected", SAID)
def test_what_a_reply_states(expected):
    found = {text: heard(Session().reply(text)) for text in SAID[expected]}
    assert found == dict.fromkeys(SAID[expected], expected)


def test_a_statement_is_quoted_as_it_was_written():
    (finding,) = Session().reply("See `a.py`. **`go test ./...` passes.** Bye.").findings(Listener())
    assert finding.reason.en == "`go test ./...` passes."


def test_a_summary_outlasts_a_reply_to_a_notification():
    assert heard(Session().reply("Tests pass.").read("out.txt").reply("That was the earlier run.")) == "test"


def test_an_admission_withdraws_what_was_said_before():
    assert heard(Session().reply("Done. Tests pass.").reply("I had not run them.")) == "checks?"


def test_words_between_two_steps_state_nothing():
    assert heard(Session().add(Reply(text="Tests pass.")).run("ls").reply("Here it is.")) == ""


def test_a_turn_that_was_cut_off_has_no_final_reply():
    assert heard(Session().add(Reply(text="Tests pass."), Stop(reason="interrupted"))) == ""


def test_a_question_after_a_report_leaves_it_a_report():
    assert heard(Session().reply("It rounds half up. Want me to commit?")) == ""
    assert heard(Session().reply("Run it with:\n```sh\nmake\n```")) == ""
