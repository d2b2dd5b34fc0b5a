"""The files that an MCP tool may have changed, going by its name and arguments."""

import re

from gatescope.api import UNKNOWN, Change, Keep, McpCall, resolve

_WORD = re.compile(r"[A-Z]?[a-z]+")
_WRITING = re.compile(
    r"write|edit|replace|insert|append|create|update|modify|apply|patch|delete|remove|move|rename"
)
_WHAT_CODE_IS_IN = re.compile(r"files?|symbol|code|lines?|regex|content|block|text|patch|diff|cell|multi|str")
_PATH = re.compile(r'"(?:\w*(?:path|file)(?:_?name|InProject)?|source|destination)"\s*:\s*"([^"]+)"', re.I)


def suspected_changes(call: McpCall, cwd: str) -> list[Change]:
    """Each has the outcome UNKNOWN, since only the server knows what its tool does."""
    words = _WORD.findall(call.tool.rpartition("__")[2])
    others = [word.lower() for word in words if not _WRITING.fullmatch(word.lower())]
    writes = len(others) < len(words) and (not others or any(map(_WHAT_CODE_IS_IN.fullmatch, others)))
    if not (writes and call.happened):
        return []
    # Long arguments are cut, and the path may have come after the text.
    paths = _PATH.findall(call.arguments) or [UNKNOWN] * (len(call.arguments) > Keep.NOTE)
    return [Change(tool=call.tool, path=resolve(path, cwd), seq=call.seq, turn=call.turn) for path in paths]
