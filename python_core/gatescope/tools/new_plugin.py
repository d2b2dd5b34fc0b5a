"""Only the command line has this tool, since its argument names a place to write."""

import os
from collections.abc import Iterator
from pathlib import Path

from gatescope.authoring.scaffolding import write_plugin
from gatescope.base.messages import Message, printable
from gatescope.base.phrases.system import NewPlugin
from gatescope.base.validation import Model
from gatescope.tools.tool import Caller, PathText, ToolResult, tool


class NewPluginArguments(Model):
    name: PathText


class Scaffold(ToolResult):
    """The folder of the new plugin, and the files in it."""

    path: str
    files: list[str]

    def lines(self) -> Iterator[Message | str]:
        yield NewPlugin.WRITTEN(path=self.path)
        yield from (f"  {printable(file)}" for file in self.files)
        yield NewPlugin.NEXT()


@tool(group="system", read_only=False)
def new_plugin(arguments: NewPluginArguments, caller: Caller) -> Scaffold:
    """Write a plugin package into a new folder."""
    folder = Path(os.path.normpath(caller.resolve(arguments.name)))
    return Scaffold(
        path=str(folder), files=[path.relative_to(folder).as_posix() for path in write_plugin(folder)]
    )
