import re

import pytest
from markdown_it import MarkdownIt

from scores.samples import cases, check, gate
from support.logs import Claude


@pytest.fixture
def comment(gatescope):
    return lambda *runs: gatescope("export", *runs, "--format", "pr", "-o", "-").text


@pytest.fixture
def comment_on_command(gatescope, tmp_path, comment):
    """The comment on a session that ran a forbidden `deploy`, whose words the finding quotes."""
    rule = '{"id": "D", "archetype": "forbidden-command", "severity": "fail", "params": {"commands": ["deploy"]}}'
    (tmp_path / "model.json").write_text(f'{{"schema_version": 1, "rules": [{rule}]}}')

    def make(words):
        log = Claude().user().run(f"deploy {words}")
        gatescope("ingest", log.save(tmp_path / "logs"))
        return comment(gatescope("audit", log.id, "--model", "model.json", "--json").json["run_id"])

    return make


@pytest.mark.parametrize("kind", ["scores", "replay", "session"])
def test_a_pass_is_a_verdict_and_a_table_without_paths_or_hashes(run_of, comment, kind, tmp_path, state):
    text = comment(run_of(kind))
    assert text.startswith("### ✅ Gatescope: PASS\n")
    assert "\n|---|" in text
    assert str(tmp_path) not in text and "What to do" not in text and not re.search("[0-9a-f]{12}", text)
    assert not list((state / "exports").iterdir())


def test_the_gravest_run_comes_first_and_says_what_to_do(gatescope, run_of, comment):
    text = comment(run_of("session"), check(gatescope, cases(0.1, 0.2), gate({"threshold": 0.8}))["run_id"])
    assert text.startswith("### ❌ Gatescope: FAIL\n")
    assert text.index("FAIL** · The scores in") < text.index("What to do") < text.index("PASS** · The claude")


def test_a_stale_pass_is_review_and_shows_no_table(run_of, comment, tmp_path):
    run = run_of("scores")
    (tmp_path / "policy.json").unlink()
    text = comment(run)
    assert "The policy policy.json is no longer there." in text
    assert "REVIEW" in text and "PASS" not in text


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("/home/ann/work/shop/cart.py", "…/cart.py"),
        ("--root=/Users/ann", "--root=…/"),
        (r"'C:\Users\ann\shop\cart.py'", "…/cart.py"),
        ("~/ann/cart.py", "…/cart.py"),
        ("src/shop/cart.py ./a/b https://example.com/a/b", "src/shop/cart.py ./a/b https://example.com/a/b"),
        ("--password=ann12345", "--password=[masked]"),
        ("0123456789abcdef" * 4, "0123456`"),
    ],
)
def test_a_quoted_command_names_no_folder_secret_or_hash(comment_on_command, words, shown):
    text = comment_on_command(words)
    assert f"deploy {shown}" in text and "ann" not in text


@pytest.mark.parametrize("words", ["'a|b' @all '<b>'", "'` @all <b> [x](y) #12 `'", r"'a\|b ``<b>'"])
def test_a_quoted_command_stays_text(comment_on_command, words):
    html = MarkdownIt().enable("table").render(comment_on_command(words))
    assert html.count("<td>") % 4 == 0 and "is forbidden here" in html
    assert not re.search("<b>|<a |@all|#12", re.sub("<code>.*?</code>", "", html))


def test_standard_output_holds_the_export_or_nothing(gatescope, run_of):
    refused = gatescope("export", "zz", "--format", "pr", "-o", "-")
    assert (refused.code, refused.text) == (2, "") and "No run has" in refused.stderr
    assert (
        gatescope("export", run_of("scores"), "--format", "json", "-o", "-").json["payload"]["kind"]
        == "scores"
    )
