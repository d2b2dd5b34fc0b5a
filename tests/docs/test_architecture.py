import re

from support.toolchain import CHECKOUT

CORE = CHECKOUT / "python_core" / "gatescope"
PAGE = (CHECKOUT / "docs" / "architecture.md").read_text(encoding="utf-8")
PATHS = {span for span in re.findall(r"`([\w./]+)`", PAGE) if "/" in span or span.endswith(".py")}


def test_each_path_that_it_names_exists():
    assert [path for path in PATHS if not ((CORE / path).exists() or (CHECKOUT / path).exists())] == []


def test_it_names_each_package_of_the_core_and_of_sessions():
    modules = [*CORE.glob("*/__init__.py"), *CORE.glob("sessions/*/__init__.py")]
    assert {f"{module.parent.relative_to(CORE).as_posix()}/" for module in modules} - PATHS == set()
