"""The contract of a plugin's module."""

from types import ModuleType

from gatescope.base.messages import Problem
from gatescope.plugin_host.component import KINDS, Match
from gatescope.plugin_host.hookspecs import API_VERSION
from gatescope.plugin_host.registry import Registry


def check_plugin(module: ModuleType) -> None:
    """Load the module beside the built-ins. It must declare its API, provide something, and take no one's name."""
    require(hasattr(module, "GATESCOPE_API"), f"Declare GATESCOPE_API = {API_VERSION} in {module.__name__}.")
    registry = built_ins()
    try:
        registry.add(module, module.__name__, "")
    except Problem as problem:
        raise AssertionError(problem.message.en) from None
    packages = {identity.package for kind in KINDS for identity in registry.identities(kind).values()}
    require(not registry.failures, " ".join(failure.reason.en for failure in registry.failures))
    require(module.__name__ in packages, "Its hooks return nothing.")


def built_ins() -> Registry:
    """A registry without third parties, so that a test does not depend on what else is installed."""
    registry = Registry()
    registry.add_installed(only_built_in=True)
    return registry


def require(condition: object, breach: str) -> None:
    """Unlike `assert`, it holds under `python -O`."""
    __tracebackhide__ = True
    if not condition:
        raise AssertionError(breach)


def require_surest(own: Match, others: dict[str, Match]) -> None:
    """Fail unless the reader recognises the file, and is surer of it than all the others."""
    require(own, "It does not recognise the file.")
    rivals = [name for name, match in others.items() if match >= own]
    require(not rivals, f"These are as sure of the file, so users would have to choose: {', '.join(rivals)}.")
