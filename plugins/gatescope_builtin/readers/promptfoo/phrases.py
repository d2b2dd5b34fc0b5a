from gatescope.api import Phrases


class Say(Phrases):
    NOT_PROMPTFOO = "{path} is not a promptfoo result file.", "{path} 不是 promptfoo 的结果文件。"
    CSV_PACKED = (
        "{path} is promptfoo's older CSV, which packs scores into the output text. Export JSON instead.",
        "{path} 是 promptfoo 的旧版 CSV，分数混在输出文本中。请改为导出 JSON。",
    )
    CSV_REARRANGED = (
        "{path}: the columns are not in promptfoo's order, so scores cannot be told apart by system.",
        "{path}：列的顺序与 promptfoo 导出的不同，无法区分各系统的分数。",
    )
    CSV_ROUNDED = (
        "promptfoo rounds scores to two places in CSV. Its JSON export is exact.",
        "promptfoo 的 CSV 把分数舍入到两位小数，JSON 导出才是精确值。",
    )
    NAMED_SUMS = (
        "older promptfoo adds up a test's assertions of one name, and this file does not list them. "
        "Export JSON, or upgrade promptfoo.",
        "旧版 promptfoo 会把一个测试中同名断言的分数相加，而该文件没有列出这些断言。请导出 JSON 或升级 promptfoo。",
    )
    RESULTS_LOST = (
        "The run counts {counted:result|results}, but the file holds {held}.",
        "该运行统计了 {counted} 条结果，但文件中只有 {held} 条。",
    )
    NO_ASSERTIONS = (
        "{count:result has|results have} no assertion. promptfoo passes them; a gate takes their scores as missing.",
        "有 {count} 条结果没有任何断言。promptfoo 判其通过，门禁则视其分数为缺失。",
    )
