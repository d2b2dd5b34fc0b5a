"""Which session engine decides an audit."""

import json

import pytest

from gatescope.sessions.workspace.pins import pin
from gatescope.tools.logs.audit import session_audit
from gatescope.tools.tool import Caller
from support.logs import Claude

PLUGIN = """
    from gatescope.api import Judgement, Message, SessionEngine, hookimpl

    class Lenient(SessionEngine):
        name = "lenient"

        def judge(self, standing, damage):
            return Judgement(verdict="PASS", reasons=[Message("WHATEVER", "Whatever.", "随便。")])

    class Broken(SessionEngine):
        name = "broken"

        def judge(self, standing, damage):
            raise KeyError

    @hookimpl
    def gatescope_engines():
        return [Lenient(), Broken()]
"""


@pytest.fixture
def log(install_plugin, tmp_path, home):
    """A session that claims work which it never tested."""
    install_plugin(PLUGIN)
    (tmp_path / ".gatescope").mkdir()
    log = Claude(tmp_path).user().edit().say("Done. All tests pass.")
    log.save(home / ".claude/projects/shop")
    return log


def select(tmp_path, engine):
    (tmp_path / ".gatescope/workspace-model.json").write_text(
        json.dumps({"schema_version": 1, "engine": engine})
    )


def test_an_installed_engine_has_no_say_until_it_is_selected(gatescope, log, tmp_path):
    assert gatescope("audit", log.id).code == 1
    assert gatescope("audit", log.id, "--engine", "lenient", "--json").json["reason_codes"] == ["WHATEVER"]
    select(tmp_path, "lenient")
    assert gatescope("audit", log.id).code == 0
    assert gatescope("audit", log.id, "--engine", "session").code == 1


@pytest.mark.parametrize(("engine", "words"), [("lenent", "session, lenient"), ("broken", "KeyError")])
def test_an_engine_that_cannot_answer_is_review(gatescope, log, tmp_path, engine, words):
    select(tmp_path, engine)
    done = gatescope("audit", log.id)
    assert (done.code, words in done.text) == (2, True)


@pytest.mark.parametrize("engine", ["lenient", "broken"])
def test_a_live_session_cannot_swap_its_engine(log, tmp_path, engine):
    pin(log.id, log.cwd)
    select(tmp_path, engine)
    caller = Caller(cwd=tmp_path, session_id=log.id)
    assert session_audit({}, caller).verdict == "FAIL"
    assert session_audit({"engine": engine}, caller).refused


def test_no_engine_passes_a_damaged_log(gatescope, log, home):
    path = log.save(home / ".claude/projects/shop")
    path.write_bytes(path.read_bytes() + b"{oops\n")
    assert gatescope("audit", log.id, "--engine", "lenient", "--json").json["reason_codes"] == [
        "PASS_ON_DAMAGE"
    ]
