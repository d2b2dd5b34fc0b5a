"""The GitHub Action's last step: judge, fill the job summary, and keep one comment up to date.

It lives outside the package, because Gatescope itself never uses the network.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import Request, urlopen

from gatescope.api import Phrases, Verdict
from gatescope.base.messages import Message, default_language, printable

MARKER = "<!-- gatescope -->"
_PAGE = 100
_ACCEPT = re.compile(r"^/gatescope accept (.+)$", re.MULTILINE)
_STRAIGHT_QUOTES = str.maketrans("“”", '""')
Json = dict[str, Any]


class Say(Phrases):
    HOW_TO_ACCEPT = (
        "Here, someone with write access comments that line with a `/` before it, and runs this job again.",
        "在这里，请有写权限的人在该行前加 `/` 后发表为评论，然后重新运行此任务。",
    )
    RANGE_NEEDED = (
        "Outside a pull request, the input `range` is needed.",
        "不在拉取请求中时，必须提供输入 `range`。",
    )
    POLICY_NEEDED = "A score gate needs the input `policy`.", "评分门禁需要输入 `policy`。"
    NOT_APPLIED = "The acceptance by {who} was not applied. {cause}", "{who} 的接受未被采用。{cause}"
    NO_WRITE_ACCESS = "It needs write access.", "需要写权限。"
    GITHUB_REFUSED = (
        "The pull request's comments could not be read or written: {cause}",
        "无法读取或写入拉取请求的评论：{cause}",
    )


class PullRequest:
    def __init__(self, event: Json) -> None:
        self._repo = f"{os.environ['GITHUB_API_URL']}/repos/{os.environ['GITHUB_REPOSITORY']}"
        self._number = event["number"]
        self.range = f"origin/{event['base']['ref']}..{event['head']['sha']}"

    @cached_property
    def comments(self) -> list[Json]:
        found: list[Json] = []
        for page in count(1):
            found += self._ask("GET", f"issues/{self._number}/comments?per_page={_PAGE}&page={page}")
            if len(found) < page * _PAGE:
                break
        return [comment for comment in found if comment["user"]]

    def may_write(self, user: Json) -> bool:
        """A bot never counts, since it may be the agent that is being judged."""
        path = f"collaborators/{quote(user['login'])}/permission"
        return user["type"] == "User" and self._ask("GET", path)["permission"] in ("admin", "write")

    def post(self, text: str) -> None:
        """A stranger's comment with the marker is not taken over, because its author could edit it again."""
        marked = (comment for comment in self.comments if comment["body"].startswith(MARKER))
        own = next(
            (each for each in marked if each["user"]["type"] == "Bot" or self.may_write(each["user"])), None
        )
        body = {"body": f"{MARKER}\n{text}"}
        if own:
            self._ask("PATCH", f"issues/comments/{own['id']}", body)
        else:
            self._ask("POST", f"issues/{self._number}/comments", body)

    def _ask(self, method: str, path: str, body: Json | None = None) -> Any:
        headers = {
            "Authorization": f"Bearer {os.environ['INPUT_TOKEN']}",
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
        }
        request = Request(
            f"{self._repo}/{path}", json.dumps(body).encode() if body else None, headers, method=method
        )
        with urlopen(request, timeout=30) as response:
            return json.load(response)


def gatescope(*arguments: str) -> str:
    command = [sys.executable, "-I", "-X", "utf8", "-m", "gatescope", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, encoding="utf-8").stdout


def gates(pull_request: PullRequest | None) -> Iterator[Json]:
    policy, scores, baseline = (os.environ.get(f"INPUT_{name}") for name in ("POLICY", "SCORES", "BASELINE"))
    audits = os.environ.get("INPUT_AUDIT", "").strip().lower() != "false"
    if policy:
        options = [f"--policy={policy}", *[f"--baseline={baseline}"] * bool(baseline)]
        yield json.loads(gatescope("check", "--json", *options, *(["--", scores] if scores else [])))
    elif scores or baseline or not audits:
        yield refusal(Say.POLICY_NEEDED())
    if audits:
        span = os.environ.get("INPUT_RANGE") or (pull_request and pull_request.range)
        yield audit(span, pull_request) if span else refusal(Say.RANGE_NEEDED())


