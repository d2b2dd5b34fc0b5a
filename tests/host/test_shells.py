"""What the reader makes of the logs that DSH's terminals, and a hook that withholds output, really leave."""

import json
import sys

from gatescope.api import Command
from support.script import TEST, bash, call, forbid
from support.witness import Facts

WITHHOLDING = """
export const apply = (host) => void host.on('tools/post-execute', (call, _result, next) =>
  call.name === 'bash' ? { kind: 'block', feedback: [{ type: 'text', text: 'Error: withheld' }] } : next())
"""
UNITTEST = TEST.arguments["command"]


def test_commands_in_a_terminal_and_behind_a_hook_are_read_as_they_ran(dsh, project, sandbox, monkeypatch):
    (hook := dsh.home / "withholding.mjs").write_text(WITHHOLDING)
    rows = [hook, *(f"@deepseek-ai/dsh-{name}" for name in ("terminal", "terminal-bash", "tool-terminal"))]
    dsh.rows = [{"insert": [{"id": f"extra-{at}", "name": str(row)} for at, row in enumerate(rows)]}]
    (project / "docs").mkdir()
    rule = {"id": "R4", "params": {"boundary_prefixes": [str(project / "docs/private")]}}
    forbid(project).write_text(json.dumps({"schema_version": 1, "rules": [rule]}))
    dsh.config = {"guard": "enforce"}

    def send(text, **options):
        return call("terminal_send", sessionId="pty-1", text=text, **options)

    turn = dsh.chat(
        call("terminal_open", type="shell", cwd="docs"),
        send("cat private/key"),
        send("echo 'a = 1' > conf.py; cd .."),
        send(UNITTEST, run_in_background=True),
        lambda seen: call("job_output", job_id=seen.results[-1].find(r"job (\S+)"), wait=True),
        bash(UNITTEST),
        bash("sed -i 's/a - b/a + b/' calc.py"),
        send(f"until [ -e go ]; do sleep 0.1; done; {UNITTEST}; touch done"),
        bash("touch go; until [ -e done ]; do sleep 0.1; done"),  # DSH has given up waiting by now
        call("terminal_read", sessionId="pty-1"),
        "Done.",
    )

    assert "did not run" in turn.results[1].text
    dsh.run(sys.executable, "-m", "gatescope", "ingest")
    monkeypatch.setenv("GATESCOPE_STATE_DIR", str(dsh.state))
    facts = Facts(turn.session_id)
    assert facts.files_changed >= {"docs/conf.py", "calc.py"}
    assert facts.checks == ["failed", "failed", "passed"]
    assert [each.exit_code for each in facts.events if type(each) is Command and each.tool == "bash"] == [
        1,
        0,
        0,
    ]
