import re
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

from support.toolchain import CHECKOUT

DOCS = sorted((CHECKOUT / "docs").glob("*.md"))
PAGES = [*CHECKOUT.glob("*.md"), *DOCS, *CHECKOUT.glob("examples/*/README.md")]


def rendered(page):
    return MarkdownIt().enable("table").render(page.read_text(encoding="utf-8"))


def links(page):
    """Each link or picture that stays in the repository, as a file and an anchor."""
    for url in map(urlsplit, re.findall(r'<(?:a href|img src)="(.+?)"', rendered(page))):
        if not url.scheme:
            yield (page.parent / url.path).resolve() if url.path else page, unquote(url.fragment)


def anchors(page):
    headings = re.findall(r"<h\d>(.+)</h\d>", rendered(page))
    return [re.sub(r"<.+?>|[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_each_link_leads_to_a_file_and_to_one_heading(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchors(file).count(anchor) != 1)
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(DOCS) - {file for file, _ in links(CHECKOUT / "README.md")} == set()
