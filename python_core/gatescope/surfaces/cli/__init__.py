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
from gatescope.surfaces.cli.common import local, show
from gatescope.surfaces.cli.phrases import MainHelp

_SECTIONS = {
    local(MainHelp.SCORE_GATES): gates.COMMANDS,
    local(MainHelp.RECEIPTS): receipts.COMMANDS,
    local(MainHelp.SESSIONS): logs.COMMANDS,
    local(MainHelp.VIEWER): viewing.COMMANDS,
    local(MainHelp.RULES): authoring.COMMANDS,
    local(MainHelp.HOSTS): hosts.COMMANDS,
    local(MainHelp.SYSTEM): system.COMMANDS,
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
    help=local(MainHelp.GATESCOPE),
)
@click.version_option(__version__, prog_name="gatescope")
@viewing.viewer_options
@logs.model_option
@click.option("--no-serve", is_flag=True, help=local(MainHelp.NO_SERVE))
@click.pass_context
def cli(context: click.Context, /, **options: Any) -> None:
    if context.invoked_subcommand is None:
        viewing.first_run(**options)
    elif any(context.get_parameter_source(name) is ParameterSource.COMMANDLINE for name in options):
        raise click.UsageError(local(MainHelp.OPTIONS_MISPLACED))


def main() -> NoReturn:
    """Run the command line. Any fault exits 2, with a sentence and no traceback."""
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
