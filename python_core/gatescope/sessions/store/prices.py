"""Puts a price on stored requests, from the data that genai-prices bundles."""

import re
from datetime import UTC, datetime
from functools import cache, lru_cache
from importlib.metadata import version
from typing import TYPE_CHECKING

from gatescope.sessions.store.database import Database, set_setting, setting, sole_writer

if TYPE_CHECKING:
    from genai_prices.types import ModelInfo, ModelPrice

_Rate = tuple[float, list[tuple[int, float]]]
"""A kind of token's price a million, and its prices above certain sizes of prompt, the largest first."""

_STEADY_SECONDS = 15 * 60
"""Prices change only at a new day, or at a quarter of an hour where they depend on the time of day."""
_US_ONLY = 1.1
_DISCOUNTED = ("flex", "batch")
"""The standard price is no lower bound for these."""
_RATES = {
    "input": ("input_mtok",),
    "output": ("output_mtok",),
    "cache_read": ("cache_read_mtok", "input_mtok"),
    "max(0, cache_write - cache_write_1h)": ("cache_write_mtok", "input_mtok"),
    "cache_write_1h": ("cache_write_1h_mtok", "cache_write_mtok", "input_mtok"),
}
"""Each kind of token, as SQL on `requests`, with the names of its price. The first that is listed counts."""


def price_requests(db: Database) -> None:
    """Apart from ingest, as the price data is slow to load."""
    edition = version("genai-prices")
    if (
        setting(db, "prices") == edition
        and not db.execute("SELECT 1 FROM requests WHERE NOT priced").fetchone()
    ):
        return
    with sole_writer():
        if setting(db, "prices") != edition:
            db.execute("UPDATE requests SET priced = 0 WHERE priced")
            set_setting(db, "prices", edition)
        rows = db.execute(
            f"""SELECT session, id, model, tier, region, time,
                      iif(purpose = 'totals', 0, input + cache_read + cache_write), {", ".join(_RATES)}
               FROM requests WHERE NOT priced"""
        )
        costs = [(*_cost(*request), session, name) for session, name, *request in rows]
        db.executemany(
            "UPDATE requests SET cost = ?, at_least = ?, priced = 1 WHERE session = ? AND id = ?", costs
        )
        db.commit()


def _cost(
    model: str, tier: str, region: str, time: float, context: int, *tokens: int
) -> tuple[float | None, bool]:
    """Dollars, and whether they are only a lower bound."""
    rates, at_least = _rates(model, tier, time // _STEADY_SECONDS)
    if rates is None:
        return None, False
    dollars = 0.0
    for count, (base, steps) in zip(
        tokens, rates, strict=True
    ):  # the size of the prompt sets the rate of the whole request
        if count:
            rate = next((price for start, price in steps if context > start), base) if steps else base
            dollars += rate * count / 1e6
    return dollars * (_US_ONLY if region == "us" else 1), at_least


@lru_cache(maxsize=256)
def _rates(name: str, tier: str, period: float) -> tuple[list[_Rate] | None, bool]:
    when = datetime.fromtimestamp(period * _STEADY_SECONDS, UTC)
    prices = _tier_prices(name, tier, when) if tier else None
    at_least = bool(tier) and prices is None
    if prices is None:
        if (model := _model(name)) is None or (at_least and tier in _DISCOUNTED):
            return None, False
        prices = model.get_prices(when)
    rates = []
    for names in _RATES.values():
        rate = next((rate for name in names if (rate := getattr(prices, name, None)) is not None), 0)
        steps = [(step.start, float(step.price)) for step in reversed(getattr(rate, "tiers", ()))]
        rates.append((float(getattr(rate, "base", rate)), steps))
    return rates, at_least


def _tier_prices(name: str, tier: str, when: datetime) -> "ModelPrice | None":
    if (model := _model(name)) is None:
        return None
    for variant in model.price_variants or ():
        if tier in variant.when.values() and (variant.constraint is None or variant.constraint.active(when)):
            return model.get_prices(when, variant.when)
    # A tier that its maker has retired is still listed by a reseller, as a model of its own.
    listed = f"anthropic/{re.sub(r'(?<=[0-9])-(?=[0-9])', '.', model.id)}-{tier}"
    resold = _model(listed, "openrouter")
    return resold.get_prices(when) if resold and resold.id == listed else None


@cache
def _model(name: str, provider: str | None = None) -> "ModelInfo | None":
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(name, None, provider, None)[1] if name else None
    except LookupError:
        return None
