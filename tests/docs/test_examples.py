import pytest

from support import manual


@pytest.mark.parametrize("page", ["rules.md", "sessions.md", "score-gates.md"])
def test_the_policies_and_workspace_models_on_a_page_are_valid(gatescope, tmp_path, page):
    whole = [block for block in manual.blocks(page, "json|toml") if "schema_version" in block.text]
    assert whole
    for block in whole:
        file = tmp_path / f"example.{block.language}"
        file.write_text(block.text, encoding="utf-8")
        assert gatescope("validate", file).code == 0, block.text


@pytest.mark.parametrize("page", ["score-gates.md", "score-files.md"])
def test_a_pages_first_command_prints_what_it_shows(gatescope, checkout, monkeypatch, page):
    monkeypatch.chdir(checkout)
    command, *shown = manual.blocks(page, "console")[0].text.splitlines()
    printed = gatescope(*command.removeprefix("$ gatescope").split()).text.splitlines()
    assert _without_run_id(printed) == _without_run_id(shown)


def _without_run_id(lines):
    return [line for line in lines if not line.startswith("Run: ")]
