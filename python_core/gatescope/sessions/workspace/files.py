"""What a path is, going by its name."""

import re
from functools import lru_cache

_PROSE = re.compile(
    r"\.(md|markdown|mdx|rst|adoc|txt|org|pdf|docx?|png|jpe?g|gif|webp|ico|svg|drawio|mp4)$"
    r"|(^|/)(readme|licen[cs]e|copying|notice|authors|changelog|changes|todo|codeowners|\.git\w+|\.\w*ignore|docs?)$",
    re.IGNORECASE,
)
_CODE_AS_TEXT = re.compile(r"(^|/)(requirements|constraints|cmakelists)[^/]*\.txt$", re.IGNORECASE)
_GENERATED = re.compile(
    r"(^|/)(\.git|\.claude|\.codex|\.dsh|\.gatescope|\.idea|\.vscode|node_modules|__pycache__|\.?venv|\.tox"
    r"|\.\w*_?cache|\.next|\.turbo|\.hypothesis|htmlcov|[^/]+\.egg-info|\.coverage|\.DS_Store"
    r"|playwright-report|\.nyc_output|\.gradle)(/|$)"
    r"|^(~|/root|/(home|Users)/[^/]+)/\.(cache|config|local)/"
    r"|(^|/)(dist|build|target|out|obj|coverage|logs?|test-results|TestResults)$|^(coverage|\.?te?mp)/"
    r"|(^|/)(coverage\.(xml|json)|lcov\.info|junit\.xml)$"
    r"|(\.(log|pyc|o|class|bak|orig|rej|tmp|swp|pid|out|sock|tsbuildinfo|patch|diff|db|sqlite3?|zip|tgz|gz)|~)$"
)
_AGENTS_SCRIPTS = re.compile(r"\.(claude|codex|dsh)/(hooks|skills|scripts)/")
_WORKTREE = re.compile(r"^.*\.(claude|codex|dsh)/worktrees/[^/]+/")
_BUILT = re.compile(r"(dist|build|target|out)/")
_SITE = re.compile(r"docs?/(?!.*\.(py|[cm]?[jt]sx?|go|rs|astro|vue|svelte)$)")
_TEMPORARY = re.compile(r"(/private)?/(tmp|var/tmp|var/folders|dev|proc)(/|$)|.*/AppData/Local/Temp/", re.I)
_SOURCE = re.compile(
    r"\.(py[iwx]?|ipynb|[cm]?[jt]sx?|vue|svelte|astro|html?|s?css|less|go|rs|java|kts?|scala|swift|[ch](pp|xx)?|cc"
    r"|mm?|cs|fs|rb|php|exs?|erl|hs|ml|lua|pl|r|jl|dart|zig|sh|bash|ps1|sql|proto|graphql|tf|sol|clj"
    r"|razor|cshtml|xaml|erb|haml|slim|heex|twig|hbs|ejs|jinja2?|sass|zsh|gd|elm|cu|ino)$",
    re.IGNORECASE,
)
_CONFIGURATION = re.compile(
    r"(^|/)((package(-lock)?|[jt]sconfig[\w.-]*|composer|deno|angular|nx|turbo|biome)\.jsonc?"
    r"|(pyproject|Cargo|ruff)\.toml|(tox|pytest|mypy)\.ini|setup\.cfg|go\.(mod|sum)|pom\.xml|[^/]+\.(gradle|[cf]sproj)"
    r"|(requirements|constraints)[^/]*\.txt|CMakeLists\.txt|(Make|Docker|Gem|Pip|Rake|[Jj]ust)file"
    r"|((docker-)?compose[\w.-]*|pnpm-(lock|workspace))\.ya?ml|(yarn|uv|poetry|Cargo|Gemfile|composer)\.lock"
    r"|\.(eslint|babel|swc)rc(\.\w+)?|\.(golangci|rubocop|swiftlint)\.\w+|(bunfig|clippy)\.toml)$"
)
_REPORT = re.compile(r"([\w-]*[-_])?(report|coverage|results?)\.html")
_LOCAL_SETTINGS = re.compile(r"(^|/)\.env(\.local)?$")
_TEST = re.compile(
    r"(^|/)(tests?|__tests__|specs?|e2e)(/|$)|(^|/)(test_[^/]*|conftest\.py|tests\.py)$"
    r"|([._](test|spec)|[a-z](Tests?|Spec))\.\w+$"
)


def in_checkout(relative_path: str) -> str:
    """An agent keeps worktrees in its own folder. A path in one is taken from that worktree's root."""
    return _WORKTREE.sub("", relative_path, 1) if "/worktrees/" in relative_path else relative_path


@lru_cache(maxsize=4096)
def is_code(relative_path: str) -> bool:
    """Source and configuration. Not documents, pictures, build output or temporary files."""
    if _AGENTS_SCRIPTS.match(relative_path) and is_source(relative_path):
        return "/node_modules/" not in relative_path
    if _TEMPORARY.match(relative_path) or _GENERATED.search(relative_path) or _SITE.match(relative_path):
        return False
    return not _PROSE.search(relative_path) or bool(_CODE_AS_TEXT.search(relative_path))


@lru_cache(maxsize=4096)
def may_be_built(relative_path: str) -> bool:
    """In a folder that usually holds build output, though some projects keep source there."""
    return bool(_BUILT.match(relative_path))


@lru_cache(maxsize=4096)
def is_temporary(relative_path: str) -> bool:
    """In one of the system's temporary folders, or a device."""
    return bool(_TEMPORARY.match(relative_path))


@lru_cache(maxsize=4096)
def is_source(path: str) -> bool:
    """Its suffix is that of a programming language. A generated HTML report is not source."""
    return bool(_SOURCE.search(path)) and not _REPORT.fullmatch(path)


def is_local_settings(path: str) -> bool:
    """A `.env` file, which holds one machine's settings."""
    return bool(_LOCAL_SETTINGS.search(path))


def is_known_configuration(path: str) -> bool:
    """A file that a build, a test runner or a linter is known to read."""
    return bool(_CONFIGURATION.search(path))


def is_test(relative_path: str) -> bool:
    """Code in a folder of tests, or named like a test."""
    return bool(_TEST.search(relative_path)) and is_code(relative_path)
