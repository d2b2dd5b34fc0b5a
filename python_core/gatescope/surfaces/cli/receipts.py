"""Commands that look at receipts and pass them on."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

import click

from gatescope.base.messages import Problem
from gatescope.base.phrases.answers import Chores
from gatescope.base.phrases.privacy import Deleting
from gatescope.surfaces.cli.common import call, json_option, show, tr


def threshold_options(command: Callable[..., None]) -> Callable[..., None]:
    faith = click.option(
        "--faith", type=float, help=tr("A replay's least faithfulness.", "回放的 faithfulness 下限。")
    )
    ctx = click.option(
        "--ctx", type=float, help=tr("A replay's least context precision.", "回放的 context precision 下限。")
    )
    return faith(ctx(command))


@click.command(help=tr("Say whether a run's verdict still holds.", "查看某次运行的结论是否仍然有效。"))
@click.argument("run")
@threshold_options
@click.option(
    "--baseline-run",
    metavar="RUN|none",
    help=tr("Demand this run's input as the baseline, or none.", "要求基线为该运行的输入，或要求没有基线。"),
)
@json_option
def status(run: str, baseline_run: str | None, as_json: bool, **options: Any) -> None:
    from gatescope.tools.status import gate_status

    show(call(gate_status, run_id=run, baseline_run_id=baseline_run, **options), as_json)


@click.command("list", help=tr("List the newest runs.", "列出最新的运行。"))
@click.option("--limit", type=int, help=tr("How many, 1 to 200. Default 50.", "数量，1 到 200，默认 50。"))
@json_option
def list_runs(limit: int | None, as_json: bool) -> None:
    from gatescope.tools.status import gate_list

    show(call(gate_list, limit=limit), as_json)


@click.command(help=tr("Write runs to a file.", "把运行记录导出到文件。"))
@click.argument("runs", nargs=-1, required=True, metavar="RUN...")
@click.option(
    "--format", required=True, type=click.Choice(["json", "md", "pr", "share", "junit", "attestation"])
)
@click.option(
    "--output",
    "-o",
    metavar="FILE",
    help=tr("A new file, or - for standard output.", "写入这个新文件；- 表示标准输出。"),
)
@json_option
def export(runs: tuple[str, ...], format: str, output: str | None, as_json: bool) -> None:
    from gatescope.tools.export import Export, gate_export

    if output == "-" and as_json:
        raise click.UsageError(tr("-o - does not go with --json.", "-o - 不能与 --json 同时使用。"))
    if output and output != "-" and Path(output).exists():
        raise Problem(Chores.OUTPUT_EXISTS(path=output))
    if output and not Path(output).parent.is_dir():
        raise Problem(Chores.NOT_A_FOLDER(path=Path(output).parent))
    result = call(gate_export, run_ids=list(runs), format=format)
    if output and isinstance(result, Export):  # only a person may name a place to write, so no tool does
        with click.open_file(output, "wb" if output == "-" else "xb") as file, suppress(BrokenPipeError):
            file.write(Path(result.path).read_bytes())
        Path(result.path).unlink()
        if output == "-":
            return
        result = result.model_copy(update={"path": str(Path(output).absolute())})
    with redirect_stdout(sys.stderr if output == "-" else sys.stdout):  # a refusal is not the export
        show(result, as_json)


@click.command(
    help=tr(
        "Check an attestation. Given its files, recompute its verdict.",
        "验证证明文件；提供相关文件时会重新计算结论。",
    )
)
@click.argument("attestation")
@click.argument("files", nargs=-1, metavar="[FILE|FOLDER]...")
@click.option(
    "--key",
    metavar="FILE",
    help=tr("The signer's public key. Default: your own.", "签名者的公钥，默认为你自己的。"),
)
@json_option
def verify(attestation: str, files: tuple[str, ...], key: str | None, as_json: bool) -> None:
    from gatescope.tools.verify import gate_verify

    show(call(gate_verify, path=attestation, files=list(files), key=key), as_json)


@click.command(
    help=tr("Print the public key that verifies your attestations.", "输出用于验证你的证明文件的公钥。")
)
@json_option
def key(as_json: bool) -> None:
    from gatescope.receipts.attestation import keys

    public = keys.signing_key().public_key()
    document = {"public_key": keys.as_pem(public), "key_id": keys.key_id(public)}
    click.echo(json.dumps(document, indent=2) if as_json else document["public_key"].strip())


@click.command(help=tr("List old records, or delete them.", "列出或删除旧记录。"))
@click.option("--delete", is_flag=True, help=tr("Delete them for good.", "永久删除。"))
@click.option("--dry-run", is_flag=True, help=tr("Only list them. The default.", "只列出，此为默认行为。"))
@click.option("--older-than", type=int, metavar="DAYS", help=tr("Default 30.", "默认 30 天。"))
@json_option
def prune(delete: bool, dry_run: bool, older_than: int | None, as_json: bool) -> None:
    from gatescope.tools.prune import gate_prune, prune

    if delete and dry_run:
        raise Problem(Deleting.DELETE_OR_DRY_RUN())
    show(call(prune if delete else gate_prune, older_than_days=older_than), as_json)


COMMANDS = [status, list_runs, export, verify, key, prune]
