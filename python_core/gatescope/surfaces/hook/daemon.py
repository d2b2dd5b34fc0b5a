"""Keeps the first hook process of a working spell alive, to answer the later ones over a private socket.

Loading the rules takes many times as long as applying them. Nothing depends on a resident: without one,
each hook process reads the session's log and judges for itself.
"""

import os
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from gatescope.base.folders import writable_state
from gatescope.surfaces.hook.client import ANSWERED, FOLDER, PATIENCE_SECONDS

IDLE_SECONDS = 300


def stay(name: str, answer: Callable[[bytes], bytes]) -> None:
    """Leave a copy of this process behind, with its rules loaded and its session read."""
    with suppress(OSError):
        if sys.platform == "win32" or os.fork():
            return
        try:
            os.setsid()
            for stream in (0, 1, 2):  # the agent waits for whoever holds its pipes
                os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            os.closerange(3, 1024)
            os.chdir(writable_state(FOLDER))
            _serve(Path(name), answer)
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
            link.settimeout(PATIENCE_SECONDS)
            link.sendall(answer(link.makefile("rb").read()) + ANSWERED)
            used = time.monotonic()
    return None
