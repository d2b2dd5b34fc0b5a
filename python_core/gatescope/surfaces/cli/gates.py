"""Commands that check scores."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from gatescope.base.messages import default_language
from gatescope.base.phrases.answers import Answer
from gatescope.surfaces.cli.common import call, json_option, show, tr
from gatescope.surfaces.cli.receipts import threshold_options

format_option = click.option(
    "--format", metavar="READER", help=tr("Skip recognition and use this reader.", "指定读取器。")
)
baseline_option = click.option(
    "--baseline",
    metavar="PATH",
    help=tr("An earlier run's file or folder, to compare with.", "用于比较的早先运行的文件或文件夹。"),
)
label_option = click.option(
    "--label", metavar="TEXT", help=tr("A name for this run in its history.", "本次运行在历史中的名称。")
)


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """A CI runner cancels with SIGTERM, and the gate script's processes must end with this one."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


@click.command(
    help=tr(
        "Check a score file against a policy.\n\n"
        "If the policy names its inputs, FILE is their folder, by default its own.",
        "依据策略检查评分文件。\n\n如果策略列出了输入，FILE 是它们所在的文件夹，默认为策略所在的文件夹。",
    )
)
@click.argument("file", required=False)
@click.option("--policy", required=True, metavar="FILE", help=tr("The policy file.", "策略文件。"))
@format_option
@baseline_option
@label_option
@json_option
def check(file: str | None, policy: str, as_json: bool, **options: Any) -> None:
    from gatescope.tools.check import gate_check

    show(call(gate_check, archive_path=file, policy_path=policy, **options), as_json)


@click.command(help=tr("Show what a score file holds.", "查看评分文件的内容。"))
@click.argument("file")
@click.option("--policy", is_flag=True, help=tr("Print a starter policy instead.", "改为输出一份初始策略。"))
@format_option
@json_option
def scores(file: str, as_json: bool, **options: Any) -> None:
    from gatescope.tools.score_summary import score_summary

    result = call(score_summary, path=file, **options)
    if getattr(result, "policy", None) and not as_json:  # standard output is to be saved as the policy
        for note in result.notes:
            click.echo(Answer.NOTE(note=note).text(default_language()), err=True)
    show(result, as_json)


@click.command(help=tr("Judge a VeriScope archive again.", "重新判定 VeriScope 归档。"))
@click.argument("file")
@threshold_options
@baseline_option
@click.option("--engine", metavar="NAME", help=tr("Let this replay engine decide.", "由此回放引擎判定。"))
@label_option
@json_option
@_unwinding_on_termination()
def replay(file: str, baseline: str | None, as_json: bool, **options: Any) -> None:
    from gatescope.tools.replay import gate_replay

    show(
        call(gate_replay, result_path=_typed(file), baseline=baseline and _typed(baseline), **options),
        as_json,
    )


@click.command(
    help=tr(
        "Check several files, or a folder's. Without --policy, replay them.",
        "检查多个文件或一个文件夹。未给 --policy 时执行回放。",
    )
)
@click.argument("paths", nargs=-1, required=True, metavar="FILE...|FOLDER")
@click.option("--policy", metavar="FILE", help=tr("The policy file.", "策略文件。"))
@format_option
@threshold_options
@baseline_option
@json_option
@_unwinding_on_termination()
def batch(
    paths: tuple[str, ...], policy: str | None, baseline: str | None, as_json: bool, **options: Any
) -> None:
    from gatescope.tools.batch import gate_batch

    typed = [path if policy else _typed(path) for path in paths]
    files = {"dir": typed[0]} if len(typed) == 1 and Path(typed[0]).is_dir() else {"paths": typed}
    show(
        call(gate_batch, **files, policy_path=policy, baseline=baseline and _typed(baseline), **options),
        as_json,
    )


@click.command(help=tr("Show how metrics moved over the runs.", "查看指标在历次运行中的变化。"))
@click.argument("metric", required=False)
@click.option(
    "--policy", "policy_path", metavar="FILE", help=tr("Only this policy's runs.", "只看此策略的运行。")
)
@click.option("--label", metavar="TEXT", help=tr("Only runs with this label.", "只看带此标签的运行。"))
@click.option("--limit", type=int, help=tr("Runs for each metric (10).", "每个指标显示的运行数（10）。"))
@json_option
def history(as_json: bool, **options: Any) -> None:
    from gatescope.tools.history import gate_history

    show(call(gate_history, **options), as_json)


def _typed(path: str) -> str:
    """A path that the shell completed means that file. Any other relative one starts at VERISCOPE_ROOT."""
    return str(Path(path).absolute()) if path and Path(path).exists() else path


COMMANDS = [check, scores, history, replay, batch]
