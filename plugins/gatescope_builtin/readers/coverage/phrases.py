from gatescope.api import Phrases


class Say(Phrases):
    NOT_COVERAGE = (
        "{path} is not a whole coverage report of this kind. It may have been cut short.",
        "{path} 不是完整的此类覆盖率报告，可能已被截断。",
    )
    LINES_LOST = (
        "The report counts {counted:line|lines} but lists {listed}.",
        "报告统计了 {counted} 行，却只列出 {listed} 行。",
    )
