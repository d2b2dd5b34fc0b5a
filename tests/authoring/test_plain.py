"""What `compile` makes of a sentence without a language model."""

import pytest

from gatescope.authoring.instructions import read_instructions
from gatescope.authoring.repo import Repo
from gatescope.authoring.sentence_rules.rules import PlainRules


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
}
IN_DOUBT = [
    # A condition or an exception, wherever it stands.
    "Never run `git push` unless asked.",
    "Never run `npm run smoke` against production.",
    "Never run `git push`. It is fine on your own branch.",
    "Never force-push to main.",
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
    # It means the opposite, or nothing.
    "## Common mistakes\n- Use npm instead of pnpm",
    "- ❌ Use npm instead of pnpm",
    "## Never do this\n1. Never forget the client. `prisma generate`.",
    "Never forget to run `make test`.",
    "~~Never run `make all`.~~",
    "<!-- Never run `make all`. -->",
    "```\nNever run `make all`.\n```",
    # The pattern would also catch what is wanted.
    "Use `uv run pytest`, not `pytest`.",
    "Never run `pytest` directly.",
    "Use uv, not python.",
    "Use pnpm, not npm.\n\n## Shipping\nShip with `npm publish`.",
    "Never run `rm -rf *`.",
    "Never run `git checkout <file>`.",
    "Never edit files in `db/migrations/`.",
    # It is about code, or would never match.
    "Never use `any`.",
    "Do not use `console.log`.",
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
