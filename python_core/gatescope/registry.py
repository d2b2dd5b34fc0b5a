"""Loads plugins from the `gatescope` entry-point group, and keeps one's faults from reaching the rest."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import entry_points
from threading import RLock
from typing import TypeVar

import pluggy

from gatescope import hookspecs
from gatescope.catalog.system import System
from gatescope.component import Component, Identity, Kind, identify
from gatescope.messages import Message, Problem

C = TypeVar("C", bound=Component)


@dataclass(frozen=True)
class Failure:
    package: str
    reason: Message


class Registry:
    """Each hook is called when its kind is first needed, so a command imports only what it uses."""

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("gatescope")
        self._manager.add_hookspecs(hookspecs)
        self._origins: dict[object, tuple[str, str]] = {}
        self._loaded: dict[Kind, dict[str, tuple[Component, Identity]]] = {}
        self._lock = RLock()
        self.failures: list[Failure] = []

    def add(self, plugin: object, package: str, version: str) -> None:
        self._manager.register(plugin, name=f"{package}#{len(self._origins)}")
        self._origins[plugin] = package, version

    def add_installed(self) -> None:
        # Built-ins come first, so that no stranger can take one of their names.
        for entry in sorted(entry_points(group="gatescope"), key=lambda e: e.value != "gatescope_builtin"):
            package, version = (entry.dist.name, entry.dist.version) if entry.dist else (entry.module, "")
            with self._isolated(package):
                self.add(entry.load(), package, version)

    def all(self, contract: type[C]) -> list[C]:
        return [found for found, _ in self._load(contract.kind).values() if isinstance(found, contract)]

    def identities(self, kind: Kind) -> dict[str, Identity]:
        return {name: identity for name, (_, identity) in self._load(kind).items()}

    def identity(self, component: Component) -> Identity:
        return self._load(component.kind)[component.name][1]

    def _load(self, kind: Kind) -> dict[str, tuple[Component, Identity]]:
        with self._lock:
            if kind not in self._loaded:
                self._loaded[kind] = {}
                for hook in getattr(self._manager.hook, f"gatescope_{kind}s").get_hookimpls():
                    package, version = self._origins[hook.plugin]
                    with self._isolated(package):
                        for component in hook.function():
                            with self._isolated(package):
                                self._admit(kind, component, package, version)
            return self._loaded[kind]

    def _admit(self, kind: Kind, component: object, package: str, version: str) -> None:
        if not isinstance(component, Component) or component.kind != kind:
            raise Problem(System.PLUGIN_WRONG_TYPE(kind=kind, type=type(component).__name__))
        if taken := self._loaded[kind].get(component.name):
            raise Problem(System.PLUGIN_NAME_TAKEN(name=component.name, owner=taken[1].package))
        self._loaded[kind][component.name] = component, identify(component, package, version)

    @contextmanager
    def _isolated(self, package: str) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.failures.append(Failure(package, problem.message))
        except (Exception, SystemExit) as error:
            reason = System.PLUGIN_NOT_LOADED(error=f"{type(error).__name__}: {error}")
            self.failures.append(Failure(package, reason))


@cache
def installed() -> Registry:
    registry = Registry()
    registry.add_installed()
    return registry


@contextmanager
def blaming(component: Component) -> Iterator[None]:
    """Turn a component's crash into a Problem that names it, without its text, which may quote a file."""
    try:
        yield
    except Problem:
        raise
    except (Exception, SystemExit) as error:
        raise Problem(System.PLUGIN_FAILED(name=component.name, error=type(error).__name__)) from error
