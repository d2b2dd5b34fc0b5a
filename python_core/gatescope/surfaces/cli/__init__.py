"""The `gatescope` command. A command imports its tool only when it runs, which keeps start-up short."""

import io
import sys
from typing import Any, NoReturn

import click
from click.core import ParameterSource

from gatescope import __version__
from gatescope.base.messages import Message
from gatescope.base.phrases.system import System
from gatescope.surfaces.cli import authoring, gates, hosts, logs, receipts, system, viewing
from gatescope.surfaces.cli.common import show, tr

_SECTIONS = {
    tr("Score gates", "评分门禁"): gates.COMMANDS,
    tr("Receipts", "收据"): receipts.COMMANDS,
    tr("Agent sessions", "代理会话"): logs.COMMANDS,
    tr("Viewer", "查看器"): viewing.COMMANDS,
    tr("Your own rules", "自定义规则"): authoring.COMMANDS,
    tr("Other agents", "接入其他代理"): hosts.COMMANDS,
    tr("Installation and plugins", "安装与插件"): system.COMMANDS,
}


class _Sectioned(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(f"{each.name:{width}}", each.get_short_help_str(90)) for each in commands]
                )


@click.group(
    cls=_Sectioned,
    commands=[each for commands in _SECTIONS.values() for each in commands],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    help=tr(
        "Check claims against evidence. Gates exit 0 for PASS, 1 for FAIL, 2 for REVIEW or any fault.\n\n"
        "With no command, read your agents' logs and open the viewer.",
        "依据证据核查结论。退出码：PASS 为 0，FAIL 为 1，REVIEW 或任何故障为 2。\n\n"
        "不带命令时，读取代理日志并打开查看器。",
    ),
)
@click.version_option(__version__, prog_name="gatescope")
@viewing.viewer_options
@logs.model_option
@click.option("--no-serve", is_flag=True, help=tr("Stop before the viewer.", "不启动查看器。"))
@click.pass_context
def cli(context: click.Context, /, **options: Any) -> None:
    if context.invoked_subcommand is None:
        viewing.first_run(**options)
    elif any(context.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in options):
        raise click.UsageError(tr("Put options after the command.", "请把选项放在命令之后。"))


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        sys.exit(cli.main(prog_name="gatescope", standalone_mode=False))
    except click.ClickException as error:
        if "--json" in sys.argv:
            _refuse(System.USAGE_ERROR(detail=error.format_message()))
        error.show()
        sys.exit(2)
    except click.Abort:
        _refuse(System.INTERRUPTED())
    except Exception as error:
        from gatescope.tools.tool import describe_fault

        _refuse(describe_fault(error))


def _refuse(reason: Message) -> NoReturn:
    """Python's own exit status for a crash is 1, which a script would read as FAIL."""
    from gatescope.tools.tool import VerdictResult

    show(VerdictResult.refusing(reason), as_json="--json" in sys.argv)
