"""A plugin that hangs is stopped and named, and gives REVIEW. Whoever waits for the store says so."""

import os
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from gatescope.plugin_host.component import KINDS
from gatescope.plugin_host.registry import installed
from gatescope.sessions.store import database
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from scores.samples import gate, reader_plugin, records, write
from support.processes import until

STOPPED = "did not answer within 0.5 seconds"
HANGS = {
    "sleep": "time.sleep(600)",
    "loop": "any(False for _ in iter(int, 1))",
    "endless findings": "yield from (time.sleep(0.01) or passed(Say.OK()) for _ in iter(int, 1))",
}


def archetype(on_change="pass", validator="pass", top="", hook="pass"):
    return f"""
        import re, time
        from pydantic import model_validator
        from gatescope.api import *
        {top}

        class Say(Phrases):
            OK = "Fine."

        class Acme(Archetype):
            name = "acme"

            class Params(Model):
                @model_validator(mode="after")
                def _check(self):
                    {validator}
                    return self

            def on_change(self, change):
                {on_change}

        @hookimpl
        def gatescope_archetypes():
            {hook}
            return [Acme()]
    """


@pytest.fixture
def install(install_plugin, monkeypatch, tmp_path):
    """The deadline is shortened once the plugin has loaded, so that a slow machine stops only what hangs."""

    def install(source):
        install_plugin(source)
        for kind in KINDS:
            installed().identities(kind)
        monkeypatch.setenv("GATESCOPE_PLUGIN_SECONDS", "0.5")

    monkeypatch.chdir(tmp_path)
    return install


@pytest.fixture(params=["as a command", "in a server's thread"])
def ask(request):
    def ask(tool, **arguments):
        return TOOLS[tool](arguments, Caller(is_person=True)).text("en")

    with ThreadPoolExecutor(1) as server:
        yield ask if request.param == "as a command" else lambda *a, **k: server.submit(ask, *a, **k).result()


@pytest.fixture
def audit(install, set_rules, log):
    def audit(ask, source):
        install(source)
        set_rules({"id": "X", "archetype": "acme", "severity": "fail"})
        return ask("session_audit", session_id=log.id)

    return audit


@pytest.mark.parametrize("hang", HANGS)
def test_an_archetype(ask, audit, capsys, hang):
    answer = audit(ask, archetype(HANGS[hang]))
    assert answer.startswith("REVIEW") and f"'acme' {STOPPED}" in answer
    assert (
        capsys.readouterr().err.count(STOPPED) == 1
    )  # it is waited for once, though the session is folded twice
    assert "Its archetype 'acme' did not answer in time" in ask("doctor")


def test_a_validator(ask, audit):
    answer = audit(ask, archetype(validator="time.sleep(600)"))
    assert answer.startswith("REVIEW") and f"'acme' {STOPPED}" in answer


@pytest.mark.parametrize("place", ["top", "hook"])
def test_a_plugin_that_hangs_as_it_loads(ask, install_plugin, set_rules, log, monkeypatch, place):
    monkeypatch.setenv("GATESCOPE_PLUGIN_SECONDS", "0.5")
    package = f"stuck_{uuid.uuid4().hex}"  # an import that was given up on keeps its name locked
    install_plugin(archetype(**{place: "time.sleep(600)"}), package)
    set_rules({"id": "X", "archetype": "acme", "severity": "fail"})
    assert ask("session_audit", session_id=log.id).startswith("REVIEW")
    assert f"'{package}' {STOPPED}" in ask("doctor")


@pytest.mark.parametrize("ask", ["as a command"], indirect=True)
@pytest.mark.skipif(os.name == "nt", reason="Windows has no alarm")
def test_a_runaway_regular_expression(ask, audit):
    assert STOPPED in audit(ask, archetype("re.match('(a+)+$', 'a' * 99 + 'b')"))


def test_a_score_reader(ask, install):
    install(reader_plugin(read="time.sleep(600)"))
    answer = ask("gate_check", archive_path=write("s.acme", "?"), policy_path=write("p.json", gate()))
    assert answer.startswith("REVIEW") and f"'acme' {STOPPED}" in answer


def test_an_engine(ask, install):
    install("""
        import time
        from gatescope.api import *

        class Policy(Model):
            schema_version: str

        class Acme(ScoreEngine):
            name, schema_version, policy_type = "acme", "AcmeV1", Policy
            judge = lambda *_: time.sleep(600)

        gatescope_engines = hookimpl(lambda: [Acme()])
    """)
    files = write("s.json", records(1)), write("p.json", {"schema_version": "AcmeV1"})
    answer = ask("gate_check", archive_path=files[0], policy_path=files[1])
    assert answer.startswith("REVIEW") and f"'acme' {STOPPED}" in answer


def test_a_log_parser_leaves_no_pass_on_what_it_read_before(ask, install, tmp_path):
    install(f"""
        import pathlib, time
        from gatescope.api import *

        class Parser(LogParser):
            def feed(self, line, out):
                time.sleep(600 * (b"hang" in line))
                self.thread.id, self.thread.cwd = "acme-1", "/srv/shop"
                out.emit(Prompt(text="Fix it."))
                out.emit(Change(path="/srv/shop/a.py", tool="edit", operation="edit", outcome=Outcome.PASSED))
                out.emit(Command(text="pytest", tool="sh", cwd="/srv/shop", exit_code=0, outcome=Outcome.PASSED))

        class Acme(LogReader):
            name = "acme"
            folders = lambda self: [pathlib.Path({str(tmp_path)!r})]
            recognise = lambda self, record: Match.OWN if "acme" in record else Match.NO
            parser = lambda self, path: Parser()

        gatescope_readers = hookimpl(lambda: [Acme()])
    """)
    write("acme.jsonl", '{"acme": 1}\n')
    assert ask("session_audit", session_id="acme-1").startswith("PASS")
    write("acme.jsonl", '{"acme": 1}\n{"acme": "hang"}\n')
    assert ask("session_audit", session_id="acme-1").startswith("REVIEW")
    assert "Its reader 'acme' did not answer in time" in ask("doctor")


@pytest.mark.parametrize("ask", ["in a server's thread"], indirect=True)
def test_a_loop_is_really_ended(ask, audit):
    before = set(threading.enumerate())
    audit(ask, archetype(HANGS["loop"]))
    until(lambda: len(set(threading.enumerate()) - before) <= 2)  # the server's own, and its idle helper


def test_whoever_waits_for_the_store_says_so_and_gives_up_in_the_end(gatescope, monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_IN_SILENCE", 0)
    monkeypatch.setattr(database, "MOST_SECONDS_WAITED", 0.5)
    with database.sole_writer():
        waiting = gatescope("sessions", "--json")
    assert f"Waiting for another Gatescope (process {os.getpid()})" in waiting.stderr
    assert (waiting.code, waiting.json["reason_codes"]) == (2, ["STORE_BUSY"])
