"""Tokens. A response states only its output; the rest comes as running totals when the program exits."""

from collections.abc import Iterator

from msgspec import Struct

from gatescope.api import Request, Sink

from .records import ModelMetrics, ModelUsage


class CountedTokens(Struct):
    """What has been emitted for each model, so that the totals add only what is missing."""

    models: dict[str, ModelUsage] = {}

    def response(self, event: str, model: str, output: int, tool: str) -> Request:
        """A request with only its output, which is all that a response states."""
        self.models.setdefault(model, ModelUsage()).output_tokens += output
        return Request(id=event, model=model, output=output, tool=tool)

    def shutdown(self, event: str, totals: dict[str, ModelMetrics], out: Sink) -> Iterator[Request]:
        """For each model, a request with what the totals have beyond what was counted."""
        for model, metrics in totals.items():
            if metrics.usage.cache_read_tokens > metrics.usage.input_tokens:
                out.broken("CACHED")
            counted, missing = self.models.setdefault(model, ModelUsage()), ModelUsage(model=model)
            for name in ("input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"):
                more = max(0, getattr(metrics.usage, name) - getattr(counted, name))
                setattr(missing, name, more)
                setattr(counted, name, getattr(counted, name) + more)
            if missing != ModelUsage(model=model):
                request = request_of(f"{event}:{model}", missing)
                request.purpose = "totals"
                yield request


def request_of(request_id: str, usage: ModelUsage) -> Request:
    """Copilot's input includes the cached tokens, and a Request's does not."""
    return Request(
        id=request_id,
        model=usage.model,
        input=max(0, usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens),
        output=usage.output_tokens,
        cache_read=usage.cache_read_tokens,
        cache_write=usage.cache_write_tokens,
    )
