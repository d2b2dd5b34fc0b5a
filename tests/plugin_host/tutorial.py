"""Follows a tutorial in docs/."""

import os
import re
import sys
from pathlib import Path

from markdown_it import MarkdownIt

from support.scratch import clean_environment, run, search_path
from support.toolchain import CHECKOUT


def blocks(language, page="writing-plugins.md"):
    """Each fenced block, with the last code span of the text above it."""
    tokens = MarkdownIt().parse((CHECKOUT / "docs" / page).read_text(encoding="utf-8"))
    for above, token in zip(tokens, tokens[2:], strict=False):
        if token.type == "fence" and re.fullmatch(language, token.info):
            yield token.info, "".join(re.findall("`(.+?)`", above.content)[-1:]), token.content


def write_and_test_the_package(folder, home, page="writing-plugins.md"):
    """Returns what the commands printed."""
    env = clean_environment(home) | {"PATH": search_path(Path(sys.executable).parent, os.defpath)}
    printed = ""
    for language, path, text in blocks("sh|python", page):
        if language == "sh":
            printed += run("sh", "-ec", text, cwd=folder, env=env).stdout
        else:
            assert (folder / path).parent.is_dir(), f"new-plugin wrote no folder for {path}"
            (folder / path).write_text(text, encoding="utf-8")
    return printed
