"""DSH's web chat in Chromium."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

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
        """One turn, whose last step is its closing text. Returns what DSH shows under that."""
        self.dsh.model.on(prompt, *steps)
        ended = self.page.locator("[data-turn-tail]")
        count = ended.count()
        self.type(prompt)
        ended.nth(count).wait_for()
        self.dsh.model.raise_faults()
        return ended.nth(count)

    def unfold(self) -> None:
        """DSH folds a finished turn's tool calls away, twice over."""
        folds = self.page.get_by_role(
            "button", name=re.compile("worked|took|completed|called", re.I), expanded=False
        )
        while not self.page.locator("[data-chat-call-id]").first.is_visible():
            folds.first.click()


@contextmanager
def chat_page(dsh: Dsh, **options) -> Iterator[ChatPage]:
    """`options` are those of Playwright's `new_page`."""
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE_MS)
    (seed := dsh.home / "workspace.mjs").write_text(_ADD_WORKSPACE)
    dsh.rows.append({"insert": [{"id": "workspace-seed", "name": str(seed)}]})
    with dsh.start("--no-open", "--port", "0") as process, chromium() as browser:
        printed = (re.search(r"http://127\.0\.0\.1:\d+\S*", line) for line in process.stdout)
        url = next(filter(None, printed), None)
        assert url, f"DSH printed no address\n{process.stderr.read()}"
        defaults = {"viewport": {"width": 1000, "height": 900}, "locale": "en-US", "reduced_motion": "reduce"}
        page = browser.new_page(**defaults | options)
        page.set_default_timeout(PATIENCE_MS)
        # Without a network Chromium reports itself offline, and DSH then never connects.
        page.add_init_script("Object.defineProperty(navigator, 'onLine', { get: () => true })")
        page.goto(url[0])
        page.get_by_role("button", name=re.compile("^(Continue|继续)$")).click()
        yield ChatPage(dsh, page)
