"""lm-evaluation-harness: its `results_TIME.json`, and the `samples_TASK_TIME.jsonl` that `--log_samples` adds."""

from collections import Counter
from typing import Any

from gatescope.api import Evidence, Match, Phrases, Problem, Score, ScoreReader, ScoreTable, as_flag, as_label

_NOT_METRICS = {"doc_id", "doc", "target", "arguments", "resps", "filtered_resps", "filter", "metrics"}
_NOT_FIGURES = {"alias", "name", "samples", "sample_len", "sample_count"}


class Say(Phrases):
    NOT_RESULTS = "{path} is not an lm-eval results file.", "{path} 不是 lm-eval 的结果文件。"
    TASKS_LIMITED = (
        "Only some of the documents were evaluated, as with --limit, in: {tasks}.",
        "以下任务只评估了部分文档（如使用了 --limit）：{tasks}。",
    )
    NOT_A_SAMPLE = (
        "{path}: record {row} is not an lm-eval sample.",
        "{path}：第 {row} 条记录不是 lm-eval 样本。",
    )
    LOG_LIKELIHOOD = (
        "its rows hold log-likelihoods, and lm-eval reports exp(-mean), where lower is better.",
        "其各行是对数似然，而 lm-eval 报告的是 exp(-均值)，越低越好。",
    )
    CORPUS_LEVEL = (
        "lm-eval computes it over the whole corpus, and its rows hold the inputs to that, not scores.",
        "lm-eval 在整个语料上计算该指标，各行只是计算的输入，而不是分数。",
    )
    DOCUMENTS_LOST = (
        "Some documents appear under one filter and not under another, so the file is incomplete.",
        "有些文档只出现在部分 filter 之下，文件不完整。",
    )


def _is_totals(record: dict[str, Any]) -> bool:
    return "results" in record and ("n-shot" in record or "lm_eval_version" in record)


def _totals(run: dict[str, Any]) -> ScoreTable:
    """A row for each task and filter. A figure's key is "metric,filter", or in older files the metric alone."""
    table = ScoreTable()
    table.is_summary, table.systems = True, ["task", "filter"]
    for task, figures in run["results"].items():
        by_filter: dict[str, dict[str, Score]] = {}
        for key, value in figures.items():
            metric, _, filter = key.partition(",")
            if metric.strip() and metric not in _NOT_FIGURES and not metric.endswith("_stderr"):
                by_filter.setdefault(filter or "none", {})[metric] = (
                    None if value == "N/A" else as_flag(value)
                )
        for filter, scores in by_filter.items():
            table.add(scores, id=task, key=f"{task},{filter}", labels={"task": task, "filter": filter})
    stated = {pair for task in (run.get("higher_is_better") or {}).values() for pair in (task or {}).items()}
    for metric, is_higher in stated:
        if isinstance(is_higher, bool) and (metric, not is_higher) not in stated:
            table.directions[metric] = "gte" if is_higher else "lte"
    sizes = (run.get("n-samples") or {}).items()
    if limited := [task for task, size in sizes if size["effective"] < size["original"]]:
        table.notes.append(Say.TASKS_LIMITED(tasks=", ".join(limited)))
    return table


class LmEvalReader(ScoreReader):
    """A samples file gives a row for each document, and a results file only finished figures."""

    name = "lm-eval"

    def recognise(self, file: Evidence) -> Match:
        record = file.first_record
        return Match.OWN if {"doc_id", "filtered_resps"} <= record.keys() or _is_totals(record) else Match.NO

    def read(self, file: Evidence) -> ScoreTable:
        if _is_totals(file.first_record):
            with file.walking(Say.NOT_RESULTS):
                return _totals(file.document())
        table = ScoreTable()
        table.systems.append("filter")
        passes: Counter[str | None] = Counter()
        for sample in file.records():
            if (
                not isinstance(sample, dict)
                or "doc_id" not in sample
                or not isinstance(sample.get("metrics", []), list)
            ):
                raise Problem(Say.NOT_A_SAMPLE(path=file.path, row=len(table) + 1))
            document = as_label(sample["doc_id"])
            passes[document] += 1
            unlisted = [name for name in sample if name not in _NOT_METRICS and not name.endswith("_hash")]
            values = {str(name): sample.get(str(name)) for name in sample.get("metrics", unlisted)}
            for name, value in values.items():
                if isinstance(value, list | dict):
                    table.refused[name] = Say.CORPUS_LEVEL()
                elif name == "perplexity":
                    table.refused[name] = Say.LOG_LIKELIHOOD()
            table.add(
                {name: as_flag(value) for name, value in values.items()},
                id=f"doc-{document}",
                key=str(sample.get("doc_hash") or document),
                # Older files do not name the filter, but still write each document once for each.
                labels={"filter": sample.get("filter") or f"filter-{passes[document]}"},
            )
        if len(set(passes.values())) > 1:
            table.doubts.append(Say.DOCUMENTS_LOST())
        return table


PROVIDES = [LmEvalReader()]
