"""Logs that three builds of DSH wrote, replayed to the guard one event at a time."""

from collections import defaultdict

import pytest

from gatescope.sessions.guard.dsh.stream import Stream
from gatescope.sessions.logs.lines import lines_in, record_in


@pytest.mark.parametrize("build", ["0.1.0-rc.8", "0.1.5-rc.1", "0.2.1-rc.2"])
def test_live_verdicts_equal_those_of_an_ingest(shared, gatescope, build):
    folder = shared / "data/logs/dsh" / build / "sessions"
    assert gatescope("ingest", folder).code == 0
    mains, events = [], defaultdict(list)
    for header, *records in (map(record_in, lines_in(path)) for path in folder.glob("*/*/session*.zstd")):
        is_subagent = header.get("origin") == "subagent"
        mains += [] if is_subagent else [header]
        events[header["parentSession" if is_subagent else "id"]] += [
            (header, r) for r in records if "seq" in r
        ]

    seen = set()
    for main in mains:
        stream = Stream(main["id"], main["cwd"], None)
        for header, record in sorted(events[main["id"]], key=lambda event: event[1]["time"]):
            stream.take(header, [record])
            stream.guard()
        live = {(f.rule, f.turn, f.verdict, f.reason.en) for f in stream.guard().findings()}
        report = gatescope("report", main["id"], "--json").json
        assert live == {(v["rule"], v["turn"], v["verdict"], v["reason"]) for v in report["verdicts"]}, main[
            "id"
        ]
        seen |= {(rule, verdict) for rule, _, verdict, _ in live}
    assert {("R7", "PASS"), ("R7", "FAIL")} <= seen
