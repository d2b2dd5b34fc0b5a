from gatescope import api, testing
from plugin_host.reference import PAGE, exported, reference
from plugin_host.tutorial import LOG_READER, blocks, write_and_test_the_package


def test_the_reference_is_current():
    is_current = PAGE.read_text(encoding="utf-8") == reference()
    assert is_current, "Run: python tests/plugin_host/reference.py"


def test_the_reference_has_every_public_name():
    for module in (api, testing):
        assert {name for _, name, *_ in exported(module)} == set(module.__all__)


def test_the_worked_log_reader_passes_its_tests(tmp_path, home):
    [log] = blocks("json", LOG_READER)
    (tmp_path / "a1.jsonl").write_text(log.text)
    assert "2 passed" in write_and_test_the_package(tmp_path, home, LOG_READER)
