"""A comment for a pull request's reviewers: the verdict, a short table, and what to do."""

import html
import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from pathlib import PurePath

from gatescope.base.judgement import CommitResult, RuleResult
from gatescope.base.messages import Language, Message, printable
from gatescope.base.phrases.answers import Next
from gatescope.base.phrases.commits import Commits
from gatescope.base.phrases.pull_request import Comment
from gatescope.base.phrases.scores import Figures
from gatescope.base.verdict import Verdict
from gatescope.receipts.exports import ExportedRun
from gatescope.receipts.exports.markup import Markup, escaped
from gatescope.receipts.exports.metric_table import explanations, metric_rows, remarks, worse_cases

MOST_CHARACTERS = 60_000
"""GitHub refuses a comment of more than 65,536."""
_MOST_ROWS = 15
_LONGEST_TEXT = 400
_SIGNS = {Verdict.FAIL: "❌", Verdict.REVIEW: "⚠️", Verdict.PASS: "✅"}
_FOLDERS = re.compile(
    r"(?<![\w./\\*)}\]-])(?<!:(?=//))(?:~|[A-Za-z]:|file://)?(?!/dev/)[/\\]"
    r"(?:(?:home|Users)[/\\][\w.-]+[/\\]?|(?=[^\s/\\`'\"]+[/\\]))(?:[^\s/\\`'\"]+[/\\])*"
)
_HASH = re.compile(r"\b([0-9a-f]{7})[0-9a-f]{25,}\b")
_CODE = re.compile(r"`([^`]+)`")


def pull_request(runs: Sequence[ExportedRun], language: Language) -> bytes:
    """The gravest runs come first, so those that a long comment has no room for matter least."""
    verdict, markup = Verdict.overall(run.current.verdict for run in runs), Markup(language)
    blocks = [f"### {_SIGNS[verdict]} Gatescope: {verdict}"]
    for shown, run in enumerate(sorted(runs, key=lambda run: _gravity(run.current.verdict))):
        section = "\n\n".join(_Section(run, language).blocks(alone=len(runs) == 1))
        if sum(map(len, blocks)) + len(section) > MOST_CHARACTERS:
            blocks.append(markup.words(Comment.MORE(count=len(runs) - shown)))
            break
        blocks.append(section)
    return "\n\n".join(blocks).encode() + b"\n"


def _gravity(verdict: Verdict) -> int:
    return list(_SIGNS).index(verdict)


def _signed(verdict: Verdict) -> str:
    return f"{_SIGNS[verdict]}\u00a0{verdict}"


