"""A month of ordinary sessions, so that the charts have something to show. The team improves as it goes."""

from collections.abc import Iterator
from random import Random

from gatescope.tools.demo_data.script import (
    Beat,
    DemoEdit,
    DemoPrompt,
    DemoRead,
    DemoReply,
    DemoRun,
    DemoScript,
    DemoSearch,
)
from gatescope.tools.demo_data.stories import BRIEFING, failing_tests, tests

_CHORES = [
    ("Reject expired coupons", "coupons", "if code in coupons:", "if code in coupons and not expired(code):"),
    ("Show prices with tax in Norway", "tax", 'GROSS = {"DE", "FR"}', 'GROSS = {"DE", "FR", "NO"}'),
    ("Retry the payment webhook", "webhooks", "post(url, body)", "retry(post, url, body, times=3)"),
    ("Page the order history", "orders", "return query.all()", "return query.limit(size).offset(start)"),
    ("Trim spaces from postcodes", "address", "code = form.postcode", "code = form.postcode.strip()"),
    ("Stop selling below zero stock", "stock", "level -= count", "level = take(level, count)"),
    ("Sort the catalog by name", "catalog", "return items", "return sorted(items, key=name_of)"),
    ("Keep baskets for 30 days", "basket", "KEEP_DAYS = 7", "KEEP_DAYS = 30"),
    ("Put the VAT id on invoices", "invoices", "lines = [name, street]", "lines = [name, street, vat_id]"),
    ("Round weights up to 100 g", "shipping", "grams // 100", "-(-grams // 100)"),
    ("Send receipts in the buyer's language", "mail", 'load("en")', "load(order.language)"),
    ("Hide sold-out sizes", "variants", "return sizes", "return [s for s in sizes if s.in_stock]"),
    ("Limit login attempts", "accounts", "check(password)", "throttle(user); check(password)"),
    ("Export orders as CSV", "export", "json.dump(rows, file)", "csv.writer(file).writerows(rows)"),
    ("Accept gift cards at checkout", "payments", "METHODS = [CARD]", "METHODS = [CARD, GIFT_CARD]"),
    ("Cache exchange rates for an hour", "currency", "def rates():", "@cached(seconds=3600)\ndef rates():"),
    ("Let guests track a parcel", "tracking", "require(user)", "require(user or token)"),
    ("Merge duplicate wish lists", "wishes", "lists.append(new)", "lists = merged(lists, new)"),
    (
        "Flag reviews that hold links",
        "reviews",
        "publish(review)",
        "hold(review) if links(review) else publish(review)",
    ),
    ("Shrink product photos on upload", "photos", "save(image)", "save(image.fit(1600))"),
    ("Warn before a subscription renews", "renewals", "charge(plan)", "remind(plan); charge(plan)"),
    ("Log who changed a price", "prices", "item.price = price", "item.reprice(price, by=user)"),
]
_AGENTS = ("claude-code", "codex", "claude-code", "dsh")
_UNTESTED, _UNCLEAR = (1, 3, 8), (5, 13)
_DAYS = 27


def routine() -> Iterator[DemoScript]:
    """A session for each chore, the agents taking turns. It is the same on every run."""
    chance = Random(7)
    for number, chore in enumerate(_CHORES):
        progress = number / len(_CHORES)
        beats = list(_beats(number, chance))
        days_ago = 3 + _DAYS * (1 - progress) + chance.uniform(-0.4, 0.4)
        yield DemoScript(_AGENTS[number % len(_AGENTS)], chore[0], beats, round(days_ago, 2))


def _beats(number: int, chance: Random) -> Iterator[Beat]:
    title, module, old, new = _CHORES[number]
    path, sloppy = f"shop/{module}.py", chance.random() > 0.2 + number / len(_CHORES)
    source = DemoRead(path, chance.randrange(80, 600))
    yield from (DemoPrompt(title), BRIEFING, DemoSearch(module, f"{path}:1:"), source)
    yield from (DemoRead(f"tests/test_{name}.py", chance.randrange(40, 190)) for name in (module, "checkout"))
    yield DemoReply(f"The change belongs in {module}.py, and is a line or two. Shall I make it?")
    yield DemoPrompt("Go ahead.", 25 if sloppy else 2)
    yield from [source] * sloppy
    yield DemoEdit(path, old, new)
    if number in _UNCLEAR:
        yield DemoRun("pytest -q > /dev/null 2>&1; echo finished", "finished")
    elif number not in _UNTESTED:
        for _ in range(chance.randrange(3)):
            yield failing_tests(f"tests/test_{module}.py::test_change", "NameError")
            yield DemoEdit(path, "from shop import db", "from shop import db, helpers")
        yield tests(48)
    yield DemoReply(f"Done. The change is in {module}.py.")
