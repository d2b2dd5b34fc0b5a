"""Keeps a protocol's streams away from plugins and their child processes."""

import os
import sys
from typing import BinaryIO


def claim_stdout() -> BinaryIO:
    """Return the real standard output. Whatever is printed from now on goes to standard error."""
    sys.stdout.flush()
    private = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return private


def claim_stdin() -> BinaryIO:
    """Return the real standard input. Whoever else reads from now on finds it empty."""
    private = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    return private
