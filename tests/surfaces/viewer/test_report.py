"""`report --html`: one file that can be shared."""

from pathlib import Path

from playwright.sync_api import expect

from support.logs import Claude
from surfaces.viewer.serving import GROUP, PHONE, overflow

pytestmark = GROUP

# In pieces, so that no scanner takes this file for a leak.
SECRETS = ["sk-ant-" + "api03-Zx81kQ7fLw02Ns", "ghp_" + "A1b2C3d4E5f6G7h8I9j0", "hunter22", "s3cr3tPa55"]


def stored(home):
    key, token, password, in_url = SECRETS
    log = Claude(home / "shop").user(f"Use {key}. <img src=x id=planted>")
    log.run(f"GH={token} pytest", 1, f"postgres://shop:{in_url}@db/shop")
    log.edit(str(home / "shop/settings.py"), new=f'PASSWORD = "{password}"').say("Done.")
    log.save(home / ".claude/projects/shop")
    return log.id


def test_the_file_stands_alone_and_holds_no_secret(gatescope, home, tab):
    written = gatescope("report", stored(home), "--html", "--json").json
    text = Path(written["path"]).read_text(encoding="utf-8")
    assert written["masked"] >= len(SECRETS)
    assert not [leak for leak in (*SECRETS, str(home), "<script") if leak in text]
    page = tab(Path(written["path"]).as_uri(), PHONE)
    expect(page.locator(".verdict.FAIL")).to_contain_text("Verify before done")
    expect(page.locator(".circuit.wide")).to_be_hidden()  # so the styles were let in
    expect(page.locator(".prompt")).to_contain_text("Use [masked]. <img src=x id=planted>")
    assert overflow(page) <= 0
    assert page.evaluate("[...document.links].every(a => document.getElementById(a.hash.slice(1)))")


def test_it_replaces_an_earlier_report_and_nothing_else(gatescope, home, tmp_path):
    session = stored(home)
    (tmp_path / "index.html").write_text("mine")
    assert [gatescope("report", session, "--html", "out.html").code for _ in range(2)] == [0, 0]
    assert gatescope("report", session, "--html", "index.html", "--json").json["reason_codes"] == [
        "NOT_A_REPORT"
    ]
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_password_is_masked_wherever_its_text_was_cut(gatescope, home):
    url, log = "postgres://app:Summer2024pw@db.internal/prod", Claude()

    def cut_at(place):
        return "x " * ((place - url.index("pw@")) // 2) + url

    for place in (120, 200, 400, 600):
        log.user(cut_at(place)).edit().run(f"pytest #{cut_at(place - 8)}", 1, cut_at(2000) + "y" * 4000)
        log.call("mcp__db__query", q=cut_at(place - 6)).result().say(f"Done, {cut_at(place - 6)}")
    log.save(home / ".claude/projects/shop")
    text = Path(gatescope("report", log.id, "--html", "--json").json["path"]).read_text(encoding="utf-8")
    assert "app:[masked]" in text and "Summer" not in text
