from gatescope.api import Phrases


class Say(Phrases):
    NOT_INSPECT = "{path} is not an Inspect log, or is damaged.", "{path} 不是 Inspect 日志，或已损坏。"
    ARCHIVE_TOO_LARGE = (
        "{path} unpacks to more than {limit} MiB, or to over {ratio} times its size, which is the limit.",
        "{path} 解压后超过 {limit} MiB，或超过自身大小的 {ratio} 倍，已达上限。",
    )
    NO_SAMPLES = (
        "{path} holds no samples, only totals. Run Inspect without --no-log-samples.",
        "{path} 只有汇总值，没有样本。运行 Inspect 时请不要使用 --no-log-samples。",
    )
    RUN_UNFINISHED = (
        "The Inspect run did not finish: the log lacks some of the planned samples.",
        "Inspect 运行没有完成：日志缺少部分计划中的样本。",
    )
    REDUCER_UNKNOWN = (
        "its epochs are reduced by '{reducer}', and the log does not hold the reduced values.",
        "其各轮结果由“{reducer}”归约，但日志中没有归约后的值。",
    )
    NOT_THE_REPORTED_MEAN = (
        "Inspect reports {reported} for it, which is not the mean of its samples as Gatescope reads them. "
        "The task maps or aggregates values in its own way.",
        "Inspect 报告的值为 {reported}，与 Gatescope 读到的样本均值不同。该任务使用了自定义的取值映射或聚合方式。",
    )
