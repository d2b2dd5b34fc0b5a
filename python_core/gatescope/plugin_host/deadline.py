"""Stops a third party's code that does not answer in time.

On the main thread an alarm interrupts it. Python delivers no signal to other threads, so there the code runs on a
helper thread, which is told to stop and is not waited for.
"""

import contextvars
import inspect
import math
import os
import signal
import threading
import time
import weakref
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial, wraps
from queue import Empty, SimpleQueue
from typing import Any, ParamSpec, TypeVar

from gatescope.base.messages import Problem, announce
from gatescope.base.phrases.system import System

P = ParamSpec("P")
R = TypeVar("R")

SECONDS = 20
"""Less than an agent waits for a hook."""
_VARIABLE = "GATESCOPE_PLUGIN_SECONDS"
_RESTS = 4
"""After a time-out, a function is refused for this many deadlines, or each of 1,000 sessions would wait for it."""
_this_thread = threading.local()


class TimedOut(Problem):
    """A plugin was stopped at the deadline."""


class _Stop(BaseException):
    """Not an Exception, so that a plugin's own handlers let it through."""


def with_deadline(name: str, function: Callable[P, R]) -> Callable[P, R]:
    """The function, made to raise TimedOut. A generator has one deadline for all that it yields."""
    resting_until = 0.0

    def attempt(work: Callable[[], Any], spent: float = 0) -> Any:
        nonlocal resting_until
        seconds = _seconds()
        if spent or time.monotonic() >= resting_until:
            with suppress(_Stop):
                return _run(work, seconds - spent)
            resting_until = time.monotonic() + seconds * _RESTS
            announce(System.PLUGIN_TIMED_OUT(name=name, seconds=f"{seconds:g}"))
        raise TimedOut(System.PLUGIN_TIMED_OUT(name=name, seconds=f"{seconds:g}"))

    def items(generator: Iterator[Any]) -> Iterator[Any]:
        spent, end = 0.0, object()
        while True:
            began = time.monotonic()
            if (item := attempt(partial(next, generator, end), spent)) is end:
                return
            spent += time.monotonic() - began
            yield item

    @wraps(function)
    def limited(*arguments: P.args, **options: P.kwargs) -> Any:
        if getattr(_this_thread, "is_timed", False):  # the plugin is calling itself
            return function(*arguments, **options)
        result = attempt(partial(function, *arguments, **options))
        return items(result) if inspect.isgenerator(result) else result

    return limited


def _seconds() -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(os.environ.get(_VARIABLE) or SECONDS)) < math.inf:
            return min(seconds, 86_400)
    raise Problem(System.SECONDS_INVALID(variable=_VARIABLE))


def _run(work: Callable[[], R], seconds: float) -> R:
    if seconds <= 0:
        raise _Stop
    if threading.current_thread() is threading.main_thread() and hasattr(signal, "setitimer"):
        return _until_alarm(work, seconds)
    if not getattr(_this_thread, "helper", None):
        _this_thread.helper = _Helper()
    helper: _Helper = _this_thread.helper
    try:
        return helper.run(work, seconds)
    except (_Stop, KeyboardInterrupt):
        _this_thread.helper = None
        helper.interrupt()
        raise


def _ring(*_: object) -> None:
    if _this_thread.is_timed:
        raise _Stop


def _until_alarm(work: Callable[[], R], seconds: float) -> R:
    _this_thread.is_timed = True
    handler = signal.signal(signal.SIGALRM, _ring)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.1)  # again, for code that swallows it
    try:
        return work()
    finally:
        _this_thread.is_timed = False
        signal.setitimer(signal.ITIMER_REAL, *timer)  # a program that embeds us may have an alarm of its own
        signal.signal(signal.SIGALRM, handler)


class _Helper:
    """One thread for all the calls of another, since a plugin may hold a connection that is bound to it."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[Callable[[], Any] | None] = SimpleQueue()
        self._outcomes: SimpleQueue[tuple[Any, BaseException | None]] = SimpleQueue()
        self._thread = threading.Thread(target=_serve, args=(self._jobs, self._outcomes), daemon=True)
        self._thread.start()
        weakref.finalize(self, self._jobs.put, None)

    def run(self, work: Callable[[], R], seconds: float) -> R:
        self._jobs.put(partial(contextvars.copy_context().run, work))
        result: R
        try:
            result, error = self._outcomes.get(timeout=seconds)
        except Empty:
            raise _Stop from None
        if error:
            raise error
        return result

    def interrupt(self) -> None:
        """Ends a loop at once. A thread that is blocked ends when it wakes, and costs nothing until then."""
        import ctypes

        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(self._thread.ident or 0), ctypes.py_object(_Stop)
        )


def _serve(
    jobs: SimpleQueue[Callable[[], Any] | None], outcomes: SimpleQueue[tuple[Any, BaseException | None]]
) -> None:
    _this_thread.is_timed = True
    with suppress(_Stop):
        for job in iter(jobs.get, None):
            try:
                outcomes.put((job(), None))
            except BaseException as error:
                outcomes.put((None, error))
