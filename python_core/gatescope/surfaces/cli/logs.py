"""Commands about agents' logs."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click

from gatescope.base.messages import Problem, default_language
from gatescope.base.phrases.commits import Ranges
from gatescope.base.phrases.privacy import Deleting
from gatescope.surfaces.cli.common import call, json_option, local, reveal_option, show
from gatescope.surfaces.cli.phrases import LogsHelp

F = TypeVar("F", bound=Callable[..., None])

model_option = click.option("--model", "model_file", metavar="FILE", help=local(LogsHelp.MODEL))
offset_option = click.option("--offset", type=int, help=local(LogsHelp.OFFSET))


def filter_options(command: F) -> F:
    """Add `--source`, `--project`, `--since` and `--until`."""
    for name, metavar, text in reversed(
        [
            ("--source", "AGENT", local(LogsHelp.SOURCE)),
            ("--project", "TEXT", local(LogsHelp.PROJECT)),
            ("--since", "YYYY-MM-DD", local(LogsHelp.SINCE)),
            ("--until", "YYYY-MM-DD", local(LogsHelp.UNTIL)),
        ]
    ):
        command = click.option(name, metavar=metavar, help=text)(command)
    return command


@click.command(help=local(LogsHelp.INGEST))
@click.argument("paths", nargs=-1)
@model_option
@click.option("--force", is_flag=True, help=local(LogsHelp.INGEST_FORCE))
@json_option
def ingest(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.ingest import ingest

    show(call(ingest, **arguments), as_json)


@click.command(help=local(LogsHelp.SESSIONS))
@filter_options
@click.option("--search", metavar="TEXT", help=local(LogsHelp.SESSIONS_SEARCH))
@click.option("--sort", type=click.Choice(["time", "cost", "waste"]), help=local(LogsHelp.SESSIONS_SORT))
@click.option("--limit", type=int, help=local(LogsHelp.SESSIONS_LIMIT))
@offset_option
@reveal_option
@json_option
def sessions(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.sessions import list_sessions

    show(call(list_sessions, **arguments), as_json)


@click.command(help=local(LogsHelp.REPORT))
@click.argument("session_id", metavar="SESSION")
@model_option
@click.option("--html", is_flag=False, flag_value="", metavar="[FILE]", help=local(LogsHelp.REPORT_HTML))
@reveal_option
@json_option
def report(html: str | None, as_json: bool, **arguments: Any) -> None:
    if html is not None:
        from gatescope.surfaces.viewer.standalone import html_report

        show(call(html_report, out=html or None, **arguments), as_json)
    from gatescope.tools.logs.report import session_report

    show(call(session_report, limit=0, **arguments), as_json)


@click.command(help=local(LogsHelp.AUDIT))
@click.argument("session_id", metavar="[SESSION]", required=False)
@click.option("--commits", metavar="RANGE", help=local(LogsHelp.AUDIT_COMMITS))
@click.option("--repo", metavar="DIR", help=local(LogsHelp.AUDIT_REPO))
@click.option("--allow-unrecorded", is_flag=True, help=local(LogsHelp.AUDIT_ALLOW_UNRECORDED))
@model_option
@click.option("--engine", "session_engine", metavar="NAME", help=local(LogsHelp.AUDIT_ENGINE))
@reveal_option
@json_option
def audit(
    session_id: str | None,
    commits: str | None,
    repo: str | None,
    allow_unrecorded: bool,
    as_json: bool,
    **options: Any,
) -> None:
    if (session_id is None) == (commits is None):
        raise Problem(Ranges.SESSION_OR_COMMITS())
    if commits is not None:
        from gatescope.tools.logs.commits import commit_audit

        show(
            call(commit_audit, folder=repo, range=commits, allow_unrecorded=allow_unrecorded, **options),
            as_json,
        )
    if repo or allow_unrecorded:
        raise Problem(Ranges.NEEDS_COMMITS())
    from gatescope.tools.logs.audit import session_audit

    show(call(session_audit, session_id=session_id, **options), as_json)


@click.command(help=local(LogsHelp.ACCEPT))
@click.argument("session_id", metavar="SESSION")
@click.option("--rule", required=True, metavar="ID", help=local(LogsHelp.ACCEPT_RULE))
@click.option("--turn", required=True, type=int, help=local(LogsHelp.ACCEPT_TURN))
@click.option("--reason", metavar="TEXT", help=local(LogsHelp.ACCEPT_REASON))
@click.option("--undo", is_flag=True, help=local(LogsHelp.ACCEPT_UNDO))
@click.option("--by", metavar="NAME", help=local(LogsHelp.ACCEPT_BY))
@click.option("--at", metavar="TIME", help=local(LogsHelp.ACCEPT_AT))
@json_option
def accept(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.accept import accept

    show(call(accept, via="terminal" if sys.stdin.isatty() else "script", **arguments), as_json)


@click.command(help=local(LogsHelp.RULES))
@filter_options
@model_option
@click.option("--rule", metavar="ID", help=local(LogsHelp.RULES_RULE))
@click.option("--verdict", type=str.upper, metavar="FAIL|REVIEW", help=local(LogsHelp.RULES_VERDICT))
@click.option("--show", "limit", type=int, help=local(LogsHelp.RULES_SHOW))
@offset_option
@reveal_option
@json_option
def rules(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.rules import rule_health

    show(call(rule_health, **arguments), as_json)


@click.command(help=local(LogsHelp.USAGE))
@click.option(
    "--by",
    type=click.Choice(["day", "project", "model", "agent", "tool", "session", "subagent", "request"]),
    help=local(LogsHelp.USAGE_BY),
)
@filter_options
@click.option("--csv", "as_csv", is_flag=True, help=local(LogsHelp.USAGE_CSV))
@json_option
def usage(as_json: bool, as_csv: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.usage import Usage, usage

    result = call(usage, **arguments)
    if not (as_csv and isinstance(result, Usage)) or as_json:
        show(result, as_json)
    with suppress(BrokenPipeError):
        click.echo(result.as_csv(), nl=False)


@click.command(help=local(LogsHelp.WATCH))
@click.argument("paths", nargs=-1)
@model_option
@click.option("--json", "as_json", is_flag=True, help=local(LogsHelp.WATCH_JSON))
def watch(paths: tuple[str, ...], model_file: str | None, as_json: bool) -> None:
    from gatescope.base.phrases.reports import Ingest
    from gatescope.sessions.logs.discovery import default_folders
    from gatescope.tools.logs.watch import news

    folders, language = [Path(path) for path in paths], default_language()
    watching = Ingest.WATCHING(folders=", ".join(map(str, folders or default_folders())))
    with suppress(KeyboardInterrupt):
        for count, update in enumerate(news(folders, Path(model_file) if model_file else None)):
            if not count:
                click.echo(watching.text(language), err=True)
            elif update.findings:
                click.echo(json.dumps(update.value(language)) if as_json else update.text(language))
                sys.stdout.flush()


@click.command(help=local(LogsHelp.FORGET))
@click.argument("session_id", metavar="SESSION")
@click.option("--dry-run", is_flag=True, help=local(LogsHelp.FORGET_DRY_RUN))
@click.option("--yes", "-y", is_flag=True, help=local(LogsHelp.FORGET_YES))
@json_option
def forget(session_id: str, dry_run: bool, yes: bool, as_json: bool) -> None:
    from gatescope.tools.logs.forget import forget

    plan, language = call(forget, session_id=session_id, dry_run=True), default_language()
    if dry_run or plan.exit_code:
        show(plan, as_json)
    click.echo(plan.text(language), err=True)
    if sys.stdin.isatty() and not yes:
        click.confirm(Deleting.CONFIRM().text(language), abort=True, err=True)
    show(call(forget, session_id=plan.forgotten), as_json)


@click.command(help=local(LogsHelp.RELEASE))
@click.argument("session_id", metavar="SESSION")
@click.argument("task_id", metavar="[TASK]", required=False)
def release(session_id: str, task_id: str | None) -> None:
    from gatescope.base.phrases.tasks import Tasks
    from gatescope.tools.release import release

    if not sys.stdin.isatty():  # as in an agent's shell
        raise Problem(Tasks.RELEASE_NEEDS_PERSON())
    click.confirm(local(Tasks.RELEASE_QUESTION), abort=True)
    show(call(release, session_id=session_id, task_id=task_id), as_json=False)


COMMANDS = [ingest, sessions, report, audit, accept, release, rules, usage, watch, forget]
