"""Commands that end in the viewer."""

import os
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import click

from gatescope.base.messages import default_language
from gatescope.base.phrases.viewing import FirstRun, Serving
from gatescope.surfaces.cli.common import call, json_option, local, meter, say, show
from gatescope.surfaces.cli.logs import model_option
from gatescope.surfaces.cli.phrases import ViewingHelp

F = TypeVar("F", bound=Callable[..., None])

_PORTS = click.IntRange(0, 65535)


def viewer_options(command: F) -> F:
    """Add the options of every command that starts the viewer."""
    for name, text in (
        ("--no-edit", local(ViewingHelp.NO_EDIT)),
        ("--watch", local(ViewingHelp.WATCH)),
        ("--no-browser", local(ViewingHelp.NO_BROWSER)),
    ):
        command = click.option(name, is_flag=True, help=text)(command)
    text = local(ViewingHelp.PORT)
    return click.option("--port", type=_PORTS, metavar="N", help=text)(command)


@click.command(help=local(ViewingHelp.SERVE))
@viewer_options
@model_option
def serve(model_file: str | None, **options: Any) -> None:
    _view(Path.cwd(), model_file, os.environ, **options)


@click.command(help=local(ViewingHelp.DEMO))
@click.option("--serve", "then_serve", is_flag=True, help=local(ViewingHelp.DEMO_SERVE))
@viewer_options
@json_option
def demo(then_serve: bool, as_json: bool, **options: Any) -> None:
    from gatescope.tools.demo import demo
    from gatescope.tools.demo_data.sandbox import inside

    built, users_own = call(demo), dict(os.environ)
    if built.exit_code or as_json or not then_serve:
        show(built, as_json)
    say(next(built.lines()))
    with inside(Path(built.folder)) as root:
        _view(root, None, users_own, is_demo=True, **options)


def first_run(model_file: str | None, no_serve: bool, **options: Any) -> None:
    """`gatescope` alone."""
    from gatescope.tools.first_run import FirstLook, first_look, plan

    for line in plan(Path.cwd(), Path(model_file).expanduser() if model_file else None):
        say(line)
    look = call(first_look, model_file, seed=not options["no_edit"])
    if no_serve or not isinstance(look, FirstLook):
        show(look, as_json=False)
    click.echo(look.text(default_language()))
    if look.ingested.sessions:
        _view(Path.cwd(), model_file, os.environ, **options)
    elif look.exit_code:
        sys.exit(look.exit_code)
    elif sys.stdin.isatty() and click.confirm(local(FirstRun.OFFER), default=True):
        click.get_current_context().invoke(demo, then_serve=True, **options)


def _view(
    root: Path,
    model_file: str | None,
    browsers_environment: Mapping[str, str],
    *,
    port: int | None,
    no_browser: bool,
    watch: bool,
    no_edit: bool,
    is_demo: bool = False,
) -> None:
    import subprocess

    from gatescope.surfaces.viewer.pages.common import Site
    from gatescope.surfaces.viewer.server import serve

    def announce(url: str) -> None:
        say(Serving.AT(url=url))
        say(Serving.KEEP_PRIVATE())
        if not no_browser:  # in a process of its own, since a text browser would block this one
            quiet = subprocess.DEVNULL
            opener = [sys.executable, "-I", "-m", "webbrowser", "-t", url]
            subprocess.Popen(opener, env=browsers_environment, stdin=quiet, stdout=quiet, stderr=quiet)

    if port is None:  # read only here, so that a bad value stops no other command
        port = _PORTS(os.environ.get("GATESCOPE_PORT") or 0, click.Option(["--port"]))
    model = Path(model_file).expanduser().absolute() if model_file else None
    site = Site(root, model, editable=not no_edit, watching=watch, is_demo=is_demo)
    with meter() as progress:
        site.bring_up_to_date(progress)
    serve(site, port, announce)


COMMANDS = [serve, demo]
