"""Which files are instructions, and how they are split."""

import pytest

from gatescope.authoring.instructions import MOST_CLAUSES, read_instructions
from gatescope.authoring.repo import Repo

GUIDE = """\
# Shop

No tabs. Keep functions short, e.g. under
forty lines.

## Git
- [ ] Sign commits
- Never:
  - rebase `main`

| Task | Command |
|---|---|
| Test | `make test` |

```sh
make clean
```
<!-- an old rule -->
<important>
Ask first.
</important>
"""
CLAUSES = [
    (3, "AGENTS.md:Shop", "No tabs."),
    (3, "AGENTS.md:Shop", "Keep functions short, e.g. under forty lines."),
    (7, "AGENTS.md:Git", "Sign commits"),
    (9, "AGENTS.md:Git", "Never: rebase `main`"),
    (13, "AGENTS.md:Git", "Task: Test; Command: `make test`"),
    (20, "AGENTS.md:Git", "Ask first."),
]


def found(shop):
    return read_instructions(Repo(shop.root))


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r", "utf-8")])
def test_short_rules_wrapped_ones_and_table_rows_are_kept(shop, ending, encoding):
    (shop.root / "AGENTS.md").write_bytes(GUIDE.replace("\n", ending).encode(encoding))
    assert [(c.line, c.source, c.text) for c in found(shop).clauses] == CLAUSES


def test_imports_and_rule_folders_are_followed_once(shop):
    shop.write("CLAUDE.md", "See @docs/style.md and @types/node.\n\n`@docs/quoted.md`")
    shop.write("docs/style.md", "@../CLAUDE.md\n\nNo tabs.")
    shop.write("docs/quoted.md", "Not imported.")
    shop.write(".claude/rules/api/routes.md", "---\npaths:\n  - api/**\n---\nValidate input.")
    shop.write("web/agents.md", "Use hooks.")
    shop.write("node_modules/left/AGENTS.md", "A stranger's.")
    read = found(shop)
    assert read.files == ["CLAUDE.md", "docs/style.md", ".claude/rules/api/routes.md", "web/agents.md"]
    assert [c.text for c in read.clauses if c.scoped] == ["Validate input.", "Use hooks."]
    assert not read.skipped


def test_what_cannot_be_read_is_named_and_the_rest_is_read(shop):
    shop.write("../private.md", "The password is swordfish.")
    shop.write("AGENTS.md", "@../private.md @gone.md @wide.md\n\nNo tabs.")
    (shop.root / "wide.md").write_text("No spaces.", encoding="utf-16")
    read = found(shop)
    assert [c.text for c in read.clauses] == ["No tabs."]
    assert [note.code for note in read.skipped] == ["OUTSIDE_REPO", "FILE_NOT_FOUND", "NOT_UTF8"]


def test_reading_stops_at_its_limit_and_says_so(shop):
    shop.write("AGENTS.md", "Go on. " * (MOST_CLAUSES + 5))
    read = found(shop)
    assert (len(read.clauses), read.skipped[0].code) == (MOST_CLAUSES, "TOO_MANY_CLAUSES")
