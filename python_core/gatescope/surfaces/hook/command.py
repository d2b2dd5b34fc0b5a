"""The hook when no resident answers: it reads its options, judges for itself, and may stay as the resident."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path
from typing import NoReturn

from gatescope.base.messages import Problem, default_language
from gatescope.base.phrases.hosts import Hosts
from gatescope.surfaces.hook import client, daemon
from gatescope.surfaces.stdio import claim_stdout

_BROKEN = 1
"""The agent shows the person this hook's error, and goes on."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_BROKEN, f"{self.format_usage()}{self.prog}: {message}\n")


def _parser() -> _Parser:
    language = default_language()
    parser = _Parser(prog="gatescope hook", description=Hosts.HOOK().text(language))
    add = parser.add_argument
    add(
        "--mode",
        choices=["enforce", "remind", "off"],
        default="enforce",
        help=Hosts.HOOK_MODE().text(language),
    )
    add(
        "--send-back-on", choices=["fail", "review"], default="fail", help=Hosts.SEND_BACK_ON().text(language)
    )
    add("--no-line", action="store_true", help=Hosts.NO_LINE().text(language))
    add("--model", metavar="FILE", help=Hosts.MODEL().text(language))
    add("--no-resident", action="store_true", help=Hosts.NO_RESIDENT().text(language))
    add("--install", nargs="?", const="claude-code", metavar="AGENT", help=Hosts.INSTALL().text(language))
    return parser


def run(arguments: list[str], payload: bytes | None) -> int:
    """`payload` is None if standard input has not been read yet."""
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.install:
        from gatescope.surfaces.snippets import hook_snippet, model_options

        kept = ["--mode", options.mode, *model_options(options.model)]
        kept += ["--no-line"] if options.no_line else []
        kept += ["--send-back-on", "review"] if options.send_back_on == "review" else []
        try:
            hook_snippet(options.install, [*kept, "--no-resident"] if options.no_resident else kept)
        except Problem as problem:
            parser.error(problem.message.text(default_language()))
        return 0
    if sys.stdin.isatty():
        parser.print_help()
        return _BROKEN
    payload = client.read_payload() if payload is None else payload
    if len(payload) > client.MAX_PAYLOAD_BYTES:
        too_large = Hosts.PAYLOAD_TOO_LARGE(limit=client.MAX_PAYLOAD_BYTES >> 20)
        print(too_large.text(default_language()), file=sys.stderr)
        return _BROKEN
    socket_name = Path(client.address(arguments)).name
    if model := options.model or os.environ.get(client.MODEL_VARIABLE):
        os.environ[client.MODEL_VARIABLE] = str(
            Path(model).expanduser().absolute()
        )  # a resident changes folder
    with claim_stdout() as stdout:
        from gatescope.surfaces.hook import protocol

        chosen = protocol.HookOptions(options.mode, options.send_back_on == "review", not options.no_line)
        answer = partial(protocol.answer, options=chosen)
        stdout.write(answer(payload))
    if not options.no_resident:
        daemon.stay(socket_name, answer)
    return 0
