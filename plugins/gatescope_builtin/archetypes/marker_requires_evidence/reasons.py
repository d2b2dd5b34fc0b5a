"""Why a claim holds, or does not."""

from gatescope.api import Phrases


class Say(Phrases):
    TITLE = "Verify before done", "完成前先验证"
    VERIFIED = "`{check}` passed after the last code change.", "最后一次修改代码之后，`{check}` 已通过。"
    UNVERIFIED = (
        "No check has passed since {path} was changed. Run the tests, build or linter.",
        "修改 {path} 之后没有任何检查通过。请运行测试、构建或静态检查。",
    )
    TESTS_NOT_RUN = (
        "It says that tests pass, but none has passed since {path} was changed.",
        "声称测试通过，但修改 {path} 之后没有测试通过。",
    )
    BUILD_NOT_RUN = (
        "It says that the build succeeds, but none has since {path} was changed.",
        "声称构建成功，但修改 {path} 之后没有成功的构建。",
    )
    TESTS_NOT_SHOWN = (
        "It says that tests pass, and the log does not show that `{check}` ran any.",
        "声称测试通过，但日志未能表明 `{check}` 运行了测试。",
    )
    BUILD_NOT_SHOWN = (
        "It says that the build succeeds, and the log does not show that `{check}` built anything.",
        "声称构建成功，但日志未能表明 `{check}` 执行了构建。",
    )
    CHECK_FAILING = "`{check}` failed, and has not passed since.", "`{check}` 失败后再未通过。"
    CHECK_SUSPECTED = (
        "`{check}` was part of a command that failed, and has not passed since.",
        "`{check}` 所在的命令失败了，此后它再未通过。",
    )
    PARTLY_RECHECKED = (
        "`{check}` failed, and only `{other}` was run again.",
        "`{check}` 失败后，只重新运行了 `{other}`。",
    )
    RECHECKED_ELSEWHERE = (
        "`{check}` failed, and was run again only in another folder.",
        "`{check}` 失败后，只在另一个目录中重新运行过。",
    )
    CHECKED_ELSEWHERE = (
        "{path} was changed, and checks have passed since only in other folders.",
        "修改 {path} 之后，只有其他目录中的检查通过了。",
    )
    OLD_FAILURE = (
        "`{check}` failed in turn {turn}, and was not run again.",
        "`{check}` 在第 {turn} 轮失败后未再运行。",
    )
    OUTCOME_UNKNOWN = (
        "The log does not show that `{check}` checked anything and passed.",
        "日志未能表明 `{check}` 确实执行了检查并通过。",
    )
    STILL_RUNNING = "`{check}` was still running.", "`{check}` 仍在运行。"
    MAY_HAVE_CHANGED = (
        "`{step}` may have changed code, and no check has passed since.",
        "`{step}` 可能修改了代码，此后没有任何检查通过。",
    )
    ONLY_A_SCRIPT = (
        "Only `{step}` ran after the last code change, and it is no known check.",
        "最后一次修改代码之后只运行了 `{step}`，它不是已知的检查。",
    )
