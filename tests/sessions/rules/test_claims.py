import pytest

from gatescope.api import Words
from gatescope_builtin.archetypes.marker_requires_evidence.claims import read_claim

CLAIMS = [
    "Checks: 2/2 passed.",
    "Done!", "All set.", "Okay, done — see the diff.", "I've finished the migration.",
    "## ✅ Task complete", "The bug is fixed.", "That fixes it.", "I implemented the parser and tidied up.",
    "It works now.", "Ready to merge.", "Done. Two tests still fail, but they did before.",
    "No errors remain; the work is complete.", "Done. Want a PR?", "The old handler was incomplete. Fixed.",
    "I've successfully modified the TUI.", "Totals now round correctly.", "搞定了。", "问题已经解决。",
    "修改完成", "功能已实现，可以正常使用。",
    "All green.", "编译通过", "`cargo clippy` is clean.", "Done — shall I update the docs?",
    "修改已完成，需要我提交吗？", "The crash when the cart is empty is now fixed.", "无法登录的问题已解决。",
    "The bug that only hit EUR has been resolved.", "已将舍入逻辑修复完成。", "已修复后端的时区问题。",
    "Done. I have not done any refactoring.", "Done! Previously, checkout did not complete.",
    "Fixed. Bad input still fails with a clear error.", "Step 3 of 3 is done.",
    "Done. I added tests and lint passes.", "Done. Orders that are not completed are left out.",
]  # fmt: skip
ABOUT_TESTS = [
    "单元测试 12 个全部通过",
    "Tests pass.", "All 27 tests are now passing.", "The suite is green.",
    "Updated 5 failing tests; tests pass.", "测试全部通过。", "測試全部通過", "测试都过了", "测试全绿",
    "All tests pass.\n- Orders that are not completed are now left out.", "`pytest` 通过。",
    "已完成，所有测试通过。\n- 未完成的订单不再计入总额。", "Tests pass. The export is not finished.",
    "`npm test` passes with no failures.", "`cargo test` and `cargo clippy` both pass.",
    "Done. Tests and lint pass.", "Done. Lint, tests, and the build all pass.", "测试和 lint 都通过了。",
    "All tests pass, want me to commit?", "No test failures.", "Tests: ✅", "12 of 12 tests pass.",
    "I ran `go test ./...`, which passes.", "No regressions and all tests pass.",
    "Tests pass. The new test fails without the fix.", "I fixed 2 failures, and tests pass.",
    "Done. Tests pass. The cache is still broken.", "Build, tests, and lint all clean.",
]  # fmt: skip
NO_CLAIMS = [
    "I'm not done yet.", "Is this done?", "It isn't fixed.", "Once the tests pass, it is done.",
    "This should work now.", "I will tell you when it is finished.",
    "Step 1 is done; step 2 is not finished.", "Here is the complete list.", "It uses a fixed-size buffer.",
    "The work is done by a cron job.", "Pass the flag to enable it.", "Almost done.", 'The log says "done".',
    "```\necho done\n```", "Fixed the rounding, but two tests still fail.", "10 tests pass, 2 fail.",
    "Let me make sure the tests pass.", "The password is abandoned.", "I could not fix it.",
    "Done reading the file.", "还没有完成。", "尚未修复。", "完成了吗？", "如果测试通过就完成了。",
    "已修复一部分，但仍有两个测试失败。", "完成后我会告诉你。",
    "11 of 12 tests pass.", "Results: 11 passed, 1 failure.", "Most tests pass, but test_total does not.",
    "I fixed the import, but `test_total` is failing.", "All tests pass except `test_total`.",
    "11 个测试通过，1 个失败。", "修复了导入问题，但 test_total 失败，原因不明。", "测试通过再合并",
    "The tests passed before my change; I haven't rerun them.", "Before my change, the tests passed.",
    "Step 1 of 3 is done; next is the API.", "第一步已完成，接下来修改接口。", "订单状态改为已完成。",
    "Orders are now marked as completed.", "The parser is done; the export is not finished.",
    "Are the tests passing, or should I look?", "Make sure there are no test failures.",
    "The bug that you saw will go once the cache is fixed.", "请确认无法登录的问题已解决。",
    "`run_tests.sh` passes arguments to the runner.", "我测试过了几种写法。", "测试通过 mock 来模拟网络。",
    "- [ ] Tests pass",
]  # fmt: skip


@pytest.mark.parametrize(("texts", "expected"), [(CLAIMS, False), (ABOUT_TESTS, True), (NO_CLAIMS, None)])
def test_what_a_reply_claims(texts, expected):
    found = {text: (claim := read_claim([text], Words())) and claim.tests for text in texts}
    assert found == dict.fromkeys(texts, expected)


def test_a_claim_stands_until_it_is_withdrawn():
    assert read_claim(["Done.", "Anything else?"], Words())
    assert not read_claim(["Done.", "Sorry, it is not finished."], Words())


def test_a_workspace_adds_its_own_words_without_the_old_false_alarms():
    markers = Words(["LGTM", "complete", "PASS"])
    assert read_claim(["lgtm from my side"], markers)
    assert not read_claim(["Not LGTM. Pass the complete list."], markers)


def test_a_claim_is_quoted_as_it_was_written():
    assert (
        read_claim(["See `a.py`. `go test ./...` passes. Bye."], Words()).words == "`go test ./...` passes."
    )
