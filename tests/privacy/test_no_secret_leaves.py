"""Secrets of many shapes are planted wherever text comes in, and looked for wherever it goes out."""

import html
import json
import re
import shlex
from pathlib import Path

import pytest

from gatescope.base.redaction import MASK
from gatescope.receipts import store
from gatescope.receipts.integrity import payload_of, with_checksum
from gatescope.surfaces.hook.protocol import HookOptions, answer
from gatescope.surfaces.viewer.views import VIEWS
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.logs import Claude
from support.secrets import PLANTED, leaked
from surfaces.viewer.serving import serving

TEXTS = [text for text, _ in PLANTED]
FIRST, FIRST_SECRET = PLANTED[0]


@pytest.fixture
def shop(furnish):
    return furnish("shop", TEXTS)


def test_no_tool_and_no_export(shop, told):
    masking = set()
    for tool, arguments in shop.calls():
        text = told(tool, arguments, Caller(shop.root, shop.sessions[0]))
        assert not leaked(text), (tool.name, arguments)
        masking |= {tool.name} if MASK in text else set()
    assert masking >= {"session_report", "session_audit", "list_sessions", "gate_check", "gate_export"}


def test_no_receipt_no_command_and_no_report(shop, gatescope, state):
    (session,), (_, audit) = shop.sessions, shop.runs
    findings = store.snapshot_path(store.load(audit).snapshots["findings"])
    report = Path(gatescope("report", session, "--html", "--json").json["path"])
    for path in (*state.glob("runs/*/*"), findings, report):
        text = html.unescape(path.read_text("utf-8"))
        assert MASK in text and not leaked(text), path
    for command in (["sessions"], ["report", session], ["rules", "--show", 999], ["setup"], ["list"]):
        assert not leaked(gatescope(*command).text + gatescope(*command, "--json").text), command
    assert "--- FAIL: TestToken" in report.read_text("utf-8")
    assert FIRST_SECRET in gatescope("report", session, "--reveal").text


def test_no_page_of_the_viewer_unless_the_person_asks(shop, home):
    subjects = {"rules": ["no-deploy", "R7"], "receipts": shop.runs}
    paths = [
        re.sub(r"\{.*\}", subject, view.path)
        for view in VIEWS
        for subject in (subjects.get(view.path.split("/")[0], shop.sessions) if "{" in view.path else [""])
    ]
    paths += [f"sessions/{shop.sessions[0]}?turn=latest", "setup/rule?rule=no-deploy"]
    with serving(home, "serve", "--no-browser", cwd=shop.root) as viewer:
        for path in (*paths, *(f"api/{path or 'overview'}" for path in paths)):
            page = viewer.ask(path)
            assert page.status < 500 and not leaked(html.unescape(page.text)), path
        for path in ("setup", f"sessions/{shop.sessions[0]}"):
            assert MASK in viewer.ask(path).text and FIRST_SECRET in viewer.ask(f"{path}?reveal=1").text


def test_no_message_of_the_guard(furnish, tmp_path):
    log = Claude(furnish("shop", [FIRST]).root).user()
    common = {"session_id": log.id, "cwd": log.cwd, "transcript_path": str(log.save(tmp_path, live=True))}
    for command in [
        *(f"deploy {shlex.quote(text)}" for text in TEXTS),
        f"deploy --password 'my {FIRST_SECRET}'",
    ]:
        call = {
            "hook_event_name": "PreToolUse",
            "tool_name": "Bash",
            "tool_input": {"command": command},
        }
        reply = answer(json.dumps(common | call).encode(), HookOptions()).decode()
        assert "deny" in reply and not leaked(reply), reply
    log.edit().run(FIRST, 1, "1 failed").say().save(tmp_path, live=True)
    stop = {"hook_event_name": "Stop", "stop_hook_active": False, "last_assistant_message": "Done."}
    reply = answer(json.dumps(common | stop).encode(), HookOptions()).decode()
    assert "block" in reply and not leaked(reply)


def test_a_receipt_from_before_masking_is_masked_when_shown_or_exported(furnish, gatescope):
    run = furnish("shop", [FIRST]).runs[1]
    path = store.receipt_path(run)
    path.write_bytes(
        with_checksum(json.loads(json.dumps(payload_of(path.read_bytes(), run)).replace(MASK, FIRST_SECRET)))
    )
    assert leaked(path.read_text()) and not leaked(gatescope("status", run, "--json").text)
    exported = Path(gatescope("export", run, "--format", "json", "--json").json["path"]).read_bytes()
    assert payload_of(exported, run) and not leaked(exported.decode())


def test_masked_text_is_never_saved_over_the_real_one(furnish, monkeypatch):
    monkeypatch.setenv("GATESCOPE_MCP_WRITE", "1")
    caller = Caller(furnish("shop", [FIRST]).root)
    (shown,) = TOOLS["get_workspace_model"]({}, caller).value("en")["model"]["rules"]
    assert TOOLS["set_rule"](shown, caller).value("en")["reason_codes"] == ["MASK_NOT_SAVED"]


def test_piped_csv_carries_no_escape_and_no_secret(gatescope, home):
    Claude(f"/srv/\x1b]0;title\x07\x9b2J/{FIRST}").user().say().save(home / ".claude/projects/odd")
    text = gatescope("usage", "--by", "project", "--csv").text
    assert "title" in text and text.replace("\n", "").isprintable() and not leaked(text)
