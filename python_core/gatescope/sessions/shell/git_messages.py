"""The message that a command gives to a commit or a pull request."""

import re

from gatescope.sessions.events.paths import resolve
from gatescope.sessions.events.types import GitMessage
from gatescope.sessions.shell.arguments import flags, split
from gatescope.sessions.shell.tree import UNKNOWN

_GIT_OPTIONS = flags("-C -c --git-dir --work-tree")
_COMMIT_OPTIONS = flags("-m -F --file -C -c --reuse-message --author --date --fixup --squash --trailer")
_REQUEST_OPTIONS = flags("-t --title -b --body -d --description -F --body-file -R --repo -B --base -H --head")


def message_of(name: str, words: list[str], stdin: str | None, cwd: str) -> GitMessage | None:
    """None also for a commit that keeps an earlier message, or takes one that git writes."""
    if name == "git" and "commit" in words:
        rest = split(words, _GIT_OPTIONS, leading=True).operands
        return _of_commit(rest, stdin, cwd) if rest[:1] == ["commit"] else None
    if name in ("gh", "glab"):
        return _of_request(name, words, stdin, cwd)
    return None


def _of_commit(words: list[str], stdin: str | None, cwd: str) -> GitMessage | None:
    given = split(
        [re.sub("^--message=?", "-m", word) for word in words], _COMMIT_OPTIONS
    )  # to keep their order
    if given.has("--no-edit", "--fixup", "--squash", "-C", "--reuse-message") and not given.has("-m"):
        return None
    message = GitMessage("commit", "\n\n".join(given.values("-m")), amends=given.has("--amend"))
    _add_file(message, given.values("-F", "--file"), stdin, cwd)
    trailers = given.values("--trailer") + ["Signed-off-by: the committer"] * given.has("-s", "--signoff")
    message.text = "\n\n".join([message.text or UNKNOWN, *trailers])
    return message


def _of_request(name: str, words: list[str], stdin: str | None, cwd: str) -> GitMessage | None:
    given = split(
        words, _REQUEST_OPTIONS - {"-d"} if name == "gh" else _REQUEST_OPTIONS
    )  # gh's -d is --draft
    if given.operands[:1] not in (["pr"], ["mr"]) or not {"create", "new", "edit", "update"} & {
        *given.operands[1:2]
    }:
        return None
    title, body = given.value("-t", "--title"), given.value("-b", "--body", "-d", "--description")
    files, is_edit = given.values("-F", "--body-file"), given.operands[1] in ("edit", "update")
    if is_edit and not (title or body or files):
        return None
    is_filled = any(flag.startswith("--fill") or flag == "-f" for flag in given.flags)
    body = body or (UNKNOWN if (is_edit or is_filled) and not files else "")
    message = GitMessage("pr", f"{title or UNKNOWN}\n\n{body}", amends=is_edit)
    _add_file(message, files, stdin, cwd)
    return message


def _add_file(message: GitMessage, files: list[str], stdin: str | None, cwd: str) -> None:
    if files and files[-1] in ("", "-", "/dev/stdin"):
        message.text += UNKNOWN if stdin is None else stdin
    elif files:
        message.text, message.file = message.text + UNKNOWN, resolve(files[-1], cwd)
