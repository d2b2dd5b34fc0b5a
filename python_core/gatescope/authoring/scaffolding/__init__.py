"""Writes a new plugin package, with one archetype and its tests."""

import keyword
import re
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template

from gatescope.base.messages import Problem
from gatescope.base.phrases.system import NewPlugin
from gatescope.plugin_host.hookspecs import API_VERSION
from gatescope.plugin_host.registry import installed

_FILES = {
    "pyproject.toml": "pyproject.toml",
    "README.md": "README.md",
    "hooks.py": "{module}/__init__.py",
    "rule.py": "{module}/rule.py",
    "test_rule.py": "tests/test_rule.py",
}


def write_plugin(folder: Path) -> list[Path]:
    """The folder's name is that of the package and of its archetype."""
    name = folder.name
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*([-_][A-Za-z0-9]+)*", name) or len(name) > 64:
        raise Problem(NewPlugin.NAME_INVALID(name=name))
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise Problem(NewPlugin.FOLDER_IN_USE(path=folder))
    name, module = name.lower().replace("_", "-"), name.lower().replace("-", "_")
    if _is_taken(module) or name in installed().identities("archetype"):
        raise Problem(NewPlugin.NAME_IN_USE(name=name))
    written = []
    for source, target in _FILES.items():
        template = Template((files(__name__) / "template" / f"{source}.txt").read_text(encoding="utf-8"))
        path = folder / target.format(module=module)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(template.substitute(name=name, module=module, api=API_VERSION), encoding="utf-8")
        written.append(path)
    return written


def _is_taken(module: str) -> bool:
    if keyword.iskeyword(module) or module == "tests":
        return True
    found = find_spec(module)
    return found is not None and found.origin is not None  # a mere folder has no origin
