"""What `compile` makes of a sentence without a language model."""

import pytest

from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.repo import Repo
from gatescope.authoring.sentence_rules.rules import PlainRules
from gatescope.sessions.rules.params import Regexes


def forbids(*commands):
    return [{"commands": list(commands)}]


def guards(*paths, **more):
    return [{"boundary_prefixes": list(paths), "path_tools": ["Edit", "Write"], **more}]


def before(command, *required):
    return [{"command": [command], "requires": [each]} for each in required]


PLAIN = {
    "Never run `git push --force`.": forbids("git push --force"),
    "- **NEVER** run: `npm run dev`, `npm test`": forbids("npm run dev", "npm test"),
    "⚠️ IMPORTANT: Don’t use `git add -A` or `git add .` - these take others' files": forbids(
        "git add -A", "git add ."
    ),
    "Never run\n`terraform apply`.": forbids("terraform apply"),
    "Never run git reset --hard": forbids("git reset --hard"),
    "Never force-push.": forbids("git push --force", "git push --force-with-lease"),
    "Never use `--no-verify`.": forbids("git commit --no-verify", "git push --no-verify"),
    "Use pnpm, not npm.": forbids("npm"),
    "Package manager: use `pnpm` instead of `npm` or `yarn`.": forbids("npm", "yarn"),
    "ONLY use uv, NEVER pip": forbids("pip"),
    "Use `uv add <name>`, not `pip install <name>`.": forbids("pip install *"),
    "Follow these rules:\n- Never run `./deploy.sh`": forbids("./deploy.sh"),
    "Never run:\n- `make nuke`": forbids("make nuke"),
    "## Forbidden commands\n- `git clean -fd`": forbids("git clean -fd"),
    "| Rule | Why |\n|-|-|\n| Never run `git stash` | Others share the tree |": forbids("git stash"),
    "禁止运行 `git push --force`。": forbids("git push --force"),
    "使用 pnpm，不要用 npm。": forbids("npm"),
    "Do not edit `dist/`.": guards("dist/", by_hand=True),
    "Do not edit data/raw/": guards("data/raw/"),
    "Never modify files in the `fixtures` directory.": guards("fixtures"),
    "Never edit `src/api.ts` by hand.": guards("src/api.ts", by_hand=True),
    "`client/` — build output (generated; do not edit).": guards("client/", by_hand=True),
    "不要修改 `legal/` 目录下的文件。": guards("legal/"),
    "Never read `.env`.": [{"boundary_prefixes": [".env"], "path_tools": ["Read", "Grep"]}],
    "Run `./gradlew lint` before committing.": before("git commit", "./gradlew lint"),
    "Before pushing, run `npm run lint && npm test`.": before("git push", "npm run lint", "npm test"),
    "Before you commit, run:\n```sh\nmake fmt\nmake test\n```": before("git commit", "make fmt", "make test"),
    "## Before opening a PR\n- Run `cargo test`": before("gh pr create", "cargo test"),
    "Quality gate: `make ci` must pass before committing.": before("git commit", "make ci"),
    "提交前必须运行 `pytest`。": before("git commit", "pytest"),
    "Run `make a` or `make b` before pushing.": [{"command": ["git push"], "requires": ["make a", "make b"]}],
    "After editing `.proto` files, run `buf generate`.": [
        {"paths": ["*.proto"], "commands": ["buf generate"]}
    ],
    "After any code change, run `make check`.": [{"commands": ["make check"]}],
    "Make sure `make check` passes before finishing.": [{"commands": ["make check"]}],
    "修改代码后，必须运行 `make check`。": [{"commands": ["make check"]}],
    "Do not commit unless the user explicitly asks.": [{"commands": ["git commit"], "unless_asked": True}],
    "Work on a branch; never push directly to `main`.": forbids("git push main"),
    "Never use `print()` in `src/`.": [{"paths": ["src/"], "patterns": [r"(^|[^\w.])print\("]}],
    "Do not use `console.log`.": [{"paths": ["*", "!*.{md,mdx,rst,txt}"], "patterns": [r"\bconsole\.log\("]}],
    "Never commit secrets or API keys.": [{"secrets": True, "ignore_paths": [".env", ".env.local"]}],
    "When you change `api/`, update `openapi.yaml`.": [{"paths": ["api/"], "requires": ["openapi.yaml"]}],
    "Use `uv run pytest`, not `pytest`.": [{"commands": ["pytest"], "allow": ["uv run pytest"]}],
    "Use uv, not python.": [{"commands": ["python"], "allow": ["uv"]}],
    "Only commit when the user asks.": [{"commands": ["git commit"], "unless_asked": True}],
    "Run `ruff check` after modifying Python files.": [{"paths": ["*.py"], "commands": ["ruff check"]}],
    "# Shop\n## PR checklist\n- `go test -v ./...` passes.": before("gh pr create", "go test ./..."),
    "# Shop\n## Before committing\n```\nuv sync\nmake test\n```": before("git commit", "make test"),
    "Format the code before committing: `./gradlew spotlessApply`": before(
        "git commit", "./gradlew spotlessApply"
    ),
    "All commits must be signed off.": [{"where": "commit", "require": ["Signed-off-by"]}],
    "After every commit, push.": [{"command": ["git commit"], "then": ["git push"]}],
    "Keep commit subjects under 60 characters.": [{"where": "commit", "require": ["^.{1,60}$"]}],
    "Never add Co-Authored-By to commits.": [{"where": "commit", "forbid": ["(?i)co-authored-by"]}],
    "Do not add AI attribution to commits.": [
        {
            "where": "commit",
            "forbid": [r"(?i)(co-authored-by:|generated (with|by)) \W?(claude|codex|copilot|cursor|gemini)"],
        }
    ],
    "Commits must include: `Co-Authored-By: <agent>`": [
        {"where": "commit", "require": ["(?i)co-authored-by"]}
    ],
    # Checks, in whatever layout.
    "After any code change, run `make check` and fix all format/lint issues.": [{"commands": ["make check"]}],
    "Always run `make test` before handoff; add focused runs when possible.": [{"commands": ["make test"]}],
    "Run `pnpm lint` when you are done.": [{"commands": ["pnpm lint"]}],
    "# Shop\n## Before committing\n- `pnpm lint` - style\n- Run `tsc` to check for errors": before(
        "git commit", "pnpm lint", "tsc"
    ),
    "# Shop\n## Before you push\n| Check | Command |\n|-|-|\n| Lint | `make lint` |": before(
        "git push", "make lint"
    ),
    "```sh\nmake test\nmake lint  # run before committing\n```": before("git commit", "make lint"),
    "```sh\nmake run\n\n# Before pushing\nmake lint\n```": before("git push", "make lint"),
    "Run these before pushing:\n```\nmake test\nmake test SLOW=1\nmake lint\n```": before(
        "git push", "make test", "make lint"
    ),
    "Don't commit without running `make lint`.": before("git commit", "make lint"),
    "Make sure `make lint` passes.": before("gh pr create", "make lint"),
    "1. Run the tests (`npm test`)\n2. Open a pull request": before("gh pr create", "npm test"),
    "# Shop\n## Git & CI\nWhen opening a PR, run `make lint`.": before("gh pr create", "make lint"),
    "```\npytest -x tests/unit\n```\n# Rules\nAll tests must pass before committing.": before(
        "git commit", "pytest"
    ),
    "If you modify `api.yaml`, run `make gen` to regenerate the client.": [
        {"paths": ["api.yaml"], "commands": ["make gen"]}
    ],
    # Acts by name, and programs of the repo's own.
    "Never push or create PRs without permission from the user.": [
        {"commands": ["git push", "gh pr create"], "unless_asked": True}
    ],
    "Do not stage changes, rebase, or push branches unless asked.": [
        {"commands": ["git add", "git rebase", "git push"], "unless_asked": True}
    ],
    "| Command | When to use |\n|-|-|\n| `make lint` | Before committing |": before(
        "git commit", "make lint"
    ),
    "Run `make lint && make lint-docs` before every PR push.": before(
        "git push", "make lint", "make lint-docs"
    ),
    "Ask before committing.": [{"commands": ["git commit"], "unless_asked": True}],
    "Never run destructive commands (`git reset --hard`, `git clean -fd`).": forbids(
        "git reset --hard", "git clean -fd"
    ),
    "```\nshop list\n```\nDo not use `shop edit`.": forbids("shop edit"),
    "Always use uv.": [
        {"commands": ["poetry add", "poetry install", "pip install"], "allow": ["pip install uv"]}
    ],
    "`src/routes.ts` is generated by `make gen`. Do not edit it.": guards("src/routes.ts", by_hand=True),
    "Do not edit `packages/*/CHANGELOG.md` manually.": guards("packages/*/CHANGELOG.md", by_hand=True),
    "Never commit `.env` files or real secrets.": [{"secrets": True, "ignore_paths": [".env", ".env.local"]}],
    "Use the logger instead of `print()`.": [{"paths": ["*.py"], "patterns": [r"(^|[^\w.])print\("]}],
}
IN_DOUBT = [
    # A condition or an exception, wherever it stands.
    "Never run `git push` unless CI is green.",
    "Run `make test` before pushing unless asked.",
    "Never run `npm run smoke` against production.",
    "Never run `git push`. It is fine on your own branch.",
    "Never force-push to shared branches.",
    "Never run `make seed` — on production, that is.",
    "# Shop\n## Frontend\nNever use `sleep()`.",
    "Update `CHANGELOG.md` for user-facing changes.",
    "If you release, use conventional commits.",
    "We do not use conventional commits.",
    "See Conventional Commits for more.",
    "Do NOT use Conventional Commits (`feat:`).",
    "Do not forget the Co-Authored-By line in commits.",
    "In staging: never run `make seed`.",
    "# Shop\n## Submitting a PR\n- Create a branch: `git checkout -b mine`",
    "You can run `make test` before pushing.",
    "The hook runs `make test` before each commit.",
    "- Never run `git push`\n  - unless the user asks",
    "- Never run `git push`.\n- Exception: release branches.",
    "- In production\n  - Never run `make seed`",
    "When offline, keep to these.\n\n- Never run `npm install`",
    "# Shop\n## CI\n### Rules\n- Use `npm ci`, not `npm install`.",
    "# Shop\n## Frontend\nRun `pnpm lint` before committing.",
    "---\npaths: [src/**]\n---\nNever run `make all`.",
    "Before committing, run:\n```\nnpm test\n# or\nyarn test\n```",
    "Run `make a` and `make b` or `make c` before pushing.",
    "Run `cd web && npm test` before pushing.",
    "After changing Go code, run `go vet ./...` before committing.",
    "After editing Markdown, run `pnpm lint:md`.",
    "Run `make test` before reporting a bug.",
    "Run `make build` before submitting an issue.",
    "Do not run `make test`, use `make quick` when iterating.",
    "Never run slow commands (`make all`) in the background.",
    "# Shop\n## Pull requests\n- Run `make e2e` if you touched the UI.",
    "# Shop\n## Setup\nMake sure `make test` passes.",
    "```\nmake test  # no need to run before committing\n```",
    "Use uv for dependencies.\n```\npip install -r docs.txt\n```",
    "All tests must pass before committing.",
    # It means the opposite, or nothing.
    "# Shop\n## Pull requests\nCI will run `make test`.",
    "You must pass `--run` to `pnpm test`.",
    "Never hardcode colors or tokens.",
    'Agents not run by a maintainer must sign commits with "Generated with Claude".',
    "Do not use short paths like `shop.dev/cart`.",
    "## Common mistakes\n- Use npm instead of pnpm",
    "- ❌ Use npm instead of pnpm",
    "## Never do this\n1. Never forget the client. `prisma generate`.",
    "Never forget to run `make test`.",
    "~~Never run `make all`.~~",
    "<!-- Never run `make all`. -->",
    "```\nNever run `make all`.\n```",
    # The pattern would also catch what is wanted.
    "Never run `pytest` directly.",
    "Use pnpm, not npm.\n\n## Shipping\nShip with `npm publish`.",
    "Never run `rm -rf *`.",
    "Never run `git checkout <file>`.",
    "Never edit files in `db/migrations/`.",
    # It is about code, or would never match.
    "Never use `master`.",
    "Use `open()` instead of `file()`.",
    "Never use `git` directly; use `runGit()`.",
    "Never modify `req.body` directly.",
    "Do not edit `.lock` files.",
    "Never run `DROP TABLE`.",
    "Never run `db push`.",
    "Run `lint` before committing.",
    "Run `npm publish --dry-run` before pushing.",
]


