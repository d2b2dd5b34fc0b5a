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
from gatescope.surfaces.cli.common import call, json_option, reveal_option, show, tr

F = TypeVar("F", bound=Callable[..., None])

model_option = click.option(
    "--model",
    "model_file",
    metavar="FILE",
    help=tr("Judge by this workspace model.", "使用此工作区模型判定。"),
)
offset_option = click.option("--offset", type=int, help=tr("Skip this many.", "跳过的数量。"))


def filter_options(command: F) -> F:
    for name, metavar, text in reversed(
        [
            ("--source", "AGENT", tr("Only this agent, such as codex.", "仅限此代理，例如 codex。")),
            ("--project", "TEXT", tr("Only folders that contain this.", "仅限路径中含此文本的项目。")),
            ("--since", "YYYY-MM-DD", tr("From this day.", "起始日期。")),
            ("--until", "YYYY-MM-DD", tr("Up to and with this day.", "截止日期（含）。")),
        ]
    ):
        command = click.option(name, metavar=metavar, help=text)(command)
    return command


@click.command(help=tr("Read agents' logs into the store, and judge them.", "将代理日志读入会话库并判定。"))
@click.argument("paths", nargs=-1)
@model_option
@click.option("--force", is_flag=True, help=tr("Read and judge everything again.", "全部重新读取并判定。"))
@json_option
def ingest(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.ingest import ingest

    show(call(ingest, **arguments), as_json)


@click.command(help=tr("List sessions, newest first.", "列出会话，最新的在前。"))
@filter_options
@click.option("--limit", type=int, help=tr("How many. Default 20; 0 is all.", "数量，默认 20；0 表示全部。"))
@offset_option
@reveal_option
@json_option
def sessions(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.sessions import list_sessions

    show(call(list_sessions, **arguments), as_json)


@click.command(help=tr("Show a session's counts, spend and verdicts.", "显示会话的统计、花费和判定。"))
@click.argument("session_id", metavar="SESSION")
@model_option
@click.option(
    "--html",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help=tr("Write one HTML file to share, with secrets masked.", "写出可分享的单个 HTML 文件，并遮盖机密。"),
)
@reveal_option
@json_option
def report(html: str | None, as_json: bool, **arguments: Any) -> None:
    if html is not None:
        from gatescope.surfaces.viewer.standalone import html_report

        show(call(html_report, out=html or None, **arguments), as_json)
    from gatescope.tools.logs.report import session_report

    show(call(session_report, limit=0, **arguments), as_json)


@click.command(
    help=tr(
        "Say whether a session's work, or some commits, may be called done.",
        "判断会话的工作或一组提交能否算作完成。",
    )
)
@click.argument("session_id", metavar="[SESSION]", required=False)
@click.option(
    "--commits",
    metavar="RANGE",
    help=tr("Judge these commits, such as main..HEAD.", "判定这些提交，例如 main..HEAD。"),
)
@click.option(
    "--repo",
    metavar="DIR",
    help=tr("Their repository. Default: this one.", "提交所在的仓库，默认为当前仓库。"),
)
@click.option(
    "--allow-unrecorded",
    is_flag=True,
    help=tr(
        "List code that no recorded session wrote, and let it pass.", "列出没有会话记录的代码，并允许其通过。"
    ),
)
@model_option
@click.option(
    "--engine",
    "session_engine",
    metavar="NAME",
    help=tr("Let this session engine decide.", "由此会话引擎判定。"),
)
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


@click.command(help=tr("Let a finding stand without blocking.", "接受一项发现，使其不再阻止通过。"))
@click.argument("session_id", metavar="SESSION")
@click.option("--rule", required=True, metavar="ID", help=tr("The finding's rule.", "该发现的规则。"))
@click.option("--turn", required=True, type=int, help=tr("The finding's turn.", "该发现的轮次。"))
@click.option("--reason", metavar="TEXT", help=tr("Why it may stand.", "接受的理由。"))
@click.option("--undo", is_flag=True, help=tr("Take the acceptance back.", "撤销接受。"))
@click.option(
    "--by", metavar="NAME", help=tr("Who decided. Default: your user name.", "决定人，默认为你的用户名。")
)
@click.option(
    "--at",
    metavar="TIME",
    help=tr("When, as 2026-07-01T12:00Z. Default: now.", "决定时间，如 2026-07-01T12:00Z，默认为现在。"),
)
@json_option
def accept(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.accept import accept

    show(call(accept, via="terminal" if sys.stdin.isatty() else "script", **arguments), as_json)


@click.command(help=tr("Show how well each rule is kept.", "显示各规则的遵守情况。"))
@filter_options
@model_option
@click.option("--rule", metavar="ID", help=tr("Only this rule.", "仅限此规则。"))
@click.option(
    "--verdict", type=str.upper, metavar="FAIL|REVIEW", help=tr("Only such findings.", "仅列出此类发现。")
)
@click.option(
    "--show", "limit", type=int, help=tr("How many findings. Default 10.", "列出的发现数量，默认 10。")
)
@offset_option
@reveal_option
@json_option
def rules(as_json: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.rules import rule_health

    show(call(rule_health, **arguments), as_json)


@click.command(help=tr("Show tokens and cost.", "显示词元用量和费用。"))
@click.option(
    "--by",
    type=click.Choice(["day", "project", "model", "agent", "tool", "session", "subagent", "request"]),
    help=tr("What to group by. Default day.", "分组方式，默认按天。"),
)
@filter_options
@click.option("--csv", "as_csv", is_flag=True, help=tr("Print CSV.", "输出 CSV。"))
@json_option
def usage(as_json: bool, as_csv: bool, **arguments: Any) -> None:
    from gatescope.tools.logs.usage import Usage, usage

    result = call(usage, **arguments)
    if not (as_csv and isinstance(result, Usage)) or as_json:
        show(result, as_json)
    with suppress(BrokenPipeError):
        click.echo(result.as_csv(), nl=False)


@click.command(
    help=tr("Keep the store up to date, and print new findings.", "持续更新会话库，并输出新的发现。")
)
@click.argument("paths", nargs=-1)
@model_option
@click.option("--json", "as_json", is_flag=True, help=tr("Print JSON Lines.", "输出 JSON Lines。"))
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


@click.command(
    help=tr("Remove a session for good, with its receipts and reports.", "永久删除一个会话及其收据和报告。")
)
@click.argument("session_id", metavar="SESSION")
@click.option("--dry-run", is_flag=True, help=tr("Only say what would go.", "只列出将被删除的内容。"))
@click.option("--yes", "-y", is_flag=True, help=tr("Do not ask.", "不再询问。"))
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


@click.command(
    help=tr(
        "Free a task, or a whole session, from its earlier gates and models.",
        "解除某个任务或整个会话先前的门槛和模型。",
    )
)
@click.argument("session_id", metavar="SESSION")
@click.argument("task_id", metavar="[TASK]", required=False)
def release(session_id: str, task_id: str | None) -> None:
    from gatescope.base.phrases.tasks import Tasks
    from gatescope.tools.release import release

    if not sys.stdin.isatty():  # as in an agent's shell
        raise Problem(Tasks.RELEASE_NEEDS_PERSON())
    click.confirm(Tasks.RELEASE_QUESTION().text(default_language()), abort=True)
    show(call(release, session_id=session_id, task_id=task_id), as_json=False)


COMMANDS = [ingest, sessions, report, audit, accept, release, rules, usage, watch, forget]
