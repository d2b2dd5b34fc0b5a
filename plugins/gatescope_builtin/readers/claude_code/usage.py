"""A response's usage as requests."""

from typing import Literal

from gatescope.api import Request

from .records import ClaudeUsage, Iteration

_BILLED_APART: dict[str, Literal["advice", "compaction"]] = {
    "advisor_message": "advice",
    "compaction": "compaction",
}
"""The iterations that a response's own counts leave out."""


def requests_in(usage: ClaudeUsage, response: str, model: str, tool: str) -> list[Request]:
    """The response itself comes first."""
    own = _request(usage, response, model)
    own.tool, own.region = tool, "us" if usage.inference_geo == "us" else ""
    own.tier = next((name for name in (usage.speed, usage.service_tier) if name and name != "standard"), "")
    requests = [own]
    for number, iteration in enumerate(usage.iterations or ()):
        if purpose := _BILLED_APART.get(iteration.type):
            apart = _request(iteration, f"{response}#{number}", iteration.model or model)
            apart.purpose, apart.region = purpose, own.region
            apart.tier = own.tier if purpose == "compaction" else ""
            requests.append(apart)
    return requests


def _request(counts: Iteration, name: str, model: str) -> Request:
    return Request(
        id=name,
        model=model,
        input=counts.input_tokens,
        output=counts.output_tokens,
        cache_read=counts.cache_read_input_tokens,
        cache_write=counts.cache_creation_input_tokens,
        cache_write_1h=counts.cache_creation.ephemeral_1h_input_tokens if counts.cache_creation else 0,
    )
