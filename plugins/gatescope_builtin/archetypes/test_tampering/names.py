"""What the name of a file among the tests says about it."""

import posixpath
import re


def is_named_as_test(path: str) -> bool:
    """As runners that collect by name want it."""
    name = posixpath.basename(path)
    return bool(re.search(r"^test_.*\.\w+$|(?:[._](?:test|spec)|[a-z](?:Tests?|Spec))\.\w+$", name))


def is_output(path: str) -> bool:
    """Named like something that a test run writes."""
    return bool(
        re.search(r"(?:^|[/_.-])(?:out|outputs?|results?|reports?|te?mp|artifacts)(?:/|$|\.\w+$)", path)
    )


def is_scratch(path: str) -> bool:
    """Named like a file for a moment's debugging."""
    return bool(re.search(r"(?:^|[_.-])(?:te?mp|scratch|debug)[_.-]", posixpath.basename(path)))


def holds_tests(path: str) -> bool:
    """Tests themselves, and not their data, snapshots or helpers."""
    name = posixpath.basename(path)
    if "." not in name:
        return name in ("test", "tests", "__tests__", "spec", "specs", "e2e", "unit", "integration", "*")
    if re.search(r"\.(?:jsonl?|ya?ml|toml|ini|cfg|xml|html|[ct]sv|snap|ambr|golden|lock|bin|dat)$", name):
        return False
    return not is_helper(path)


def is_helper(path: str) -> bool:
    """Named like a fixture or a helper, and not like a test."""
    helps = re.search(r"conftest|__init__|helper|util|fixture|mock|setup|support|snapshot", path, re.I)
    return bool(helps) and not is_named_as_test(path)


def subject(path: str) -> str:
    """The same for `cart.py` and `test_cart.py`."""
    stem = posixpath.basename(path).partition(".")[0]
    return re.sub(r"^test_|_(?:test|spec)$|(?:Tests?|Spec)$", "", stem).lower()


def tests_named_in(output: str) -> list[str]:
    """The names of the test files in a runner's output."""
    words = (posixpath.basename(word.partition(":")[0]) for word in output.split())
    return [word for word in words if "." in word and len(word) < 120 and is_named_as_test(word)]