def refusal(reason: Message) -> Json:
    warn(reason)
    return {"verdict": Verdict.REVIEW, "run_id": None, "reasons": [words(reason)]}


def audit(span: str, pull_request: PullRequest | None) -> Json:
    """Only a finding that an audit has shown can be accepted, so acceptances come between two audits."""
    command = ["audit", "--json", f"--commits={span}", *["--allow-unrecorded"] * is_on("ALLOW_UNRECORDED")]
    answer: Json = json.loads(gatescope(*command))
    try:
        if pull_request and answer["verdict"] != Verdict.PASS and list(accept_all(pull_request)):
            answer = json.loads(gatescope(*command))
    except OSError as error:
        warn(Say.GITHUB_REFUSED(cause=error))
    return answer


def accept_all(pull_request: PullRequest) -> Iterator[Json]:
    """Apply the lines `/gatescope accept …` in people's comments, and yield those that held."""
    for comment in pull_request.comments:
        who = comment["user"]["login"]
        for line in [] if comment["body"].startswith(MARKER) else _ACCEPT.findall(comment["body"]):
            try:
                if not pull_request.may_write(comment["user"]):
                    raise ValueError(words(Say.NO_WRITE_ACCESS()))
                given = shlex.split(line.translate(_STRAIGHT_QUOTES))
                # Of a repeated option the last counts, so nobody can accept in another's name.
                answer = json.loads(
                    gatescope("accept", *given, f"--by={who}", f"--at={comment['updated_at']}", "--json")
                )
                if answer.get("refused"):
                    raise ValueError(answer["reasons"][0])
                yield answer
            except ValueError as error:
                warn(Say.NOT_APPLIED(who=who, cause=error))


def report(verdict: Verdict, answers: list[Json]) -> str:
    """A gate that could not run has no receipt. It must still replace an earlier comment that says PASS."""
    runs = [answer["run_id"] for answer in answers if answer["run_id"]]
    exported = gatescope("export", *runs, "--format", "pr", "-o", "-") if runs else ""
    faults = [f"    {printable(answer['reasons'][0])}\n" for answer in answers if not answer["run_id"]]
    if faults or not exported:
        exported = "\n".join([f"### Gatescope: {verdict}\n", *faults, exported.partition("\n")[2]])
    return exported + f"\n{words(Say.HOW_TO_ACCEPT())}\n" * ("    gatescope accept " in exported)


def is_on(name: str) -> bool:
    return os.environ.get(f"INPUT_{name}", "").strip().lower() == "true"


def words(message: Message) -> str:
    return message.text(default_language())


def warn(message: Message) -> None:
    print(f"::warning::{words(message).replace('%', '%25')}")


def append(variable: str, text: str) -> None:
    with Path(os.environ[variable]).open("a", encoding="utf-8") as file:
        file.write(text)


def main() -> int:
    # A runner may be used again, and a deleted comment's acceptance must not linger there.
    state = os.environ.setdefault("GATESCOPE_STATE_DIR", tempfile.mkdtemp(dir=os.environ["RUNNER_TEMP"]))
    append("GITHUB_ENV", f"GATESCOPE_STATE_DIR={state}\n")
    event = json.loads(Path(os.environ["GITHUB_EVENT_PATH"]).read_bytes()).get("pull_request")
    pull_request = PullRequest(event) if event else None
    answers = list(gates(pull_request))
    verdict = Verdict.overall(Verdict(answer["verdict"]) for answer in answers)
    text = report(verdict, answers)
    append("GITHUB_STEP_SUMMARY", text)
    runs = " ".join(answer["run_id"] for answer in answers if answer["run_id"])
    append("GITHUB_OUTPUT", f"verdict={verdict}\nrun-ids={runs}\n")
    print(f"Gatescope: {verdict}")
    try:
        if pull_request and is_on("COMMENT"):
            pull_request.post(text)
    except OSError as error:  # a fork's token may not write, and the verdict stands without the comment
        warn(Say.GITHUB_REFUSED(cause=error))
    return verdict.exit_code


if __name__ == "__main__":
    sys.exit(main())
