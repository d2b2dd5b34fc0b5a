"""DSH's web chat in Chromium."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import expect

from support.browser import chromium
from support.dsh import Dsh
from support.script import Step

PATIENCE_MS = 60_000  # Only keeps a broken test from hanging.

# A new home has no workspace, and choosing one takes a folder picker.
_ADD_WORKSPACE = """
export const inject = ['workspaceRegistry']
export const apply = async (host) => void (await host.workspaceRegistry.create(process.cwd()))
"""


class ChatPage:
    def __init__(self, dsh: Dsh, page) -> None:
        self.dsh, self.page = dsh, page

    def type(self, text: str) -> None:
        self.page.locator('textarea:visible, [contenteditable="true"]:visible').last.click()
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")

    def chat(self, prompt: str, *steps: Step):
        """One turn, whose last step is its closing text. Returns what Gatescope shows under that."""
        self.dsh.model.on(prompt, *steps)
        ended = self.page.locator("[data-turn-tail]")
        count = ended.count()
        self.type(prompt)
        ended.nth(count).wait_for()
        self.dsh.model.raise_faults()
        return self.tail(int(ended.nth(count).get_attribute("data-turn-tail")))

    def tail(self, turn: int):
        """What Gatescope shows under a turn, once it has answered."""
        tail = self.page.locator(f"[data-turn-tail='{turn}']")
        tail.locator(".gatescope-tail, [data-gatescope=nothing]").wait_for(state="attached")
        return tail.locator(".gatescope-tail")

    def reopen(self) -> None:
        """Open the only session there is, as after a restart."""
        self.page.get_by_text("A scripted session").click()

    def choose(self, option: str) -> None:
        """Make a choice on the plugin's page."""
        self.page.get_by_role("button", name=re.compile("^(Plugins|插件)$")).click()
        self.page.get_by_text("Gatescope", exact=True).first.click()
        (radio := self.page.get_by_role("radio", name=re.compile(f"^{option}"))).click()
        radio.and_(self.page.locator(":checked:enabled")).wait_for()

    def fork(self, turn: int) -> None:
        """Branch the session off after this turn, and go on in the branch."""
        later = self.page.locator(f"[data-turn-tail='{turn + 1}']")
        tail = self.page.locator(f"[data-turn-tail='{turn}']")
        tail.hover()
        tail.get_by_role("button", name=re.compile("branch", re.I)).click()
        later.wait_for(state="detached")

    def unfold(self) -> None:
        """DSH folds a finished turn's tool calls away, twice over."""
        folds = self.page.get_by_role(
            "button", name=re.compile("worked|took|completed|called", re.I), expanded=False
        )
        while not self.page.locator("[data-chat-call-id]").first.is_visible():
            folds.first.click()


def opened(tail, name: str):
    """The card that the line or chip of this name opens."""
    tail.get_by_role("button", name=re.compile(name)).click()
    return tail.locator(".gatescope-card")


def shows(card, verdict: str, text) -> None:
    expect(card).to_contain_text(text)
    expect(card).to_have_attribute("aria-busy", "false")
    expect(card.get_by_role("status")).to_have_text(verdict)


@contextmanager
def chat_page(dsh: Dsh, **options) -> Iterator[ChatPage]:
    """`options` are those of Playwright's `new_page`."""
    expect.set_options(timeout=PATIENCE_MS)
    if is_first_boot := not (seed := dsh.home / "workspace.mjs").exists():
        seed.write_text(_ADD_WORKSPACE)
        dsh.rows.append({"insert": [{"id": "workspace-seed", "name": str(seed)}]})
    with dsh.start("--no-open", "--port", "0") as process, chromium() as browser:
        printed = (re.search(r"http://127\.0\.0\.1:\d+\S*", line) for line in process.stdout)
        url = next(filter(None, printed), None)
        assert url, f"DSH printed no address\n{process.stderr.read()}"
        defaults = {"viewport": {"width": 1280, "height": 900}, "locale": "en-US", "reduced_motion": "reduce"}
        page = browser.new_page(**defaults | options)
        page.set_default_timeout(PATIENCE_MS)
        # Without a network Chromium reports itself offline, and DSH then never connects.
        page.add_init_script("Object.defineProperty(navigator, 'onLine', { get: () => true })")
        page.goto(url[0])
        if is_first_boot:
            page.get_by_role("button", name=re.compile("^(Continue|继续)$")).click()
        yield ChatPage(dsh, page)