class _Section(Markup):
    """One run. The comment may be public, so its text names no folder of this machine."""

    def __init__(self, run: ExportedRun, language: Language) -> None:
        super().__init__(language)
        self._receipt, self._current, self._judgement = run.receipt, run.current, run.receipt.judgement

    def _public(self, value: object) -> str:
        plain = self.plain(value)
        for file in self._receipt.files.values():  # known paths first, since they may hold spaces
            plain = plain.replace(file.path, PurePath(file.path).name)
        return printable(_HASH.sub(r"\1", _FOLDERS.sub("…/", plain)), _LONGEST_TEXT)

    def text(self, value: object) -> str:
        parts = enumerate(_CODE.split(self._public(value)))
        return "".join(f"`{part}`".replace("|", r"\|") if at % 2 else _prose(part) for at, part in parts)

    def blocks(self, *, alone: bool) -> Iterator[str]:
        verdict, subject = self._current.verdict, self.text(self._subject())
        yield subject if alone else f"**{_signed(verdict)}** · {subject}"
        if self._current.changes:  # its tables would show yesterday's passes
            yield from self._list(self._current.reasons)
            yield self._advice(Next.CHECK_AGAIN())
            return
        if self._receipt.is_audit:
            yield from self._commits() if self._receipt.range else self._findings()
        else:
            yield from self._scores()
        if notes := "".join(
            self._list(note for note in remarks(self._judgement.notes) if note.code != "ACCEPTED")
        ):
            yield f"<details><summary>{self.words(Comment.NOTES())}</summary>\n\n{notes}\n\n</details>"

    def _subject(self) -> Message:
        if session := self._receipt.session:
            return Comment.SESSION(source=session.source, id=session.id[:8], turn=session.turn)
        if self._receipt.range:
            commits = self._judgement.commits
            return Comment.RANGE(count=len(commits), judged=sum(bool(commit.verdict) for commit in commits))
        return (Comment.SCORES if "input" in self._receipt.files else Comment.INPUTS)(
            name=self._receipt.subject
        )

    def _scores(self) -> Iterator[str]:
        rows = [
            (row.name, Comment.WARNS() if row.warns else _signed(row.verdict), *row.figures)
            for row in metric_rows(self._judgement.metrics)
        ]
        yield from self._short_table(Figures.HEADINGS(), rows)
        yield from self._list(explanations(self._current.reasons, self._current.verdict))
        for each in worse_cases(self._judgement.metrics):
            # A summary is HTML, in which Markdown's escapes would show.
            summary = f"<summary><code>{html.escape(self._public(each.heading))}</code></summary>"
            yield f"<details{' open' * each.blocks}>{summary}\n\n{''.join(self._list(each.cases))}\n\n</details>"
        if (verdict := self._current.verdict) is not Verdict.PASS:
            yield self._advice(Next.MEND() if verdict is Verdict.FAIL else Next.SUPPLY())

    def _findings(self) -> Iterator[str]:
        deciding = [finding for finding in self._judgement.findings if finding.severity == "fail"]
        rows = [
            (
                each.rule,
                each.turn,
                Comment.IS_ACCEPTED() if each.accepted else _signed(each.verdict),
                each.reason,
            )
            for each in deciding
        ]
        yield from self._short_table(Comment.FINDINGS(), rows)
        yield from self._list(
            r for r in self._current.reasons if not r.code.startswith(("RULE_", "ACCEPTED"))
        )
        yield from self._after_findings(deciding)

    def _commits(self) -> Iterator[str]:
        listed = [commit for commit in self._judgement.commits if commit.verdict or commit.unrecorded]
        rows = [
            (
                f"{commit.sha[:7]} {commit.subject}",
                _signed(commit.verdict) if commit.verdict else Comment.IS_ALLOWED(),
                _why(commit),
            )
            for commit in sorted(listed, key=lambda commit: _gravity(commit.verdict or Verdict.PASS))
        ]
        yield from self._short_table(Comment.COMMITS(), rows)
        if self._current.verdict is not Verdict.PASS and all(
            each.verdict in (None, Verdict.PASS) for each in listed
        ):
            yield from self._list(self._current.reasons)  # the model's own faults
        yield from self._after_findings([finding for commit in listed for finding in commit.findings])

    def _after_findings(self, findings: Sequence[RuleResult]) -> Iterator[str]:
        """Who accepted what, and what is left to do."""
        yield from self._list(finding.accepted.told() for finding in findings if finding.accepted)
        blocking = dict.fromkeys(
            (each.session or "", each.rule, each.turn) for each in findings if each.blocks
        )
        if blocking:
            yield self._advice(Comment.PROVE())
            commands = [
                f'gatescope accept {_short(session)} --rule {shlex.quote(rule)} --turn {turn} --reason "…"'
                for session, rule, turn in list(blocking)[:_MOST_ROWS]
            ]
            yield "\n".join(f"    {printable(command)}" for command in commands)
        elif self._current.verdict is not Verdict.PASS:
            yield self._advice(Commits.SUPPLY() if self._receipt.range else Next.SUPPLY())

    def _short_table(self, heading: Message, rows: Sequence[Sequence[object]]) -> Iterator[str]:
        yield from self.table(heading, rows[:_MOST_ROWS])
        if len(rows) > _MOST_ROWS:
            yield self.words(Comment.MORE(count=len(rows) - _MOST_ROWS))

    def _list(self, sentences: Iterable[Message | str]) -> Iterator[str]:
        every = list(dict.fromkeys(sentences))
        more = [Comment.MORE(count=len(every) - _MOST_ROWS)] if len(every) > _MOST_ROWS else []
        if every:
            yield "\n".join(f"- {self.text(sentence)}" for sentence in every[:_MOST_ROWS] + more)

    def _advice(self, step: Message) -> str:
        return self.words(Comment.WHAT_TO_DO(step=step))


def _why(commit: CommitResult) -> Message:
    """A rule's own words, without the frame that the terminal needs."""
    deciding = (each for each in commit.findings if each.verdict is commit.verdict and not each.accepted)
    if (finding := next(deciding, None)) and commit.reasons[0].code.startswith("RULE_"):
        return Comment.BY_RULE(rule=finding.rule, reason=finding.reason)
    return commit.reasons[0]


def _short(session_id: str) -> str:
    """Codex's ids start with the time, so eight characters may not tell two apart."""
    return shlex.quote(session_id.removeprefix("session-")[:13])


def _prose(text: str) -> str:
    """`#12` would leave a notice on that issue."""
    return re.sub(r"#(?=\d)", "#\u200b", escaped(text))