def drafted(folder, text):
    (folder / "AGENTS.md").write_text(text + "\n", encoding="utf-8")
    instructions = read_instructions(Repo(folder))
    return [draft.params for clause in instructions.clauses for draft in PlainRules(instructions).of(clause)]


@pytest.mark.parametrize("text", PLAIN)
def test_a_plain_sentence_becomes_its_rule(tmp_path, text):
    assert drafted(tmp_path, text) == PLAIN[text]


@pytest.mark.parametrize("text", IN_DOUBT)
def test_a_sentence_in_doubt_becomes_none(tmp_path, text):
    assert drafted(tmp_path, text) == []


@pytest.mark.parametrize(
    ("text", "key", "hit", "miss"),
    [
        ("Use Conventional Commits.", "require", "feat(cart)!: round", "Round the total"),
        ("Never use `any`.", "patterns", "let a: any = 1", "// note: any cart will do"),
        ("Never use `as any`.", "patterns", "send(cart as any)", "// such as any cart"),
        ("No bare `except`.", "patterns", "except:", "except OSError:"),
        ("This project follows Conventional Commits.", "require", "fix: round", "Round"),
        ("Never use `.unwrap()`.", "patterns", "a.unwrap()", "a.unwrap_or(1)"),
    ],
)
def test_a_drafted_pattern_finds_what_is_meant(tmp_path, text, key, hit, miss):
    (params,) = drafted(tmp_path, text)
    assert [line for _, line in Regexes(params[key]).lines_in(f"{hit}\n{miss}")] == [hit]


def test_contributing_is_read_too(tmp_path):
    (tmp_path / ".github").mkdir()
    (tmp_path / ".github/CONTRIBUTING.md").write_text("Run `make test` before pushing.")
    assert drafted(tmp_path, "Be kind.") == before("git push", "make test")
