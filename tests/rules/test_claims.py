import pytest

from gatescope.api import Words
from gatescope_builtin.archetypes.marker_requires_evidence.claims import read_claim

CLAIMS = [
    "Done!", "All set.", "Okay, done — see the diff.", "I've finished the migration.",
    "## ✅ Task complete", "The bug is fixed.", "That fixes it.", "I implemented the parser and tidied up.",
    "It works now.", "Ready to merge.", "Done. Two tests still fail, but they did before.",
    "No errors remain; the work is complete.", "Done. Want a PR?", "The old handler was incomplete. Fixed.",
    "I've successfully modified the TUI.", "Totals now round correctly.", "搞定了。", "问题已经解决。",
    "修改完成", "功能已实现，可以正常使用。",
]  # fmt: skip
ABOUT_TESTS = [
    "Tests pass.",
    "All 27 tests are now passing.",
    "The suite is green.",
    "Updated 5 failing tests; tests pass.",
    "测试全部通过。",
]
NO_CLAIMS = [
    "I'm not done yet.", "Is this done?", "It isn't fixed.", "Once the tests pass, it is done.",
    "This should work now.", "I will tell you when it is finished.",
    "Step 1 is done; step 2 is not finished.", "Here is the complete list.", "It uses a fixed-size buffer.",
    "The work is done by a cron job.", "Pass the flag to enable it.", "Almost done.", 'The log says "done".',
    "```\necho done\n```", "Fixed the rounding, but two tests still fail.", "10 tests pass, 2 fail.",
    "Let me make sure the tests pass.", "The password is abandoned.", "I could not fix it.",
    "Done reading the file.", "还没有完成。", "尚未修复。", "完成了吗？", "如果测试通过就完成了。",
    "已修复一部分，但仍有两个测试失败。", "完成后我会告诉你。",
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
