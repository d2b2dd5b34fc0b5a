"""A chat asks about its own session, whose log is still being written."""

from support.script import AUDIT, FIX, TEST, call, edit


def test_an_audit_sees_the_call_just_before_it_wherever_dsh_keeps_its_logs(dsh, project, sandbox):
    dsh.rows = [{"id": "session-persistence-jsonl", "config": {"root": str(dsh.home / "elsewhere")}}]

    def status(seen):
        return call("gatescope_gate_status", run_id=seen.results[4].run_id)

    turn = dsh.chat(
        [*FIX, AUDIT],
        [TEST, AUDIT],
        status,
        lambda seen: [edit("calc.py", "a + b", "b + a"), status(seen)],
        call("gatescope_session_report"),
        "I stopped here.",
    )

    _, _, untested, _, tested, fresh, _, stale, report = turn.results
    assert [r.verdict for r in (untested, tested, fresh, stale)] == ["FAIL", "PASS", "PASS", "REVIEW"]
    assert "calc.py" in untested.text
    assert turn.session_id in report.text
    assert list((dsh.home / "elsewhere").rglob("session*.zstd"))
