"""The verdict of an audit."""

from collections.abc import Sequence

from gatescope.api import Judgement, Phrases, RuleResult, SessionEngine, Verdict

_MOST_LISTED = 50
_GRAVITY = {Verdict.FAIL: 0, Verdict.REVIEW: 1, Verdict.PASS: 2}


class Say(Phrases):
    RULE_VIOLATED = "{rule} is violated in turn {turn}: {reason}", "第 {turn} 轮违反了 {rule}：{reason}"
    RULE_UNPROVEN = "{rule} is unproven in turn {turn}: {reason}", "第 {turn} 轮未能证实 {rule}：{reason}"
    RULE_HOLDS = "{rule} holds as of turn {turn}: {reason}", "截至第 {turn} 轮，{rule} 成立：{reason}"
    NOTHING_CHECKED = (
        "No rule of severity fail had anything to check in this session.",
        "本会话中没有可供 fail 级别的规则检查的内容。",
    )
    LOG_DAMAGED = (
        "The log is damaged ({what}), so it may not show all that happened.",
        "日志已损坏（{what}），可能有未被记录的操作。",
    )
    WARNINGS = "Findings of severity warn do not block: {count}.", "warn 级别的发现不影响结论：{count} 项。"


_WORDING = {Verdict.FAIL: Say.RULE_VIOLATED, Verdict.REVIEW: Say.RULE_UNPROVEN, Verdict.PASS: Say.RULE_HOLDS}


class SessionGate(SessionEngine):
    """The engine of an audit unless another is named. Only rules of severity fail decide."""

    name = "session"

    def judge(self, standing: Sequence[RuleResult], damage: Sequence[str]) -> Judgement:
        deciding = [result for result in standing if result.severity == "fail"]
        lapses = sorted(
            (r for r in deciding if r.verdict is not Verdict.PASS), key=lambda r: _GRAVITY[r.verdict]
        )
        lapsed = {result.rule for result in lapses}
        held = list(
            {
                result.rule: result
                for result in deciding
                if result.rule not in lapsed and not result.accepted
            }.values()
        )
        warnings = [r for r in standing if r.severity != "fail" and r.verdict is not Verdict.PASS]
        verdict = Verdict.overall(
            [*(result.verdict for result in deciding), *(Verdict.REVIEW for _ in damage)]
        )
        told = (held if verdict is Verdict.PASS else lapses)[:_MOST_LISTED]
        reasons = [_WORDING[r.verdict](rule=r.rule, turn=r.turn, reason=r.reason) for r in told]
        reasons += [Say.LOG_DAMAGED(what=", ".join(damage))] if damage else []
        reasons += [] if deciding else [Say.NOTHING_CHECKED()]
        reasons += [Say.WARNINGS(count=len(warnings))] if warnings else []
        return Judgement(
            verdict=verdict, reasons=reasons, findings=[*lapses, *held, *warnings][:_MOST_LISTED]
        )


PROVIDES = [SessionGate()]
