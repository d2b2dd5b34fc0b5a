"""Asks the resident. It runs before every tool call, so it imports only what the interpreter has built in."""

import _socket
import os
import sys
from binascii import crc32

MAX_PAYLOAD_BYTES = 32 * 2**20
PATIENCE_SECONDS = 5
FOLDER = "hooks"
ANSWERED = b"."
"""Ends a reply, so that no objection can be told from no answer."""
MODEL_VARIABLE = "GATESCOPE_WORKSPACE_MODEL"
_SETTINGS = ("GATESCOPE_", "HSCOPE_", "XDG_", "LC_", "LANG", "HOME")


def address(arguments: list[str]) -> str:
    """The resident's socket. Other options or settings, or a package installed since, get their own."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith(_SETTINGS))
    values = [os.environ.get(MODEL_VARIABLE, ""), *(each.removeprefix("--model=") for each in arguments)]
    files = [os.path.abspath(value) for value in values if os.path.isfile(value)]
    packages = [(entry, os.stat(entry).st_mtime_ns) for entry in sys.path if entry.endswith("-packages")]
    key = [sys.prefix, os.environ.get("PYTHONPATH"), arguments, settings, files, packages]
    return os.path.join(_state_folder(), FOLDER, f"{crc32(ascii(key).encode()):08x}")


def _state_folder() -> str:
    """As `state_dir` finds it, without platformdirs, whose import costs more than the rest of a call."""
    usual = "~/Library/Application Support" if sys.platform == "darwin" else "~/.local/state"
    base = os.environ.get("XDG_STATE_HOME", "").strip() or os.path.expanduser(usual)
    return os.environ.get("GATESCOPE_STATE_DIR", os.path.join(base, "gatescope"))


def read_payload() -> bytes:
    """Read at most one byte past the limit, which is enough to tell that it was passed."""
    return sys.stdin.buffer.read(MAX_PAYLOAD_BYTES + 1)


def connect(arguments: list[str]) -> "_socket.socket | None":
    """A socket to the resident that was started with these arguments, or None."""
    if sys.platform == "win32" or sys.stdin.isatty():
        return None
    link = _socket.socket(_socket.AF_UNIX)
    link.settimeout(PATIENCE_SECONDS)
    try:
        here, (folder, name) = os.getcwd(), os.path.split(address(arguments))
        if not os.path.isabs(folder):
            raise FileNotFoundError  # an agent's own folder is no place to look
        os.chdir(folder)  # a socket's whole path may have only about 100 bytes
        try:
            link.connect(name)
        finally:
            os.chdir(here)
    except OSError:
        link.close()
        return None
    return link


def ask(link: "_socket.socket", payload: bytes) -> bytes | None:
    """The resident's reply, if it gives one."""
    try:
        link.sendall(payload)
        link.shutdown(_socket.SHUT_WR)
        reply = b"".join(iter(lambda: link.recv(2**16), b""))
    except OSError:
        return None
    finally:
        link.close()
    return reply.removesuffix(ANSWERED) if reply.endswith(ANSWERED) else None
