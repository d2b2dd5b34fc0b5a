"""Which of the lines that a change wrote are new, and which hold a secret."""

from collections import Counter
from collections.abc import Iterator

from gatescope.api import Change, Run, find_secrets, is_cut

_WRITE_NO_TEXT = ("touch", "truncate", "mv", "git", "ln")


def net_lines(change: Change) -> Counter[str]:
    """How many more of each line there are afterwards. An edit repeats the lines around it on both sides."""
    lines = Counter(map(str.strip, change.added.splitlines()))
    lines.subtract(map(str.strip, change.removed.splitlines()))
    return lines


def secret_lines(text: str) -> Iterator[tuple[str, str]]:
    """The kind of each secret, and the line on which it starts. A word that only looks random is none."""
    for secret in find_secrets(text):
        if secret.kind != "random":
            end = text.find("\n", secret.start)
            yield secret.kind, text[text.rfind("\n", 0, secret.start) + 1 : end if end > 0 else None].strip()


def replaces_all(change: Change) -> bool:
    """Whether none of the file's earlier lines is left."""
    is_written = change.operation == "write" and not change.removed and change.tool != "touch"
    return is_written or change.operation == "delete"


def applies_a_patch(run: Run) -> bool:
    """Whether it is `patch`, `git apply` or `git am`, whose lines come as no Change."""
    words = {*run.layers[-1]}
    is_patching = run.tool == "patch" or (run.tool == "git" and bool(words & {"apply", "am"}))
    return is_patching and run.writes != "no" and not words & {"stash", "--check", "--stat", "--abort"}


def hides_text(change: Change) -> bool:
    """Whether it wrote something that the log does not hold, as `cp` does."""
    is_blind = change.step > 0 and not (change.added or change.removed) and change.tool not in _WRITE_NO_TEXT
    return change.operation in ("edit", "write") and (is_blind or is_cut(change.added))
