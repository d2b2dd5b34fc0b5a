"""Paths as logs name them. They belong to the machine that wrote the log, so no disk is consulted."""

import ntpath
import posixpath
import re
from functools import lru_cache

_WINDOWS = re.compile(r"[A-Za-z]:([\\/]|$)|\\\\")
_GIT_BASH = re.compile(r"/([A-Za-z])(?=/|$)")


@lru_cache(maxsize=4096)
def resolve(path: str, cwd: str = "") -> str:
    """One spelling for each path: absolute if `cwd` is, with forward slashes and no `.` or `..`."""
    if path.startswith("~"):
        return posixpath.normpath(path.replace("\\", "/"))
    if not (_WINDOWS.match(path) or _WINDOWS.match(cwd)):
        return posixpath.normpath(posixpath.join(cwd, path)) if path or cwd else ""
    if drive := _GIT_BASH.match(path):
        path = f"{drive[1]}:/{path[3:]}"
    joined = ntpath.normpath(ntpath.join(cwd, path)).replace("\\", "/")
    return joined[0].upper() + joined[1:]


def within(path: str, folder: str) -> bool:
    """Whether a resolved path is the folder or lies below it, by whole segments."""
    if _WINDOWS.match(folder):
        path, folder = path.lower(), folder.lower()
    return path == folder or path.startswith(folder.rstrip("/") + "/")


@lru_cache(maxsize=4096)
def relative(path: str, folder: str) -> str:
    """The path as seen from the folder, or whole if it lies elsewhere."""
    return path[len(folder) :].lstrip("/") or "." if folder and within(path, folder) else path
