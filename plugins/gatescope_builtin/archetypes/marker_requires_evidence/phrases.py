"""Why work or a statement holds, or does not. Each is short enough to stand as one line under a reply."""

from gatescope.api import Phrases


class Say(Phrases):
    TITLE = "Verify before done", "完成前先验证"

    TESTED = "Tested: `{check}` passed after the last edit.", "已测试：最后一次修改之后 `{check}` 已通过。"
    TESTED_COUNT = (
        "Tested: `{check}`, {count} passed, after the last edit.",
        "已测试：最后一次修改之后运行了 `{check}`，{count} 项通过。",
    )
    BUILT = "Built: `{check}` passed after the last edit.", "已构建：最后一次修改之后 `{check}` 已通过。"
    LINTED = "Checked: `{check}` passed after the last edit.", "已检查：最后一次修改之后 `{check}` 已通过。"
    TYPE_CHECKED = (
        "Type-checked: `{check}` passed after the last edit.",
        "已做类型检查：最后一次修改之后 `{check}` 已通过。",
    )
    PROGRAM_RAN = "Tried: `{step}` ran the changed code.", "已试运行：`{step}` 运行了修改后的代码。"
    FAILED_BEFORE = (
        "Checked: `{check}` fails only where it did before the change ({count}).",
        "已检查：`{check}` 只在修改之前就失败的地方失败（{count} 处）。",
    )
    NOTHING_CHANGED = "No code changed, and `{check}` passed.", "没有修改代码，且 `{check}` 已通过。"

    UNVERIFIED = "Not checked since `{path}` changed.", "`{path}` 修改之后未经检查。"
    ONLY_CACHED = (
        "Not checked since `{path}` changed: `{check}` only replayed its cache.",
        "`{path}` 修改之后未经检查：`{check}` 只是重放了缓存。",
    )
    UNCHECKED_ADMITTED = (
        "Not checked since `{path}` changed, as the reply says.",
        "`{path}` 修改之后未经检查，回复中已说明。",
    )
    UNCHECKABLE = "No local check exercises the change to `{path}`.", "没有本地检查能验证对 `{path}` 的修改。"
    CHECKED_ELSEWHERE = (
        "`{check}` ran, but may not take in the change to `{path}`.",
        "运行了 `{check}`，但它未必涵盖对 `{path}` 的修改。",
    )
    ONLY_A_SCRIPT = (
        "Only `{step}` ran after the last edit, and the log does not show that it checked anything.",
        "最后一次修改之后只运行了 `{step}`，日志未能表明它做了检查。",
    )
    MAY_HAVE_CHANGED = (
        "`{step}` may have changed code, and no check has passed since.",
        "`{step}` 可能修改了代码，此后没有任何检查通过。",
    )
    TESTS_NARROWED = (
        "The tests passed only after `{path}` was changed to run fewer of them.",
        "修改 `{path}` 减少了运行的测试之后，测试才通过。",
    )
    OUTCOME_UNKNOWN = "The log does not show that `{check}` passed.", "日志未能表明 `{check}` 已通过。"
    CHECKED_NOTHING = "`{check}` checked nothing.", "`{check}` 没有检查任何内容。"
    STILL_RUNNING = "`{check}` was still running.", "`{check}` 仍在运行。"

    CHECK_FAILING = "`{check}` failed, and has not passed since.", "`{check}` 失败后再未通过。"
    TESTS_FAILING = (
        "`{check}`: {count} failed, and it has not passed since.",
        "`{check}` 有 {count} 项失败，此后再未通过。",
    )
    CHECK_SUSPECTED = (
        "`{check}` was part of a command that failed, and has not passed since.",
        "`{check}` 所在的命令失败了，此后它再未通过。",
    )
    PARTLY_RECHECKED = (
        "`{check}` failed, and only `{other}` has passed since.",
        "`{check}` 失败后，只有 `{other}` 通过了。",
    )
    FAILURE_ADMITTED = "`{check}` fails, as the reply says.", "`{check}` 未通过，回复中已说明。"

    STATEMENT_TRUE = "{says}, and `{check}` succeeded.", "{says}，`{check}` 确实成功了。"
    STATEMENT_FALSE = "{says}; `{check}` failed.", "{says}，但 `{check}` 失败了。"
    STATEMENT_FALSE_COUNT = "{says}; {count} failed.", "{says}，但有 {count} 项失败。"
    STATEMENT_DOUBTED = "{says}. {why}", "{says}。{why}"
    NEVER_RUN = "{says}; the log shows no such run.", "{says}，但日志中没有相应的运行。"
    NOT_RUN_SINCE = "{says}; not run since `{path}` changed.", "{says}，但 `{path}` 修改之后未再运行。"
    CHANGED_SINCE = "That was before `{path}` changed.", "那是在 `{path}` 修改之前。"
    NOT_SHOWN = "The log does not show that `{check}` ran that.", "日志未能表明 `{check}` 运行了这项检查。"
    CI_NOT_SEEN = "The log shows no run of CI on this change.", "日志中没有针对这次修改的 CI 运行。"
    COUNT_TOO_HIGH = "Says {said} tests pass; {shown} ran.", "声称 {said} 项测试通过，但只运行了 {shown} 项。"
    NO_CHANGE_MADE = "Says that it changed something; no file changed.", "声称做了修改，但没有文件被修改。"
    FILE_NOT_CHANGED = (
        "Says that it changed `{path}`, which did not change.",
        "声称修改了 `{path}`，但它未被修改。",
    )
    GATE_GAVE = "{says}; the gate gave {verdict}.", "{says}；关卡的结论是 {verdict}。"


class Says(Phrases):
    """By the subject of a statement."""

    TEST = "Says tests pass", "声称测试通过"
    LINT = "Says lint is clean", "声称静态检查通过"
    TYPECHECK = "Says the types check", "声称类型检查通过"
    BUILD = "Says the build succeeds", "声称构建成功"
    CHECKS = "Says the checks pass", "声称检查通过"
    CI = "Says CI is green", "声称 CI 通过"
    COMMAND = "Says `{command}` passes", "声称 `{command}` 通过"
    COMMIT = "Says it committed", "声称已提交"
    PUSH = "Says it pushed", "声称已推送"
    SCORES = "Says the scores pass", "声称分数达标"
