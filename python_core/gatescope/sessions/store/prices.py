"""Puts a price on stored requests, from the data that genai-prices bundles."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from importlib.metadata import version
from sqlite3 import Row
from typing import Any

from gatescope.sessions.store.database import Database, set_setting, setting, sole_writer

_RATES = {
    "input": ("input_mtok",),
    "output": ("output_mtok",),
    "cache_read": ("cache_read_mtok", "input_mtok"),
    "cache_write_5m": ("cache_write_mtok", "input_mtok"),
    "cache_write_1h": ("cache_write_1h_mtok", "cache_write_mtok", "input_mtok"),
}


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
            db.execute("UPDATE requests SET priced = 0")
            set_setting(db, "prices", edition)
        rows = db.execute(
            """SELECT session, id, model, time, input, output, cache_read, cache_write_1h,
                      max(0, cache_write - cache_write_1h) cache_write_5m, input + cache_read + cache_write context
               FROM requests WHERE NOT priced"""
        )
        costs = [(_cost(row), row["session"], row["id"]) for row in rows]
        db.executemany("UPDATE requests SET cost = ?, priced = 1 WHERE session = ? AND id = ?", costs)
        db.commit()


def _cost(request: Row) -> float | None:
    prices_at = _price_list(request["model"])
    if prices_at is None:
        return None
    prices, dollars = prices_at(datetime.fromtimestamp(request["time"], UTC)), 0.0
    for count, names in _RATES.items():
        rate = next((rate for name in names if (rate := getattr(prices, name, None)) is not None), 0)
        if tiers := getattr(rate, "tiers", None):  # the size of the prompt sets the rate of the whole request
            rate = next(
                (t.price for t in reversed(tiers) if request["context"] > t.start), getattr(rate, "base", 0)
            )
        dollars += float(rate) * request[count] / 1e6
    return dollars


@cache
def _price_list(model: str) -> Callable[[datetime], Any] | None:
    from genai_prices.data_snapshot import get_snapshot

    try:
        return get_snapshot().find_provider_model(model, None, None, None)[1].get_prices if model else None
    except LookupError:
        return None
