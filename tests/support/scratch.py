"""Running real programs away from the user's home, settings and checkout."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

from support.toolchain import CHECKOUT, DOWNLOAD_CACHES

LIMIT_SECONDS = 600  # Only keeps a broken test from hanging.

# What the system needs, and how the package clients reach their index.
_INHERITED = re.compile(
    r"PATHEXT|SYSTEMROOT|TEMP|TMP|SSL_CERT_\w+|\w+_CA_BUNDLE|NODE_EXTRA_CA_CERTS|PIP_\w+|UV_\w+|\w+_PROXY",
    re.IGNORECASE,
)


def search_path(*folders: str | Path) -> str:
    return os.pathsep.join(map(str, folders))


def clean_environment(home: Path) -> dict[str, str]:
    return {
        **DOWNLOAD_CACHES,
        **{name: value for name, value in os.environ.items() if _INHERITED.fullmatch(name)},
        **dict.fromkeys(("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"), str(home)),
        "PATH": os.environ["PATH"],
        "LANG": "C.UTF-8",
        "npm_config_update_notifier": "false",
    }


def run(
    *command: str | Path, cwd: Path, env: Mapping[str, str], expect: int = 0
) -> subprocess.CompletedProcess[str]:
    """Run to the end, and fail with the output unless the exit code is `expect`."""
    done = subprocess.run(
        command,
        cwd=cwd,
        env=env,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=LIMIT_SECONDS,
    )
    assert done.returncode == expect, f"{command} exited {done.returncode}\n{done.stdout}{done.stderr}"
    return done


def copy_checkout(target: Path) -> Path:
    """The working tree as a fresh clone of it would be, with nothing installed."""
    litter = shutil.ignore_patterns(".?*", "__pycache__", "node_modules", "dist")
    shutil.copytree(CHECKOUT, target, ignore=litter)
    shutil.copy(CHECKOUT / ".gitignore", target)
    return target


def commit_all(folder: Path) -> Path:
    """Make the folder a repository, so that it can be installed by its git URL."""
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Snapshot"]):
        run(*git, *arguments, cwd=folder, env=clean_environment(folder.parent))
    return folder
