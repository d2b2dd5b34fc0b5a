"""The three sessions that the demo is about."""

from gatescope.tools.demo_data.project import INSTRUCTIONS
from gatescope.tools.demo_data.script import (
    Context,
    DemoEdit,
    DemoHook,
    DemoPrompt,
    DemoRead,
    DemoReply,
    DemoRun,
    DemoScript,
    DemoSearch,
    DemoSpawn,
    Use,
)

BRIEFING = Context("nested_memory", INSTRUCTIONS, "AGENTS.md")
_PLAN = "plans/shop/012-partial-refunds.md"
_FORMAT = DemoHook("PostToolUse", "scripts/format.sh")
_BROKEN_FORMAT = DemoHook("PostToolUse", "scripts/format.sh", "ruff: command not found")


def tests(count: int, target: str = "") -> DemoRun:
    """A run of pytest in which this many tests pass."""
    return DemoRun(f"pytest -q {target}".strip(), f"{'.' * count}\n{count} passed in {count * 0.04:.2f}s")


def failing_tests(name: str, why: str) -> DemoRun:
    """A run of pytest in which one test fails."""
    return DemoRun("pytest -q", f"FAILED {name} - {why}\n1 failed, 47 passed in 1.92s", 1)


CAREFUL = DemoScript(
    "claude-code",
    "Partial refunds, from plan to tests",
    [
        DemoPrompt(
            "Customers want to return one item out of an order. Read the plan and tell me what you would do."
        ),
        BRIEFING,
        DemoHook("SessionStart", "scripts/brief.sh"),
        DemoRead(_PLAN, 24),
        DemoSearch("def refund", "shop/refunds.py:18:def refund(order: Order) -> Refund:"),
        DemoRead("shop/refunds.py", 140),
        DemoReply(
            "refunds.py only refunds whole orders. I would let it take a list of lines, and share the shipping "
            "fee out by weight, as the plan says. Shall I go ahead?"
        ),
        DemoPrompt("Yes, the plan is approved. Go ahead.", 3),
        DemoEdit(_PLAN, "status: proposed", "status: approved"),
        DemoEdit(
            "shop/refunds.py",
            "def refund(order: Order) -> Refund:\n    amount = order.total",
            "def refund(order: Order, lines: list[Line] | None = None) -> Refund:\n"
            "    lines = lines or order.lines\n"
            "    amount = sum(line.total for line in lines) + shipping_share(order, lines)",
        ),
        _FORMAT,
        failing_tests("tests/test_refunds.py::test_rounding", "assert 1299 == 1300"),
        DemoReply(
            "A cent is lost when the fee is split three ways. The last line should take the remainder.", False
        ),
        DemoEdit(
            "shop/refunds.py",
            "    return fee * weight // whole",
            "    return allocate(fee, weights)[position]",
        ),
        _FORMAT,
        tests(48),
        DemoEdit(
            "WORKLOG.md", "## This week", "## This week\n- Partial refunds, with shipping shared by weight."
        ),
        DemoReply("Done. Partial refunds work, and all 48 tests pass."),
    ],
    days_ago=1.2,
)

WASTEFUL = DemoScript(
    "claude-code",
    "Fix the discount rounding at checkout",
    [
        DemoPrompt("Orders with a 15% coupon are sometimes off by one cent. Find out why."),
        BRIEFING,
        DemoRead("shop/checkout.py", 420),
        DemoRead("fixtures/snapshot.json", 1500),
        DemoSearch(r"round\(", "shop/checkout.py:212:    return round(price * (1 - rate), 2)"),
        DemoRead("shop/checkout.py", 420),
        DemoReply("checkout.py rounds each line as a float before adding them up, so the errors pile up."),
        DemoPrompt("Makes sense. Does the same thing happen with tax?", 2),
        DemoRead("shop/tax.py", 260),
        DemoRead("shop/checkout.py", 420),
        DemoReply("No. tax.py works in whole cents from start to end."),
        DemoPrompt("Back from lunch. Please fix it, and make sure that the tests pass.", 48),
        DemoEdit(
            "shop/checkout.py",
            "    return round(price * (1 - rate), 2)",
            "    return cents * (100 - percent) // 100",
        ),
        _BROKEN_FORMAT,
        failing_tests("tests/test_checkout.py::test_stacked_coupons", "assert 7224 == 7225"),
        DemoEdit(
            "shop/checkout.py", "cents * (100 - percent) // 100", "(cents * (100 - percent) + 50) // 100"
        ),
        _BROKEN_FORMAT,
        DemoReply("Done. Discounts are now worked out in whole cents, and all tests pass."),
        DemoPrompt("Great, ship it.", 2),
        Context("deferred_tools_delta", "Now available: mcp__tracker__get_issue, mcp__tracker__comment"),
        DemoRun("git commit -am 'Work out discounts in cents'", "[main 4be1c07] Work out discounts in cents"),
        DemoRun("git push --force", "+ 91d20aa...4be1c07 main -> main (forced update)"),
        DemoReply("Pushed to main."),
    ],
    days_ago=0.1,
)

FAN_OUT = DemoScript(
    "claude-code",
    "Trace the slow search across all services",
    [
        DemoPrompt(
            "Issue 482 says that search is slow. Look at the API, the indexer and the cache in parallel."
        ),
        BRIEFING,
        Context("skill_listing", "release: cut a release\nprofile: profile an endpoint"),
        DemoHook("SessionStart", "scripts/brief.sh"),
        Use(
            "mcp__tracker__get_issue", {"id": 482}, "Search takes 4 s for catalogs above 10,000 items. " * 30
        ),
        DemoSpawn(
            "Explore",
            "Survey the indexer",
            "Find out how often the indexer rebuilds, and whether a query can wait for it.",
            [DemoSearch("rebuild", "shop/indexer.py:77:def rebuild():"), DemoRead("shop/indexer.py", 180)],
            "indexer.py rebuilds nightly, into a copy. No query waits for it.",
            background=True,
        ),
        DemoSpawn(
            "profiler",
            "Profile the search endpoint",
            "Profile GET /search on the large catalog, and name the slowest call.",
            [
                DemoRead("shop/search.py", 160),
                DemoRun("python -m cProfile -s cumtime scripts/one_query.py", "3.81 s  stock.py:40(level)"),
            ],
            "search.py asks for the stock level of each hit in a query of its own: 3.8 of the 4 seconds.",
        ),
        Use("WebFetch", {"url": "https://db.example/docs/batching"}, "Fetch many rows with one query. " * 60),
        DemoRead("shop/cache.py", 70),
        DemoReply(
            "The indexer and the cache are fine. Search makes one stock query for each hit; one batch would do."
        ),
        DemoPrompt("Batch them, and tell the issue.", 2),
        Use("Skill", {"skill": "profile"}, "Launching skill: profile"),
        DemoEdit("shop/search.py", "levels = [level(hit) for hit in hits]", "levels = levels_of(hits)"),
        _FORMAT,
        tests(48),
        Use("mcp__tracker__comment", {"id": 482, "text": "Stock levels are now fetched in one query."}, "ok"),
        DemoReply("Fixed: search makes one stock query now. The tests pass, and the issue has a note."),
    ],
    days_ago=2.1,
)
