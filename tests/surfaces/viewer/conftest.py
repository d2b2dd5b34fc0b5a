import pytest

from support.browser import chromium
from surfaces.viewer.serving import DESK, serving


@pytest.fixture(scope="module")
def browser():
    """Not for the whole run: Playwright keeps an event loop going, which other tests would trip over."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser):
    """Opens an address. A script's error, a refused style or a request to elsewhere fails the test."""
    contexts, faults = [], []

    def open_tab(url, viewport=DESK, **options):
        contexts.append(context := browser.new_context(viewport=viewport, **options))
        own = url if url.startswith("file:") else "/".join(url.split("/")[:4])
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """Shared, so no test may change it."""
    with serving(tmp_path_factory.mktemp("demo"), "demo", "--serve", "--no-browser", "--no-edit") as served:
        yield served
