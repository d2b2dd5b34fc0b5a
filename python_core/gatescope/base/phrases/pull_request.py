from gatescope.base.messages import Phrases


class Comment(Phrases):
    """The words of a pull request's comment. A bar separates a table's headings."""

    SCORES = "The scores in `{name}`.", "`{name}` 中的评分。"
    SESSION = "The {source} session `{id}`, up to turn {turn}.", "{source} 会话 `{id}`，截至第 {turn} 轮。"
    INPUTS = "The inputs that `{name}` names.", "`{name}` 列出的输入。"
    WARNS = "⚠️\u00a0warning", "⚠️\u00a0警告"
    FINDINGS = "Rule | Turn | Verdict | Why", "规则 | 轮次 | 结论 | 原因"
    RANGE = "Commits: {count}. With a verdict: {judged}.", "共 {count} 个提交，其中 {judged} 个有结论。"
    COMMITS = "Commit | Verdict | Why", "提交 | 结论 | 原因"
    BY_RULE = "{rule}: {reason}", "{rule}：{reason}"
    IS_ACCEPTED = "accepted", "已接受"
    IS_ALLOWED = "allowed", "已允许"
    NOTES = "Notes", "提示"
    MORE = "And {count} more.", "另有 {count} 项。"
    WHAT_TO_DO = "**What to do:** {step}", "**如何处理：** {step}"
    PROVE = (
        "Have the agent put that right and run the checks after its last change. "
        "If it is a false alarm, a person can accept it:",
        "请让代理先纠正，并在最后一次修改之后运行检查。如属误报，可由人接受：",
    )
