"""Commands that check scores and look at receipts."""

import click

from gatescope.surfaces.cli.common import call, json_option, show, tr


@click.command(help=tr("Check a score file against a policy.", "依据策略检查评分文件。"))
@click.argument("file")
@click.option("--policy", required=True, metavar="FILE", help=tr("The policy file.", "策略文件。"))
@click.option("--format", metavar="READER", help=tr("Skip recognition and use this reader.", "指定读取器。"))
@json_option
def check(file: str, policy: str, format: str | None, as_json: bool) -> None:
    from gatescope.tools.check import gate_check

    show(call(gate_check, archive_path=file, policy_path=policy, format=format), as_json)


@click.command(help=tr("Say whether a run's verdict still holds.", "查看某次运行的结论是否仍然有效。"))
@click.argument("run")
@json_option
def status(run: str, as_json: bool) -> None:
    from gatescope.tools.status import gate_status

    show(call(gate_status, run_id=run), as_json)


@click.command("list", help=tr("List the newest runs.", "列出最新的运行。"))
@click.option("--limit", type=int, help=tr("How many, 1 to 200. Default 50.", "数量，1 到 200，默认 50。"))
@json_option
def list_runs(limit: int | None, as_json: bool) -> None:
    from gatescope.tools.status import gate_list

    show(call(gate_list, limit=limit), as_json)


COMMANDS = [check, status, list_runs]
