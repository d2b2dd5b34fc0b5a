from gatescope.base.messages import Phrases


class Answer(Phrases):
    """The frame around every verdict."""

    WHY = "Why: {reason}", "原因：{reason}"
    MORE = "Why: and {count} more.", "原因：另有 {count} 项。"
    NOTE = "Note: {note}", "提示：{note}"
    MORE_NOTES = "Note: and {count} more.", "提示：另有 {count} 项。"
    MORE_LINES = (
        "And {count:more line|more lines}. --json has them all.",
        "另有 {count} 行，完整内容见 --json。",
    )
    LOG = "Log: {path}", "日志：{path}"
    NEXT = "Next: {step}", "下一步：{step}"
    RUN = "Run: {run}", "运行编号：{run}"
    WAS = "{current} (was {historical} when checked)", "{current}（检查时为 {historical}）"
    NO_RUNS = "No runs yet. A check writes one.", "还没有运行记录。执行一次检查即可生成。"
    RUNS = "{shown} of {total:run|runs}, newest first:", "共 {total} 次运行，显示最新的 {shown} 次："
    RUN_ROW = "{run}  {time}Z  {verdict}  {subject}"
    DAMAGED = "Damaged: {reason}", "已损坏：{reason}"
    MORE_DAMAGED = "Damaged: and {count} more.", "已损坏：另有 {count} 份。"


class Next(Phrases):
    """What to do after a verdict."""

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


class Housekeeping(Phrases):
    """The answers of batch, export and prune."""

    PATHS_OR_DIR = "give either paths or dir", "paths 与 dir 必须且只能提供其一"
    THRESHOLDS_WITH_POLICY = "faith and ctx do not go with a policy", "faith 和 ctx 不能与策略同时使用"
    FORMAT_WITHOUT_POLICY = "format needs a policy", "format 需要与策略一起使用"
    RUN_OR_RUNS = "give either run_id or run_ids", "run_id 与 run_ids 必须且只能提供其一"
    NOT_A_FOLDER = "{path} is not a folder.", "{path} 不是文件夹。"
    BATCH_EMPTY = "{path} holds no file to check.", "{path} 中没有可检查的文件。"
    BATCH_TOO_LARGE = (
        "{path} holds more than {limit} files to check.",
        "{path} 中待检查的文件超过 {limit} 个。",
    )
    BATCH_COUNTS = (
        "{passed} passed, {failed} failed, {review} need review, {error} could not be judged.",
        "{passed} 个通过，{failed} 个未通过，{review} 个待复核，{error} 个无法判定。",
    )
    BATCH_CANCELLED = "Cancelled with {count:file|files} not checked.", "已取消，还有 {count} 个文件未检查。"
    BATCH_SKIPPED = (
        "Left out by their names, as no score files: {names}.",
        "按文件名判断不是评分文件，已略过：{names}。",
    )
    BATCH_ROW = "{verdict}  {path}  {run}  {reason}"
    EXPORTED = "Wrote {path}", "已写入 {path}"
    OUTPUT_EXISTS = "{path} already exists. Name a new file.", "{path} 已存在，请指定新的文件名。"
