"""Keeps the first hook process of a working spell alive, to answer the later ones over a private socket.

Loading the rules takes many times as long as applying them. Nothing depends on a resident: without one,
each hook process reads the session's log and judges for itself.
"""

import os
import socket
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import chdir, suppress
from pathlib import Path

from gatescope.base.folders import state_dir, writable_state
from gatescope.base.messages import Problem

IDLE_SECONDS = 300
_PATIENCE_SECONDS = 5
_FOLDER = "hooks"
_ANSWERED = b"."
"""Ends a reply, so that no objection can be told from no answer."""
_SETTINGS = ("GATESCOPE_", "HSCOPE_", "XDG_", "LC_", "LANG", "HOME")


def _name() -> str:
    """Other settings, or a package that was installed since, get a resident of their own."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith(_SETTINGS))
    packages = [(entry, Path(entry).stat().st_mtime_ns) for entry in sys.path if entry.endswith("-packages")]
    return f"{zlib.crc32(ascii([sys.prefix, os.environ.get('PYTHONPATH'), settings, packages]).encode()):08x}"


def ask(request: bytes) -> bytes | None:
    """The resident's reply, if there is one to give it."""
    if sys.platform == "win32":
        return None
    with suppress(OSError, Problem), socket.socket(socket.AF_UNIX) as link:
        link.settimeout(_PATIENCE_SECONDS)
        with chdir(state_dir() / _FOLDER):  # a socket's whole path may have only about 100 bytes
            link.connect(_name())
        link.sendall(request)
        link.shutdown(socket.SHUT_WR)
        if (reply := link.makefile("rb").read()).endswith(_ANSWERED):
            return reply.removesuffix(_ANSWERED)
    return None


def stay(answer: Callable[[bytes], bytes]) -> None:
    """Leave a copy of this process behind, with its rules loaded and its session read."""
    with suppress(OSError):
        if sys.platform == "win32" or os.fork():
            return
        try:
            os.setsid()
            for stream in (0, 1, 2):  # the agent waits for whoever holds its pipes
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            os.closerange(3, 1024)
            os.chdir(writable_state(_FOLDER))
            _serve(Path(_name()), answer)
        finally:
            os._exit(0)


def _serve(address: Path, answer: Callable[[bytes], bytes]) -> None:
    """Until it is idle, or its socket is deleted or taken over by a newer resident."""
    listener, draft = socket.socket(socket.AF_UNIX), Path(f"{address}.{os.getpid()}")
    listener.bind(str(draft))
    listener.listen()
    listener.settimeout(1)
    own, used = draft.stat(), time.monotonic()
    draft.replace(address)
    while os.path.samestat(address.stat(), own):
        if time.monotonic() - used > IDLE_SECONDS:
            return address.unlink()
        with suppress(OSError), listener.accept()[0] as link:
            link.settimeout(_PATIENCE_SECONDS)
            link.sendall(answer(link.makefile("rb").read()) + _ANSWERED)
            used = time.monotonic()
    return None
