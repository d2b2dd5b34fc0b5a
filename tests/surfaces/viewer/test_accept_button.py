"""Accepting a finding in a real browser, and an audit of commits as a page."""

from playwright.sync_api import expect

from surfaces.viewer.serving import GROUP, PHONE, overflow, serving

pytestmark = GROUP

REASON = "<b id=planted>Tried on staging</b> " + "x" * 100


def test_a_finding_is_accepted_and_taken_back(team, home, tab):
    agent = team.agent().edit().commit().say()
    assert team.audit(agent)["verdict"] == "FAIL"
    with serving(home, "serve", "--no-browser") as served:
        page = tab(f"{served.url}sessions/{agent.id}", PHONE)
        expect(page.locator("header.session")).to_contain_text("github.com/acme/shop")
        expect(page.get_by_role("link", name=team.repo.head[:7])).to_be_visible()
        finding = page.locator(".verdict.FAIL", has_text="R7").first
        finding.get_by_text("Accept this finding").click()
        finding.get_by_label("Why may it stand?").fill(REASON)
        finding.get_by_role("button", name="Accept").click()
        expect(finding).to_contain_text(REASON)
        assert overflow(page) == 0
        overview = tab(served.url)
        overview.locator("h1").get_by_role("link", name="1 claim was accepted without proof").click()
        expect(overview.locator(".finding .tag")).to_have_text("accepted")
        passed = team.audit()
        assert passed["verdict"] == "PASS"

        receipt = tab(f"{served.url}receipts/{passed['run_id']}")
        expect(receipt.locator("#commits")).to_contain_text(REASON)

        finding.get_by_role("button", name="Undo").click()
        expect(finding.get_by_text("Accept this finding")).to_be_visible()
        assert team.audit()["verdict"] == "FAIL"
        assert served.json("overview")["claims"]["failed"] == 1
    with serving(home, "serve", "--no-browser", "--no-edit") as served:
        assert "Accept this finding" not in served.ask(f"sessions/{agent.id}").text
        assert served.ask(f"sessions/{agent.id}", {"rule": "R7", "turn": 1, "reason": "x"}).status == 403
