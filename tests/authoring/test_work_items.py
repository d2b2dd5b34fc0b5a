import json

import pytest

from support.logs import Claude

CART, TAX = "plans/shop/012-cart.md", "plans/shop/013-tax.md"


@pytest.fixture
def items(shop, gatescope):
    shop.write(CART, "---\ntitle: Cart\nstatus: approved\n---\nRound each line.\n")
    shop.write(TAX, "---\nstatus: draft\ncreated: 2026-06-01\n---\n# Tax\n")
    shop.write("plans/README.md", "How we plan.")
    gatescope("setup")
    return lambda: {item["id"]: item for item in gatescope("work-items", "--json").json["items"]}


def links(item):
    return {link["session"]: link["confidence"] for link in item["links"]}


def test_plan_files_are_read_by_the_seeded_convention(items):
    found = items()
    cart, tax = found["shop/012"], found["shop/013"]
    assert (cart["title"], cart["stage"], cart["summary"]) == ("Cart", "accepted", "Round each line.")
    assert (tax["title"], [(e["kind"], e["exact"]) for e in tax["events"]]) == ("Tax", [("created", False)])
    assert found["plans/README"]["rollup"] is None


def test_a_link_is_as_sure_as_its_signals(shop, items):
    wrote = shop.store(shop.session().edit(CART).say())
    glanced = shop.store(shop.session().read(CART).say())
    torn = shop.store(shop.session().edit(CART).edit(TAX).say())
    shop.store(shop.session().say())
    found = items()
    assert links(found["shop/012"]) == {wrote: "inferred", glanced: "weak", torn: "ambiguous"}
    assert (found["shop/012"]["rollup"]["sessions"], found["shop/013"]["rollup"]["sessions"]) == (1, 0)


def test_a_session_in_a_work_tree_is_linked(shop, items, tmp_path):
    tree, record = tmp_path / "elsewhere", shop.root / ".git/worktrees/fix"
    for file, text in {
        record / "commondir": "../..",
        tree / ".git": f"gitdir: {record}",
        ".git/HEAD": "x",
    }.items():
        shop.write(file, text)
    folders = tree, shop.root / ".claude/worktrees/removed", tmp_path / "shop-admin"
    beside, inside, _ = (shop.store(Claude(folder).user().edit(CART).say()) for folder in folders)
    assert links(items()["shop/012"]) == {beside: "inferred", inside: "inferred"}


def test_a_status_may_have_several_words(shop, items):
    shop.write(CART, "# Cart\n\n**Status:** Approved by Ann\n")
    shop.write(TAX, "---\nstatus: in progress\ntitle: Tax\n---\n")
    assert [items()[name]["status"] for name in ("shop/012", "shop/013")] == ["Approved", "in progress"]


def test_an_override_outranks_the_signals(shop, gatescope, items):
    moved, dropped = (shop.store(shop.session().edit(CART).say()) for _ in range(2))
    model = shop.model
    model["work_items"]["overrides"] = [
        {"session": moved[:8], "item": "shop/013"},
        {"session": dropped, "item": None},
        {"session": "ffff", "item": "shop/013"},
    ]
    shop.model_path.write_text(json.dumps(model))
    found = items()
    assert (links(found["shop/012"]), links(found["shop/013"])) == ({}, {moved: "confirmed"})
    assert "'ffff' is not used" in gatescope("work-items").text


def test_a_plan_is_followed_from_its_creation_to_its_proof(shop, gatescope, items):
    log = shop.session().write(CART, "---\nstatus: draft\n---\n").say("Drafted.")
    log.user("Approved.").edit(CART, "status: approved", "status: draft").edit().run("pytest").say()
    shop.store(log)
    cart = items()["shop/012"]
    assert [(event["kind"], event["turn"], event["exact"]) for event in cart["events"]] == [
        ("created", 1, True),
        ("accepted", 2, True),
        ("implementation", 2, False),
        ("verification", 2, False),
    ]
    assert cart["rollup"]["gates"]["G4"] == "PASS"
    assert log.id in gatescope("work-items", "shop/012").text
    assert "shop/012" in gatescope("work-items", "shop/12").text


def test_a_failing_test_verifies_nothing(shop, items):
    shop.store(shop.session().edit(CART).edit().run("pytest", 1).say())
    cart = items()["shop/012"]
    assert [event["kind"] for event in cart["events"]] == ["implementation"]
    assert cart["rollup"]["gates"]["G4"] == "FAIL"
