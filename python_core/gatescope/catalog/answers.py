from gatescope.messages import Phrases


class Answer(Phrases):
    """The frame around every verdict."""

    WHY = "Why: {reason}", "原因：{reason}"
    MORE = "Why: and {count} more.", "原因：另有 {count} 项。"
    NEXT = "Next: {step}", "下一步：{step}"
    RUN = "Run: {run}", "运行编号：{run}"
    WAS = "{current} (was {historical} when checked)", "{current}（检查时为 {historical}）"
    NO_RUNS = "No runs yet. A check writes one.", "还没有运行记录。执行一次检查即可生成。"
    RUNS = "{shown} of {total} runs, newest first:", "共 {total} 次运行，显示最新的 {shown} 次："
    RUN_ROW = "{run}  {time}Z  {verdict}  {subject}"
    DAMAGED = "Damaged: {reason}", "已损坏：{reason}"
    MORE_DAMAGED = "Damaged: and {count} more.", "已损坏：另有 {count} 份。"


class Next(Phrases):
    GO_ON = "Go on, and cite this run as the evidence.", "可以继续，并引用本次运行作为证据。"
    MEND = (
        "Mend what failed, produce the evidence again and check again. Do not loosen the gate to pass it.",
        "修复未通过的部分，重新生成证据后再检查。不要为了通过而放宽门槛。",
    )
    SUPPLY = (
        "Supply what is missing and check again. Until then this is not a pass.",
        "补齐缺少的内容后再检查。在此之前不能视为通过。",
    )
    CORRECT = "Correct that and try again.", "请更正后重试。"
    CHECK_AGAIN = "Run the check again; this receipt no longer holds.", "请重新检查，此收据已失效。"
