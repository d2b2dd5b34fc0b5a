"""Each response's tokens, from the running totals and from the records that the totals leave out."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from gatescope.api import Request, Sink

from .records import CodexTokens, RolloutPayload, TokenCounters


class UsageMeter(Struct):
    """The ids of its requests are unique only within a turn."""

    model: str = ""
    tier: str = ""
    tool: str = ""
    """The first that was called since the last request."""
    answered: bool = False
    total: CodexTokens | None = None
    record: tuple[str, str, CodexTokens] | None = None
    """The id, model and usage of a response that the total does not show yet."""
    ahead: bool = False
    """A response was counted without the total, which may yet catch up."""

    def recorded(self, record: RolloutPayload, out: Sink) -> list[Request]:
        """Note a response's own usage, and give any earlier one that the total never showed."""
        missed = self.uncounted(out)
        if record.usage:
            self.record = record.response_id or "", record.model or self.model, record.usage
        return missed

    def uncounted(self, out: Sink, purpose: Literal["chat", "compaction"] = "chat") -> list[Request]:
        """The response that no total followed. Some builds leave a compaction's out."""
        if self.record is None:
            return []
        (name, model, spent), self.record, self.ahead = self.record, None, True
        request = self._request(name or f"{spent.input_tokens}-{spent.output_tokens}", model, spent, out)
        request.purpose = purpose
        return [request]

    def counted(self, counters: TokenCounters, out: Sink) -> list[Request]:
        """The request by which the running total has grown, if it has."""
        total, last, before = counters.total_token_usage, counters.last_token_usage, self.total
        if total is None or total == before:
            return []
        record, ahead = self.record, self.ahead
        self.total, self.record, self.ahead = total, None, False
        if record:
            _, model, spent = record
        elif ahead or (before is None and last not in (None, total) and not self.answered):
            return []  # counted already, or carried over from another file
        else:
            pairs = zip(astuple(total), astuple(before or CodexTokens()), strict=True)
            grown = [now - then for now, then in pairs]
            model, spent = (
                self.model,
                (last or total) if before is None or min(grown) < 0 else CodexTokens(*grown),
            )
        request = self._request(f"{total.input_tokens}+{total.output_tokens}", model, spent, out)
        request.context_limit = counters.model_context_window
        return [request] if request.context or request.output else []

    def _request(self, name: str, model: str, spent: CodexTokens, out: Sink) -> Request:
        fresh = spent.input_tokens - spent.cached_input_tokens - spent.cache_write_input_tokens
        if fresh < 0:
            out.broken("CACHED")
        tool, self.tool = self.tool, ""
        return Request(
            id=name,
            model=model,
            input=max(0, fresh),
            output=spent.output_tokens,
            cache_read=spent.cached_input_tokens,
            cache_write=spent.cache_write_input_tokens,
            tier="" if self.tier in ("default", "auto") else self.tier,
            tool=tool,
        )
