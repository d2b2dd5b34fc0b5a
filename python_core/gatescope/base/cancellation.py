"""Cooperative cancellation: long loops call `checkpoint`, and a surface says when to stop."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event

_stop: ContextVar[Event | None] = ContextVar("stop", default=None)


class Cancelled(BaseException):
    """Not an Exception, so that no handler of faults can turn it into a result."""


def checkpoint() -> None:
    """Stop here if the caller has given up. Call it now and then in any long loop."""
    stop = _stop.get()
    if stop is not None and stop.is_set():
        raise Cancelled


@contextmanager
def cancelled_by(stop: Event) -> Iterator[None]:
    """Within this block, `checkpoint` raises Cancelled once the event is set."""
    token = _stop.set(stop)
    try:
        yield
    finally:
        _stop.reset(token)
