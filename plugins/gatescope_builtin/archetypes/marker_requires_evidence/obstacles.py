"""Why a check failed before it could find fault with a test."""

import re
from typing import Literal

from gatescope.api import Check, Outcome

Obstacle = Literal["", "call", "environment", "build"]
"""It was called wrongly; it lacked a database, a permission or a setting; or the code did not compile or load."""

_ENVIRONMENT = re.compile(
    r"ECONNREFUSED|[Cc]onnection refused|[Cc]ould not connect|[Oo]peration not permitted|EACCES|EADDRINUSE|EPERM"
    r"|[Mm]issing [A-Z_]{4}|[A-Z_]{4} (?:is )?(?:not set|required)|Docker daemon|[Nn]etwork is unreachable"
    r"|[Cc]ould not resolve host|Executable doesn't exist"
)
# A test that fails on its own account may print these too, so they count only where none did.
_MISSING = re.compile(r"[Cc]annot find (?:module|package)|No module named|[Pp]ermission denied")
_BUILD = re.compile(
    r"build failed|could not compile|[Cc]ompilation|error TS\d|(?:Syntax|Import)Error|during collection"
)
_WRONG_CALL = re.compile(
    r"[Uu]nknown (?:flag|option|argument|command)|[Uu]nrecognized|[Uu]nexpected argument|^[Uu]sage:|[Nn]o such file",
    re.MULTILINE,
)


def obstacle(check: Check, output: str) -> Obstacle:
    """Empty if it passed, or failed on the merits of the code."""
    if check.outcome is not Outcome.FAILED:
        return ""
    if _ENVIRONMENT.search(output):
        return "environment"
    if check.failed or check.failures:
        return ""
    if _BUILD.search(output):
        return "build"
    return "call" if _WRONG_CALL.search(output) else "environment" if _MISSING.search(output) else ""
