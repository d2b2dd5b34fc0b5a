"""`plugins`: what is installed, and what is broken."""

from collections.abc import Iterator

from gatescope.base.messages import Message, printable
from gatescope.base.phrases.system import Doctor
from gatescope.plugin_host.component import BUILT_IN, KINDS, Identity
from gatescope.plugin_host.crashes import noted_crash
from gatescope.plugin_host.registry import Failure, installed
from gatescope.tools.tool import Caller, NoArguments, ToolResult, tool


class Plugins(ToolResult):
    """The components that loaded, by kind, and the plugins that did not."""

    readers: list[Identity]
    archetypes: list[Identity]
    engines: list[Identity]
    failed: list[Failure]

    def lines(self) -> Iterator[Message | str]:
        for found in (*self.readers, *self.archetypes, *self.engines):
            yield printable(f"{found.kind:<10} {found.name:<28} {found.package}")
        for failure in self.failed:
            yield Doctor.PLUGIN_BROKEN(package=failure.package, reason=failure.reason)


@tool(group="system", read_only=True)
def plugins(arguments: NoArguments, caller: Caller) -> Plugins:
    """List the installed readers, archetypes and engines, and the plugins that are broken."""
    registry = installed()
    return Plugins(
        readers=list(registry.identities("reader").values()),
        archetypes=list(registry.identities("archetype").values()),
        engines=list(registry.identities("engine").values()),
        failed=plugin_failures(),
    )


def plugin_failures() -> list[Failure]:
    """What could not be loaded, what crashed at work, and what crashes on a sample now."""
    registry = installed()
    strangers = [
        each for kind in KINDS for each in registry.identities(kind).values() if each.package != BUILT_IN
    ]
    if strangers:
        from gatescope.testing.smoke import try_out

        try_out(registry)
    crashed = [Failure(each.package, crash) for each in strangers if (crash := noted_crash(each))]
    return list(dict.fromkeys([*registry.failures, *crashed]))
