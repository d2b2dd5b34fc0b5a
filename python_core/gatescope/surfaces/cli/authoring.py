"""Commands for those who write rules and plugins."""

from typing import Any

import click

from gatescope.surfaces.cli.common import call, json_option, reveal_option, show, tr

root_option = click.option(
    "--root", metavar="DIR", help=tr("The repo. Default: this one.", "仓库，默认为当前仓库。")
)
id_option = click.option("--id", metavar="ID", help=tr("The id of a new model.", "新模型的 ID。"))
model_option = click.option(
    "--model", "model_file", metavar="FILE", help=tr("Use this workspace model.", "使用此工作区模型。")
)
provider_option = click.option(
    "--provider",
    metavar="NAME",
    help=tr(
        "anthropic, gemini, deepseek, openai or local.", "anthropic、gemini、deepseek、openai 或 local。"
    ),
)
llm_option = click.option("--llm", metavar="NAME", help=tr("The provider's model.", "服务商的模型名称。"))
consent_option = click.option(
    "--consent", is_flag=True, help=tr("Send the request to the language model.", "同意向语言模型发送请求。")
)


@click.command(
    help=tr("Seed this repo's model, and show what is left to do.", "为本仓库生成初始模型，并显示待办事项。")
)
@root_option
@id_option
@model_option
@click.option(
    "--check",
    is_flag=True,
    help=tr(
        "Write no model or page; exit 1 until all is done.", "不写入模型和页面；未全部完成时退出码为 1。"
    ),
)
@click.option(
    "--show",
    "limit",
    type=int,
    help=tr("How many clauses. Default 20; 0 is all.", "列出的条款数，默认 20；0 表示全部。"),
)
@reveal_option
@json_option
def setup(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.setup import setup

    show(call(setup, **arguments), as_json)


@click.command(
    "compile", help=tr("Draft rules from this repo's instruction files.", "根据本仓库的指令文件起草规则。")
)
@root_option
@id_option
@model_option
@click.option("--write", is_flag=True, help=tr("Add them to the model.", "写入模型。"))
@click.option(
    "--out",
    metavar="FILE",
    help=tr("Save the model with them here instead.", "改为将包含这些规则的模型保存到此文件。"),
)
@click.option("--force", is_flag=True, help=tr("Let --out replace a file.", "允许 --out 覆盖已有文件。"))
@provider_option
@llm_option
@consent_option
@click.option(
    "--show-request", is_flag=True, help=tr("Print all that would be sent.", "输出将要发送的全部内容。")
)
@click.option(
    "--max-clauses", type=int, help=tr("Send at most this many. Default 400.", "最多发送的条款数，默认 400。")
)
@json_option
def compile_rules(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.compile import compile_rules

    show(call(compile_rules, **arguments), as_json)


@click.command(help=tr("Add the rules that were proposed in chat.", "添加在对话中提议的规则。"))
@click.argument("ids", nargs=-1, metavar="[ID]...")
@root_option
@json_option
def approve(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.propose import approve_rules

    show(call(approve_rules, **arguments), as_json)


@click.command(help=tr("Check workspace models and score policies.", "校验工作区模型和评分策略。"))
@click.argument("paths", nargs=-1, metavar="[FILE]...")
@json_option
def validate(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.validate import validate

    show(call(validate, **arguments), as_json)


@click.command(
    help=tr("Ask a language model whether a session kept to its task.", "请语言模型判断会话是否偏离任务。")
)
@click.argument("session_id", metavar="SESSION")
@provider_option
@llm_option
@consent_option
@json_option
def intent(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.intent import judge_intent

    show(call(judge_intent, **arguments), as_json)


@click.command(
    help=tr("Show plan files with their sessions and compliance.", "显示计划文件及其会话和遵守率。")
)
@click.argument("item", required=False)
@root_option
@model_option
@json_option
def work_items(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.authoring.work_items import work_items

    show(call(work_items, **arguments), as_json)


COMMANDS = [setup, compile_rules, approve, validate, intent, work_items]
