"""SHA-256 on another core. Where the processor has no instructions for it, it takes as long as parsing."""

import hashlib
from collections import deque
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

_MOST_BLOCKS_WAITING = 4


class BackgroundSha256:
    """Hashes blocks in a thread while the caller parses them."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()
        self._waiting: deque[Future[None]] = deque()

    @cached_property
    def _worker(self) -> "Executor":
        """One thread keeps the blocks in order. It ends when this object is dropped."""
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(max_workers=1)

    def update(self, block: bytes) -> None:
        """Queue a block. It waits if the thread falls behind, which bounds the memory."""
        self._waiting.append(self._worker.submit(self._digest.update, block))
        if len(self._waiting) > _MOST_BLOCKS_WAITING:
            self._waiting.popleft().result()

    def finish(self, rest: bytes = b"") -> str:
        """Wait for the queued blocks, add the rest, and return the hash in hexadecimal."""
        while self._waiting:
            self._waiting.popleft().result()
        self._digest.update(rest)
        return self._digest.hexdigest()
