"""Commands that look at receipts and pass them on."""

import json
import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import Any

import click

from gatescope.base.messages import Problem
from gatescope.base.phrases.answers import Housekeeping
from gatescope.base.phrases.privacy import Deleting
from gatescope.surfaces.cli.common import call, json_option, local, show
from gatescope.surfaces.cli.phrases import ReceiptsHelp


def threshold_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add `--faith` and `--ctx`."""
    faith = click.option("--faith", type=float, help=local(ReceiptsHelp.FAITH))
    ctx = click.option("--ctx", type=float, help=local(ReceiptsHelp.CTX))
    return faith(ctx(command))


@click.command(help=local(ReceiptsHelp.STATUS))
@click.argument("run")
@threshold_options
@click.option("--baseline-run", metavar="RUN|none", help=local(ReceiptsHelp.STATUS_BASELINE_RUN))
@json_option
def status(run: str, baseline_run: str | None, as_json: bool, **options: Any) -> None:
    from gatescope.tools.status import gate_status

    show(call(gate_status, run_id=run, baseline_run_id=baseline_run, **options), as_json)


@click.command("list", help=local(ReceiptsHelp.LIST))
@click.option("--limit", type=int, help=local(ReceiptsHelp.LIST_LIMIT))
@json_option
def list_runs(limit: int | None, as_json: bool) -> None:
    from gatescope.tools.status import gate_list

    show(call(gate_list, limit=limit), as_json)


@click.command(help=local(ReceiptsHelp.EXPORT))
@click.argument("runs", nargs=-1, required=True, metavar="RUN...")
@click.option(
    "--format", required=True, type=click.Choice(["json", "md", "pr", "share", "junit", "attestation"])
)
@click.option("--output", "-o", metavar="FILE", help=local(ReceiptsHelp.EXPORT_OUTPUT))
@json_option
def export(runs: tuple[str, ...], format: str, output: str | None, as_json: bool) -> None:
    from gatescope.tools.export import Export, gate_export

    if output == "-" and as_json:
        raise click.UsageError(local(ReceiptsHelp.STDOUT_WITH_JSON))
    if output and output != "-" and Path(output).exists():
        raise Problem(Housekeeping.OUTPUT_EXISTS(path=output))
    if output and not Path(output).parent.is_dir():
        raise Problem(Housekeeping.NOT_A_FOLDER(path=Path(output).parent))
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


@click.command(help=local(ReceiptsHelp.VERIFY))
@click.argument("attestation")
@click.argument("files", nargs=-1, metavar="[FILE|FOLDER]...")
@click.option("--key", metavar="FILE", help=local(ReceiptsHelp.VERIFY_KEY))
@json_option
def verify(attestation: str, files: tuple[str, ...], key: str | None, as_json: bool) -> None:
    from gatescope.tools.verify import gate_verify

    show(call(gate_verify, path=attestation, files=list(files), key=key), as_json)


@click.command(help=local(ReceiptsHelp.KEY))
@json_option
def key(as_json: bool) -> None:
    from gatescope.receipts.attestation import keys

    public = keys.signing_key().public_key()
    document = {"public_key": keys.as_pem(public), "key_id": keys.key_id(public)}
    click.echo(json.dumps(document, indent=2) if as_json else document["public_key"].strip())


@click.command(help=local(ReceiptsHelp.PRUNE))
@click.option("--delete", is_flag=True, help=local(ReceiptsHelp.PRUNE_DELETE))
@click.option("--dry-run", is_flag=True, help=local(ReceiptsHelp.PRUNE_DRY_RUN))
@click.option("--older-than", type=int, metavar="DAYS", help=local(ReceiptsHelp.PRUNE_OLDER_THAN))
@json_option
def prune(delete: bool, dry_run: bool, older_than: int | None, as_json: bool) -> None:
    from gatescope.tools.prune import gate_prune, prune

    if delete and dry_run:
        raise Problem(Deleting.DELETE_OR_DRY_RUN())
    show(call(prune if delete else gate_prune, older_than_days=older_than), as_json)


COMMANDS = [status, list_runs, export, verify, key, prune]
