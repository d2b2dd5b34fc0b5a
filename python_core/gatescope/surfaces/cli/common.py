"""What all commands share: the language, `--json`, and printing a tool's result."""

import json
import re
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import click

from gatescope.base.messages import Message, Phrases, default_language
from gatescope.surfaces.cli.phrases import CommonHelp
from gatescope.surfaces.cli.progress import Meter

if TYPE_CHECKING:
    from gatescope.tools.tool import Tool, ToolResult

_COLOURS = {"PASS": "green", "READY": "green", "FAIL": "red", "NOT READY": "red", "REVIEW": "yellow"}


def local(phrase: Phrases) -> str:
    """A phrase without values, in the user's language."""
    return phrase().text(default_language())


json_option = click.option("--json", "as_json", is_flag=True, help=local(CommonHelp.JSON))


def _note_reveal(context: click.Context, option: click.Parameter, reveal: bool) -> None:
    context.meta["reveal"] = reveal


reveal_option = click.option(
    "--reveal",
    is_flag=True,
    expose_value=False,
    callback=_note_reveal,
    help=local(CommonHelp.REVEAL),
)
all_projects_option = click.option(
    "--all-projects",
    is_flag=True,
    help=local(CommonHelp.ALL_PROJECTS),
)


def revealing() -> bool:
    """Whether the person passed `--reveal`, so that secrets are not masked."""
    context = click.get_current_context(silent=True)
    return bool(context and context.meta.get("reveal"))


def meter() -> Meter:
    """A progress bar with the stages of an ingest named in the user's language."""
    return Meter(
        {
            "reading": local(CommonHelp.READING),
            "counting": local(CommonHelp.COUNTING),
            "judging": local(CommonHelp.JUDGING),
        }
    )


def say(message: Message) -> None:
    click.echo(message.text(default_language()))


def call(
    tool: "Tool[Any, Any]",
    model_file: str | None = None,
    session_engine: str | None = None,
    folder: str | None = None,
    **arguments: object,
) -> Any:
    """Run a tool with the options that were given. What a plugin prints stays off standard output."""
    from gatescope.tools.tool import Caller

    with redirect_stdout(sys.stderr), meter() as progress:
        model = None if model_file is None else Path(model_file).expanduser()
        cwd = Path(folder).expanduser().resolve() if folder else Path.cwd()
        caller = Caller(cwd, progress=progress, is_person=True, model=model, session_engine=session_engine)
        return tool({name: value for name, value in arguments.items() if value is not None}, caller)


def show(result: "ToolResult", as_json: bool) -> NoReturn:
    """Print a result as text or as JSON, and exit with its code."""
    language, reveal = default_language(), revealing()
    if as_json:
        text = json.dumps(result.value(language, reveal=reveal), indent=2)
    else:
        text = re.sub(f"(?m)^(?:{'|'.join(_COLOURS)})", _coloured, result.text(language, reveal=reveal))
    with suppress(BrokenPipeError):  # `| head` must not change the verdict's exit status
        click.echo(text)
    sys.exit(result.exit_code)


def _coloured(word: re.Match[str]) -> str:
    return click.style(word[0], fg=_COLOURS[word[0]], bold=True)
