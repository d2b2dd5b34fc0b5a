"""Spreads jobs over processes. Workers only compute; the calling process does all the writing."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from gatescope.base.cancellation import checkpoint

if TYPE_CHECKING:
    from concurrent.futures import Future, ProcessPoolExecutor

J = TypeVar("J")
R = TypeVar("R")

_MOST_WORKERS = 8
_QUEUED_FOR_EACH = 8


class Workers:
    """A pool of processes that starts only for work that is long enough to repay it."""

    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        self._count = min(cores, _MOST_WORKERS)
        # Forking is only safe without threads. A spawned worker takes about a second to start.
        self._forks = sys.platform == "linux" and threading.active_count() == 1
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def worth_it(self, seconds: float) -> bool:
        """Whether to spread work that would take one core about this long."""
        return self._count > 1 and seconds > (0.08 if self._forks or self._pool else 3)

    def map(self, work: Callable[[J], Iterable[R]], jobs: Iterable[J]) -> Iterator[tuple[J, list[R]]]:
        """Each job with its results, in order. Only a few jobs are in memory at a time."""
        pool = self._pool = self._pool or self._start()
        queue: deque[tuple[J, Future[list[R]]]] = deque()
        for job in jobs:
            queue.append((job, pool.submit(_collect, work, job)))
            if len(queue) >= self._count * _QUEUED_FOR_EACH:
                yield _next(queue)
        while queue:
            yield _next(queue)

    def _start(self) -> "ProcessPoolExecutor":
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        context = multiprocessing.get_context("fork" if self._forks else "spawn")
        return ProcessPoolExecutor(self._count, context, initializer=_follow_parent)


def _next(queue: "deque[tuple[J, Future[list[R]]]]") -> tuple[J, list[R]]:
    checkpoint()
    job, future = queue.popleft()
    return job, future.result()


def _collect(work: Callable[[J], Iterable[R]], job: J) -> list[R]:
    return list(work(job))


def _follow_parent() -> None:
    """Leave interrupts to the parent, and end with it even if it is killed."""
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    gc.freeze()
    gc.set_threshold(100_000)  # events hold no cycles
    threading.Thread(target=wait, daemon=True).start()
