from gatescope import api, testing
from plugin_host.reference import PAGE, exported, reference


def test_the_reference_is_current():
    is_current = PAGE.read_text(encoding="utf-8") == reference()
    assert is_current, "Run: python tests/plugin_host/reference.py"


def test_the_reference_has_every_public_name():
    for module in (api, testing):
        assert {name for _, name, *_ in exported(module)} == set(module.__all__)
