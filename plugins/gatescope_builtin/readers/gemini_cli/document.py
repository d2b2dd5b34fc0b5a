"""An older chat, which is one document, as the records of a newer one."""

from collections.abc import Iterator, Mapping

from msgspec import Raw
from msgspec.json import decode, encode

from gatescope.api import LogSource, Rewritten, digest


class ChatDocument(LogSource):
    """The cursor is how many messages are settled. The last may still gain calls, so it comes again."""

    def __init__(self, members: Mapping[str, Raw]) -> None:
        self._name = str(decode(members["sessionId"]))
        self._header = encode({name: value for name, value in members.items() if name != "messages"})
        self._messages = decode(members["messages"], type=list[Raw])

    def revisions(self) -> Mapping[str, str]:
        last = b"".join(map(bytes, self._messages[-1:])).decode(errors="replace")
        return {self._name: f"{len(self._messages)} {digest(last)}"}

    def records(self, name: str, cursor: int | None) -> Iterator[tuple[bytes, int]]:
        settled = cursor or 0
        if settled and settled >= len(self._messages):
            raise Rewritten
        yield self._header, settled
        for at in range(settled, len(self._messages)):
            yield bytes(self._messages[at]), at
