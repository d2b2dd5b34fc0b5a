"""What readers, archetypes and engines have in common: a name, and code that can be told apart."""

import hashlib
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar, Literal, get_args

Kind = Literal["reader", "archetype", "engine"]
KINDS: tuple[Kind, ...] = get_args(Kind)
BUILT_IN = "gatescope"
"""The package of the built-in plugins."""


class Component:
    """A reader, an archetype or an engine: what a plugin's hooks return."""

    kind: ClassVar[Kind]
    name: ClassVar[str]
    """Up to 64 letters, digits, `.`, `_` or `-`. No other of its kind may have it."""

    _identity: "Identity | None" = None
    """Set when a registry admits it."""

    def _soundness(self) -> dict[str, bool]:
        """Whether each attribute that the core relies on is as the contract says."""
        name = getattr(self, "name", None)
        return {"name": isinstance(name, str) and bool(re.fullmatch(r"[\w.-]{1,64}", name))}

    def _reserved_names(self) -> list[str]:
        """All that users may call it by."""
        return [self.name]


class Match(IntEnum):
    """How sure a reader is of a file. The surest reader is used; a tie is REVIEW."""

    NO = 0
    GENERIC = 1
    OWN = 2


@dataclass(frozen=True)
class Identity:
    """Which component judged. Equal identities judge alike."""

    kind: Kind
    name: str
    package: str
    code: str


def identify(component: Component, package: str, version: str) -> Identity:
    """Fingerprint a component's code.

    A built-in stands alone in its file or folder, so a release that leaves it alone keeps its receipts
    current. Anyone else's component may draw on its whole package, so all of that and its version count.
    """
    built_in = package == BUILT_IN
    module = ".".join(type(component).__module__.split(".")[: 3 if built_in else 1])
    roots = tuple(map(Path, getattr(sys.modules[module], "__path__", [sys.modules[module].__file__])))
    code = _built_in_fingerprint(roots) if built_in else _fingerprint(roots, version)
    return Identity(component.kind, component.name, package, code)


@cache
def _built_in_fingerprint(roots: tuple[Path, ...]) -> str:
    """Several readers or engines may share a folder."""
    return _fingerprint(roots)


def is_shipped(identity: Identity) -> bool:
    """Whether a built-in still has this very code. Nothing is imported to find out."""
    return identity.package == BUILT_IN and identity.code in _shipped(identity.kind)


@cache
def _shipped(kind: Kind) -> set[str]:
    package = find_spec("gatescope_builtin")
    folders = package.submodule_search_locations or [] if package else []
    return {_fingerprint([each]) for folder in folders for each in Path(folder).glob(f"{kind}s/[!_]*")}


def _fingerprint(roots: Iterable[Path], version: str = "") -> str:
    digest = hashlib.sha256(version.encode())
    for root in roots:
        files = [root] if root.is_file() else sorted(root.rglob("*"), key=Path.as_posix)
        for file in files:
            if "__pycache__" not in file.parts and file.is_file():
                digest.update(file.relative_to(root).as_posix().encode())
                digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()
