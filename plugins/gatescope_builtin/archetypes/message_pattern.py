from typing import Literal, Self

from msgspec import Struct
from pydantic import Field, model_validator

from gatescope.api import (
    MAIN,
    UNKNOWN,
    Archetype,
    Audit,
    Change,
    Cite,
    Finding,
    Findings,
    Model,
    Outcome,
    Phrases,
    Problem,
    Regexes,
    Reply,
    Run,
    TurnEnd,
    Verdict,
    cite,
    failed,
    is_cut,
    passed,
    unproven,
)


class Say(Phrases):
    NO_PATTERN = "give `require` or `forbid`", "请提供 `require` 或 `forbid`"
    MESSAGE_FITS = "The message “{subject}” keeps to the patterns.", "消息“{subject}”符合要求。"
    MESSAGE_LACKS = (
        "The message “{subject}” does not match `{pattern}`.",
        "消息“{subject}”不匹配 `{pattern}`。",
    )
    MESSAGE_HAS = (
        "The message has “{line}”, which matches the forbidden `{pattern}`.",
        "消息含有“{line}”，它匹配被禁止的 `{pattern}`。",
    )
    MESSAGE_UNKNOWN = "The log does not show the whole message.", "日志未显示完整的消息。"


class MessagePattern(Archetype):
    """Commit messages, pull requests or a turn's last reply match all of `require` and none of `forbid`."""

    name = "message-pattern"

    class Params(Model):
        where: Literal["commit", "pr", "reply"]
        require: Regexes = Field(
            Regexes(), description="`^` and `$` mark the first line: a subject or title."
        )
        forbid: Regexes = Field(Regexes(), description="`^` and `$` mark any line.")

        @model_validator(mode="after")
        def _has_a_pattern(self) -> Self:
            if not (self.require or self.forbid):
                raise Problem(Say.NO_PATTERN())
            return self

    class State(Struct):
        unresolved: list[Finding] = []
        """The lapses that were not amended, and the last message's finding."""
        reply: tuple[str, Cite] | None = None
        written: tuple[str, str] = ("", "")
        """The last file that was written whole, and its text: a message may be read from it."""

    params: Params
    state: State

    def on_change(self, change: Change) -> None:
        if change.operation == "write" or change.path == self.state.written[0]:
            is_whole = change.operation == "write" and change.outcome is Outcome.PASSED and change.added
            self.state.written = change.path, change.added if is_whole else UNKNOWN

    def on_run(self, run: Run) -> Findings:
        if (message := run.message) and message.kind == self.params.where and run.happened and not run.idle:
            path, content = self.state.written
            text = (
                content.join(message.text.rsplit(UNKNOWN, 1))
                if path and message.file == path
                else message.text
            )
            finding = self._judge(text.strip(), cite(run), is_sure=run.certain)
            is_partial = message.amends and message.kind == "pr" and finding.reason == Say.MESSAGE_UNKNOWN()
            if not is_partial:  # the rest was judged before
                yield self._keep(finding, replaces_last=message.amends and run.outcome is Outcome.PASSED)

    def on_reply(self, reply: Reply) -> None:
        if self.params.where == "reply" and reply.window == MAIN:
            self.state.reply = reply.text, cite(reply)

    def on_turn_end(self, end: TurnEnd) -> Findings:
        if self.state.reply:
            yield self._keep(self._judge(self.state.reply[0].strip(), self.state.reply[1], is_sure=True))
        self.state.reply = None

    def on_audit(self, audit: Audit) -> Findings:
        return self.state.unresolved

    def _keep(self, finding: Finding, *, replaces_last: bool = False) -> Finding:
        earlier = self.state.unresolved[:-1] if replaces_last else self.state.unresolved
        finding.turn = finding.evidence[0].turn
        self.state.unresolved = [*(each for each in earlier if each.verdict is not Verdict.PASS), finding]
        return finding

    def _judge(self, text: str, source: Cite, *, is_sure: bool) -> Finding:
        subject, lapse = text.partition("\n")[0], failed if is_sure else unproven
        for pattern, line in self.params.forbid.lines_in(text, across=True):
            return lapse(Say.MESSAGE_HAS(line=line, pattern=pattern), source)
        is_whole, lacking = UNKNOWN not in text and not is_cut(text), self.params.require.lacking(text)
        for pattern in lacking:
            if is_whole or (pattern.startswith("^") and UNKNOWN not in subject):
                return lapse(Say.MESSAGE_LACKS(subject=subject, pattern=pattern), source)
        if lacking or UNKNOWN in subject or (self.params.forbid and not is_whole):
            return unproven(Say.MESSAGE_UNKNOWN(), source)
        return passed(Say.MESSAGE_FITS(subject=subject), source)


PROVIDES = [MessagePattern()]
