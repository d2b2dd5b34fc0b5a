"""Loads plugins from the `gatescope` entry-point group, and keeps one's faults from reaching the rest."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from threading import RLock
from typing import Any, TypeVar

import pluggy

from gatescope.base.messages import Message, Problem
from gatescope.base.phrases.system import System
from gatescope.plugin_host import hookspecs
from gatescope.plugin_host.component import BUILT_IN, KINDS, Component, Identity, Kind, identify
from gatescope.plugin_host.crashes import blame
from gatescope.plugin_host.deadline import TimedOut, with_deadline
from gatescope.plugin_host.hookspecs import API_VERSION
from gatescope.plugin_host.supervision import supervise

C = TypeVar("C", bound=Component)

_HOOKS = {kind: f"gatescope_{kind}s" for kind in KINDS}


@dataclass(frozen=True)
class Failure:
    """A plugin that did not load, or that crashed, and why."""

    package: str
    reason: Message


class Registry:
    """Each hook is called when its kind is first needed, so a command imports only what it uses."""

    def __init__(self) -> None:
        self._manager = pluggy.PluginManager("gatescope")
        self._manager.add_hookspecs(hookspecs)
        self._origins: dict[object, tuple[str, str]] = {}
        self._loaded: dict[Kind, dict[str, tuple[Component, Identity]]] = {}
        self._owners: dict[tuple[Kind, str], str] = {}
        self._lock = RLock()
        self.failures: list[Failure] = []

    def add(self, plugin: object, package: str, version: str) -> None:
        """Register a plugin's module. Raises a Problem if its API version or its hooks are wrong."""
        if (wanted := getattr(plugin, "GATESCOPE_API", 1)) != API_VERSION:
            raise Problem(System.PLUGIN_API_DIFFERS(wanted=repr(wanted), offered=API_VERSION))
        marked = {name: self._manager.parse_hookimpl_opts(plugin, name) for name in dir(plugin)}
        hooks = {options.get("specname") or name for name, options in marked.items() if options is not None}
        if not hooks or not hooks <= {*_HOOKS.values()}:
            raise Problem(System.PLUGIN_HOOKS_WRONG(hooks=", ".join(_HOOKS.values())))
        self._origins[plugin] = package, version
        self._manager.register(plugin, name=f"{package}#{len(self._origins)}")

    def add_installed(self, *, only_built_in: bool = False) -> None:
        """Register every entry point. One that fails to load is noted in `failures`."""
        # Built-ins come first, so that no stranger can take one of their names.
        found = [(*_origin(entry), entry) for entry in entry_points(group="gatescope")]
        for package, version, entry in sorted(found, key=lambda each: (each[0] != BUILT_IN, each[0])):
            if package == BUILT_IN or not only_built_in:
                with self._isolated(package):
                    self.add(_limited(package, entry.load)(), package, version)

    def all(self, contract: type[C]) -> list[C]:
        """The components that fulfil a contract, such as `LogReader`. The built-in ones come first."""
        return [found for found, _ in self._load(contract.kind).values() if isinstance(found, contract)]

    def identities(self, kind: Kind) -> dict[str, Identity]:
        """The fingerprint of each component of a kind, by its name."""
        return {name: identity for name, (_, identity) in self._load(kind).items()}

    def identity(self, component: Component) -> Identity:
        return self._load(component.kind)[component.name][1]

    def _load(self, kind: Kind) -> dict[str, tuple[Component, Identity]]:
        with self._lock:
            if kind not in self._loaded:
                self._loaded[kind] = {}
                hooks = getattr(self._manager.hook, _HOOKS[kind]).get_hookimpls()
                # By registration: `trylast` would put a stranger ahead of the built-ins.
                for hook in sorted(hooks, key=lambda hook: list(self._origins).index(hook.plugin)):
                    package, version = self._origins[hook.plugin]
                    with self._isolated(package):
                        for component in _limited(package, hook.function)():
                            with self._isolated(package):
                                self._admit(kind, component, package, version)
            return self._loaded[kind]

    def _admit(self, kind: Kind, component: object, package: str, version: str) -> None:
        if isinstance(component, type):
            raise Problem(System.PLUGIN_GAVE_CLASS(type=component.__name__))
        if not isinstance(component, Component) or component.kind != kind:
            raise Problem(System.PLUGIN_WRONG_TYPE(kind=kind, type=type(component).__name__))
        vet(component)
        for name in component._reserved_names():
            if owner := self._owners.get((kind, name)):
                raise Problem(System.PLUGIN_NAME_TAKEN(name=name, owner=owner))
        supervise(component)
        identity = vars(component)["_identity"] = identify(component, package, version)
        self._owners |= {(kind, name): package for name in component._reserved_names()}
        self._loaded[kind][component.name] = component, identity

    @contextmanager
    def _isolated(self, package: str) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.failures.append(Failure(package, problem.message))
        except (Exception, SystemExit) as error:
            reason = System.PLUGIN_NOT_LOADED(error=f"{type(error).__name__}: {error}")
            self.failures.append(Failure(package, reason))


def _limited(package: str, function: Callable[..., Any]) -> Callable[..., Any]:
    return function if package == BUILT_IN else with_deadline(package, function)


def _origin(entry: EntryPoint) -> tuple[str, str]:
    metadata = entry.dist.metadata if entry.dist else None
    return (metadata["Name"] or entry.module, metadata["Version"] or "") if metadata else (entry.module, "")


def vet(component: Component) -> None:
    """Refuse now what would otherwise break others' work later."""
    if wrong := [attribute for attribute, sound in component._soundness().items() if not sound]:
        raise Problem(System.PLUGIN_MALFORMED(type=type(component).__name__, attribute=wrong[0]))


@cache
def installed() -> Registry:
    """The registry of all installed plugins. A process has one."""
    registry = Registry()
    registry.add_installed()
    return registry


@contextmanager
def blaming(component: Component) -> Iterator[None]:
    """Turn a component's crash into a Problem that names it."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if isinstance(error, Problem) and not isinstance(error, TimedOut):
            raise
        raise Problem(blame(component, error)) from error
