"""Commands that check scores."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from gatescope.base.messages import default_language
from gatescope.base.phrases.answers import Answer
from gatescope.surfaces.cli.common import call, json_option, local, show
from gatescope.surfaces.cli.phrases import GatesHelp
from gatescope.surfaces.cli.receipts import threshold_options

format_option = click.option("--format", metavar="READER", help=local(GatesHelp.FORMAT))
baseline_option = click.option("--baseline", metavar="PATH", help=local(GatesHelp.BASELINE))
label_option = click.option("--label", metavar="TEXT", help=local(GatesHelp.LABEL))


@contextmanager
def _unwinding_on_termination() -> Iterator[None]:
    """A CI runner cancels with SIGTERM, and the gate script's processes must end with this one."""
    earlier = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, earlier)


@click.command(help=local(GatesHelp.CHECK))
@click.argument("file", required=False)
@click.option("--policy", required=True, metavar="FILE", help=local(GatesHelp.CHECK_POLICY))
@format_option
@baseline_option
@label_option
@json_option
def check(file: str | None, policy: str, as_json: bool, **options: Any) -> None:
    from gatescope.tools.check import gate_check

    show(call(gate_check, archive_path=file, policy_path=policy, **options), as_json)


@click.command(help=local(GatesHelp.SCORES))
@click.argument("file")
@click.option("--policy", is_flag=True, help=local(GatesHelp.SCORES_POLICY))
@format_option
@json_option
def scores(file: str, as_json: bool, **options: Any) -> None:
    from gatescope.tools.score_summary import score_summary

    result = call(score_summary, path=file, **options)
    if getattr(result, "policy", None) and not as_json:  # standard output is to be saved as the policy
        for note in result.notes:
            click.echo(Answer.NOTE(note=note).text(default_language()), err=True)
    show(result, as_json)


@click.command(help=local(GatesHelp.REPLAY))
@click.argument("file")
@threshold_options
@baseline_option
@click.option("--engine", metavar="NAME", help=local(GatesHelp.REPLAY_ENGINE))
@label_option
@json_option
@_unwinding_on_termination()
def replay(file: str, baseline: str | None, as_json: bool, **options: Any) -> None:
    from gatescope.tools.replay import gate_replay

    show(
        call(gate_replay, result_path=_typed(file), baseline=baseline and _typed(baseline), **options),
        as_json,
    )


@click.command(help=local(GatesHelp.BATCH))
@click.argument("paths", nargs=-1, required=True, metavar="FILE...|FOLDER")
@click.option("--policy", metavar="FILE", help=local(GatesHelp.CHECK_POLICY))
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


@click.command(help=local(GatesHelp.HISTORY))
@click.argument("metric", required=False)
@click.option("--policy", "policy_path", metavar="FILE", help=local(GatesHelp.HISTORY_POLICY))
@click.option("--label", metavar="TEXT", help=local(GatesHelp.HISTORY_LABEL))
@click.option("--limit", type=int, help=local(GatesHelp.HISTORY_LIMIT))
@json_option
def history(as_json: bool, **options: Any) -> None:
    from gatescope.tools.history import gate_history

    show(call(gate_history, **options), as_json)


def _typed(path: str) -> str:
    """A path that the shell completed means that file. Any other relative one starts at VERISCOPE_ROOT."""
    return str(Path(path).absolute()) if path and Path(path).exists() else path


COMMANDS = [check, scores, history, replay, batch]
