"""Follows the tutorials of docs/writing-plugins.md."""

import os
import sys
from pathlib import Path

from support import manual
from support.scratch import clean_environment, run, search_path

RULES = ("A rule, step by step", "A rule that later work can put right")
LOG_READER = ("A log reader",)


def blocks(language, sections=RULES):
    return manual.blocks("writing-plugins.md", language, *sections)


def write_and_test_the_package(folder, home, sections=RULES):
    """Returns what the commands printed."""
    env = clean_environment(home) | {"PATH": search_path(Path(sys.executable).parent, os.defpath)}
    printed = ""
    for block in blocks("sh|python", sections):
        if block.language == "sh":
            printed += run("sh", "-ec", block.text, cwd=folder, env=env).stdout
        else:
            assert (folder / block.path).parent.is_dir(), f"new-plugin wrote no folder for {block.path}"
            (folder / block.path).write_text(block.text, encoding="utf-8")
    return printed
