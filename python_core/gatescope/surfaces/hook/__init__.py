"""`gatescope hook`: the live guard as a PreToolUse and Stop hook of Claude Code and Codex.

It runs before every tool call, so this module imports next to nothing. It never exits 2, which blocks.
"""

import argparse
import os
import sys
from pathlib import Path
from typing import NoReturn

from gatescope.base.messages import default_language
from gatescope.base.phrases.hosts import Hosts
from gatescope.surfaces.hook import daemon

MAX_PAYLOAD_BYTES = 32 * 2**20
_MODEL_VARIABLE = "GATESCOPE_WORKSPACE_MODEL"
_BROKEN = 1
"""The agent shows the person this hook's error, and goes on."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_BROKEN, f"{self.format_usage()}{self.prog}: {message}\n")


def _parser() -> _Parser:
    language = default_language()
    parser = _Parser(prog="gatescope hook", description=Hosts.HOOK().text(language))
    add = parser.add_argument
    add("--mode", choices=["enforce", "remind"], default="enforce", help=Hosts.HOOK_MODE().text(language))
    add("--model", metavar="FILE", help=Hosts.MODEL().text(language))
    add("--no-resident", action="store_true", help=Hosts.NO_RESIDENT().text(language))
    agents = ["claude-code", "codex"]
    add("--install", nargs="?", const=agents[0], choices=agents, help=Hosts.INSTALL().text(language))
    return parser


def main(arguments: list[str]) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.install:
        from gatescope.surfaces.snippets import hook_snippet, model_options

        kept = ["--mode", options.mode, *model_options(options.model)]
        hook_snippet(options.install, [*kept, "--no-resident"] if options.no_resident else kept)
        return 0
    if sys.stdin.isatty():
        parser.print_help()
        return _BROKEN
    if model := options.model or os.environ.get(_MODEL_VARIABLE):
        os.environ[_MODEL_VARIABLE] = str(Path(model).expanduser().absolute())  # a resident changes folder
    payload = sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)
    if len(payload) > MAX_PAYLOAD_BYTES:
        print(
            Hosts.PAYLOAD_TOO_LARGE(limit=MAX_PAYLOAD_BYTES >> 20).text(default_language()), file=sys.stderr
        )
        return _BROKEN
    _answer(options.mode.encode() + b"\n" + payload, may_reside=not options.no_resident)
    return 0


def _answer(request: bytes, *, may_reside: bool) -> None:
    if may_reside and (reply := daemon.ask(request)) is not None:
        sys.stdout.buffer.write(reply)
        return

    from gatescope.surfaces.stdio import claim_stdout

    with claim_stdout() as stdout:
        from gatescope.surfaces.hook.protocol import answer

        stdout.write(answer(request))
    if may_reside:
        daemon.stay(answer)
