"""What a change asks of a check, going by the file's name and by the lines that differ."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Literal

from gatescope.api import Change, Keep

_ECOSYSTEMS = {
    "python": "py pyi",
    "node": "js jsx mjs cjs ts tsx mts cts vue svelte astro",
    "go": "go",
    "rust": "rs",
    "jvm": "java kt scala",
    "dotnet": "cs fs",
    "ruby": "rb",
    "php": "php",
    "swift": "swift",
    "elixir": "ex exs",
    "dart": "dart",
}
_BY_SUFFIX = {suffix: name for name, suffixes in _ECOSYSTEMS.items() for suffix in suffixes.split()}
_HASH_COMMENTS = ("py", "pyi", "rb", "sh", "bash", "ex", "exs", "toml", "yml", "yaml")
_SLASH_COMMENT = re.compile(r"\s*(//|/\*(?!.*\*/\s*\S)|\*/\s*$|\*( |$))")
_HASH_COMMENT = re.compile(r"\s*#(?!!)")
_C_LIKE = re.compile(r"\.([ch](pp|xx)?|cc|mm?|zig|sol|proto)$")
_DOCSTRING = re.compile(r'(?<=[)\w\]]:\n)[ \t]+"""(?:[^"]|"(?!""))*+"""[ \t]*$', re.MULTILINE)
_DIRECTIVE = re.compile(
    r"go:|\+build|@ts-|eslint|biome-|nolint|noqa|type:|pyright:|pragma|<reference|coding[:=]"
)
_CUT_SHORT = re.compile(r"\[(…|\.\.\.|shortened|truncated)\]")
_RUNS_ELSEWHERE = re.compile(
    r"(^|/)(\.github|\.circleci|\.buildkite|\.gitlab|\.devcontainer|k8s|kubernetes|helm|charts)/"
    r"|(^|/)(\.gitlab-ci|azure-pipelines|\.travis|\.?goreleaser|(docker-)?compose|wrangler|vercel|netlify|fly|render"
    r"|renovate|codecov|release-please[\w-]*|serverless)(\.[\w-]+)*\.(ya?ml|toml|jsonc?)$"
    r"|(^|/)(Jenkinsfile|Procfile|Caddyfile|Dockerfile[\w.-]*)$|\.(tf|tfvars|service)$"
    r"|(^|/)(Formula|Casks)/[^/]+\.rb$"
)
_OWN_SETTINGS = re.compile(
    r"(^|/)(\.env[\w.-]*|\.editorconfig|\.mcp\.json)$"
    r"|^\.(?!github|circleci|buildkite|gitlab|devcontainer|cargo)[\w-]+/[^/]*(/[^/]*)?\.(jsonl?|ya?ml|toml|mdc)$"
)
_MANIFEST = re.compile(r"(^|/)(package(-lock)?\.json|pyproject\.toml|Cargo\.toml|Makefile)$")
_METADATA = re.compile(
    r"\W*(version|description|homepage|repository|url|directory|type\W+git|license|authors?|keywords|bugs"
    r"|deploy|release|publish)\b|\W*$",
    re.IGNORECASE,
)

Reach = Literal["local", "elsewhere", "none"]
"""Where a change can be checked: on this machine, only where it is deployed or run, or nowhere."""


def ecosystem(path: str) -> str:
    """Empty if a check in any language might read it."""
    return _BY_SUFFIX.get(path.rpartition(".")[2].lower(), "")


def reach(change: Change, relative_path: str) -> Reach:
    """Where this change could be checked."""
    if _OWN_SETTINGS.search(relative_path):
        return "none"
    return "elsewhere" if _RUNS_ELSEWHERE.search(relative_path) or _is_cosmetic(change) else "local"


def _is_cosmetic(change: Change) -> bool:
    """Only comments, blank lines or a manifest's description of itself differ."""
    old, new = change.removed, change.added
    if change.operation != "edit" or change.inner or old == new:
        return False
    if max(len(old), len(new)) > Keep.EDIT or _CUT_SHORT.search(old + new):
        return False
    if _MANIFEST.search(change.path):
        before, after = ({line.rstrip(",") for line in text.splitlines()} for text in (old, new))
        return bool(old) and all(map(_METADATA.match, before ^ after))
    is_hashed = change.path.rpartition(".")[2] in _HASH_COMMENTS
    if not (is_hashed or ecosystem(change.path) or _C_LIKE.search(change.path)):
        return False
    comment = _HASH_COMMENT if is_hashed else _SLASH_COMMENT

    def code(text: str) -> Iterator[str]:
        lines = map(str.rstrip, (_DOCSTRING.sub("", text) if is_hashed else text).splitlines())
        return (line for line in lines if line and (not comment.match(line) or _DIRECTIVE.search(line)))

    # Opening or closing a block comment switches the code inside it off or on.
    return (
        all(before == after for before, after in zip_longest(code(old), code(new)))
        and all(text.count("/*") == text.count("*/") for text in (old, new))
        and (
            not any(line.strip() in ("/*", "*/") for line in {*old.splitlines()} ^ {*new.splitlines()})
            or "/**" in old + new
        )
    )
