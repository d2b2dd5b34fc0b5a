"""Commands for those who write rules and plugins."""

from typing import Any

import click

from gatescope.surfaces.cli.common import call, json_option, local, reveal_option, show
from gatescope.surfaces.cli.phrases import AuthoringHelp

root_option = click.option("--root", metavar="DIR", help=local(AuthoringHelp.ROOT))
id_option = click.option("--id", metavar="ID", help=local(AuthoringHelp.ID))
model_option = click.option("--model", "model_file", metavar="FILE", help=local(AuthoringHelp.MODEL))
provider_option = click.option("--provider", metavar="NAME", help=local(AuthoringHelp.PROVIDER))
llm_option = click.option("--llm", metavar="NAME", help=local(AuthoringHelp.LLM))
consent_option = click.option("--consent", is_flag=True, help=local(AuthoringHelp.CONSENT))


@click.command(help=local(AuthoringHelp.SETUP))
@root_option
@id_option
@model_option
@click.option("--check", is_flag=True, help=local(AuthoringHelp.SETUP_CHECK))
@click.option("--show", "limit", type=int, help=local(AuthoringHelp.SETUP_SHOW))
@reveal_option
@json_option
def setup(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.setup import setup

    show(call(setup, **arguments), as_json)


@click.command("compile", help=local(AuthoringHelp.COMPILE))
@root_option
@id_option
@model_option
@click.option("--write", is_flag=True, help=local(AuthoringHelp.COMPILE_WRITE))
@click.option("--out", metavar="FILE", help=local(AuthoringHelp.COMPILE_OUT))
@click.option("--force", is_flag=True, help=local(AuthoringHelp.COMPILE_FORCE))
@provider_option
@llm_option
@consent_option
@click.option("--show-request", is_flag=True, help=local(AuthoringHelp.COMPILE_SHOW_REQUEST))
@click.option("--max-clauses", type=int, help=local(AuthoringHelp.COMPILE_MAX_CLAUSES))
@json_option
def compile_rules(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.compile import compile_rules

    show(call(compile_rules, **arguments), as_json)


@click.command(help=local(AuthoringHelp.APPROVE))
@click.argument("ids", nargs=-1, metavar="[ID]...")
@root_option
@json_option
def approve(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.propose import approve_rules

    show(call(approve_rules, **arguments), as_json)


@click.command(help=local(AuthoringHelp.VALIDATE))
@click.argument("paths", nargs=-1, metavar="[FILE]...")
@json_option
def validate(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.validate import validate

    show(call(validate, **arguments), as_json)


@click.command(help=local(AuthoringHelp.INTENT))
@click.argument("session_id", metavar="SESSION")
@provider_option
@llm_option
@consent_option
@json_option
def intent(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.intent import judge_intent

    show(call(judge_intent, **arguments), as_json)


@click.command(help=local(AuthoringHelp.WORK_ITEMS))
@click.argument("item", required=False)
@root_option
@model_option
@json_option
def work_items(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.work_items import work_items

    show(call(work_items, **arguments), as_json)


COMMANDS = [setup, compile_rules, approve, validate, intent, work_items]
