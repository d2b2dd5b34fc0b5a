"""Each contract check passes the built-ins, and catches the breach that it is there for."""

import json
from decimal import Decimal
from itertools import count
from types import ModuleType

import pytest
from msgspec import Struct
from pydantic import create_model

import gatescope_builtin
from gatescope import api, testing
from gatescope.plugin_host.registry import installed
from gatescope.testing import Session, score_table
from scores.samples import rule
from support.logs import Claude, Codex

REASON = api.Message("BECAUSE", "Because.", "因为。")
NEEDED = {
    "change-requires-change": {"paths": ["*.py"], "requires": ["CHANGELOG.md"]},
    "command-after-command": {"command": "pytest", "then": "git push"},
    "forbidden-content": {"patterns": ["."], "secrets": True},
    "message-pattern": {"where": "reply", "require": "Done"},
    "context-budget": {"max_context_tokens": 100},
    "forbidden-command": {"commands": ["rm"]},
    "command-after-edit": {"paths": ["src/"], "commands": ["npm test"]},
    "command-before-command": {"command": ["rm"], "requires": ["pytest"]},
}


def built_in(contract, name):
    return next(each for each in installed().all(contract) if each.name == name)


def variant(base, **members):
    return type("Variant", (base,), {"name": "variant", "__doc__": "A rule."} | members)()


@pytest.mark.parametrize("archetype", installed().all(api.Archetype), ids=lambda each: each.name)
def test_the_built_in_archetypes_keep_the_contract(archetype, home):
    work = Session().read("a.py").read("a.py").edit("a.py").run("pytest", 1).run("pytest", 1).reply()
    testing.check_archetype(archetype, work, **NEEDED.get(archetype.name, {}))
    assert not list(home.iterdir())


def test_a_session_is_judged_as_a_log_is():
    verify = built_in(api.Archetype, "marker-requires-evidence")
    session = Session().edit("a.py").reply().prompt().edit("a.py").run("pytest").reply()
    assert [(f.turn, f.verdict) for f in session.findings(verify)] == [(1, "FAIL"), (2, "PASS")]
    assert (session.audit(verify), session.edit("b.py").audit(verify)) == ("PASS", "FAIL")


def count_on_self(self, change):
    self.changes = getattr(self, "changes", 0) + 1
    if self.changes > 1:
        yield api.failed(REASON, change)


class Asked(api.Archetype):
    class State(Struct):
        asked: bool = False

    def on_change(self, change):
        if self.state.asked:
            yield api.failed(REASON, change)


@pytest.mark.parametrize(
    ("breach", "members"),
    [
        ("docstring", {"__doc__": None}),
        ("empty session", {"on_session_end": lambda self, end: [api.passed(REASON)]}),
        ("cites no event", {"on_read": lambda self, read: [api.failed(REASON)]}),
        ("outside `self.state`", {"on_change": count_on_self}),
        ("`before` changes", {"before": lambda self, call: setattr(self.state, "asked", True)}),
        ("changes an event", {"on_read": lambda self, read: setattr(read, "path", "")}),
    ],
)
def test_an_archetypes_breach_is_caught(breach, members):
    with pytest.raises(AssertionError, match=breach):
        testing.check_archetype(variant(Asked, **members))


def test_an_archetypes_own_error_comes_through():
    with pytest.raises(TypeError, match="NoneType"):
        testing.check_archetype(variant(api.Archetype, on_read=lambda self, read: [][: read.first + 1]))


def plugin(*archetypes, **members):
    module = ModuleType("acme")
    vars(module).update(gatescope_archetypes=api.hookimpl(lambda: archetypes), **members)
    return module


@pytest.mark.parametrize(
    ("breach", "module"),
    [
        ("Declare GATESCOPE_API = 1", plugin()),
        ("offers 1", plugin(GATESCOPE_API=2)),
        ("return nothing", plugin(GATESCOPE_API=1)),
        ("already belongs", plugin(variant(api.Archetype, name="retry-loop"), GATESCOPE_API=1)),
    ],
)
def test_a_plugins_breach_is_caught(breach, module):
    with pytest.raises(AssertionError, match=breach):
        testing.check_plugin(module)


def test_the_built_ins_declare_the_api():
    assert gatescope_builtin.GATESCOPE_API == api.API_VERSION


class Lines(api.ScoreReader):
    def recognise(self, file):
        return api.Match.OWN if file.opening.startswith("scores") else api.Match.NO

    def read(self, file):
        with file.text() as text:
            return score_table(score=[api.parse_score(line) for line in text.readlines()[1:]])


def table_of(score):
    table = api.ScoreTable()
    table.add({"score": score})
    return table


@pytest.mark.parametrize(
    ("breach", "members"),
    [
        ("does not recognise", {"recognise": lambda self, file: api.Match.NO}),
        ("claims other.json", {"recognise": lambda self, file: api.Match.OWN}),
        ("no rows", {"read": lambda self, file: api.ScoreTable()}),
        ("no finite Decimal", {"read": lambda self, file: table_of(0.5)}),
        ("BOM or CRLF", {"read": lambda self, file: table_of(Decimal(file.size))}),
    ],
)
def test_a_score_readers_breach_is_caught(tmp_path, breach, members):
    (file := tmp_path / "run.scores").write_text("scores\n1\n0.5\n")
    testing.check_score_reader(variant(Lines), file)
    with pytest.raises(AssertionError, match=breach):
        testing.check_score_reader(variant(Lines, **members), file)


def test_a_score_reader_must_outrank_the_built_ins(checkout):
    ragas = built_in(api.ScoreReader, "ragas-records-v1")
    testing.check_score_reader(ragas, checkout / "examples" / "ragas" / "scores.json")
    with pytest.raises(AssertionError, match="have to choose: ragas-records-v1"):
        testing.check_score_reader(variant(type(ragas)), checkout / "examples" / "ragas" / "scores.json")


@pytest.mark.parametrize(("name", "agent"), [("claude-code", Claude), ("codex", Codex)])
def test_the_built_in_log_readers_keep_the_contract(tmp_path, name, agent):
    reader, file = built_in(api.LogReader, name), agent().user().edit().run("pytest", 1).say().save(tmp_path)
    testing.check_log_reader(reader, file)
    session = Session("/srv/shop").add(*testing.read_events(reader, file))
    assert session.verdicts(built_in(api.Archetype, "marker-requires-evidence")) == ["FAIL"]


def log_reader(emit, thread="t"):
    class Parser(api.LogParser):
        def feed(self, line, out):
            self.thread.id = thread
            emit(out, json.loads(line)["said"])

    return variant(
        api.LogReader,
        folders=lambda self: [],
        recognise=lambda self, record: api.Match.OWN if "said" in record else api.Match.NO,
        parser=lambda self, path: Parser(),
    )


def prompt(out, text):
    out.emit(api.Prompt(id=text, text=text))


@pytest.mark.parametrize(
    ("breach", "reader"),
    [
        ("thread.id", log_reader(prompt, thread="")),
        ("no events", log_reader(lambda out, text: None)),
        ("has no id", log_reader(lambda out, text: out.emit(api.Prompt(text=text)))),
        ("id of no call", log_reader(lambda out, text: out.emit(api.Result(id="7", outcome="passed")))),
        ("faults", log_reader(lambda out, text: (prompt(out, text), out.unknown(text)))),
        ("outside its fields", log_reader(lambda out, text, ids=count(): prompt(out, str(next(ids))))),  # noqa: B008
    ],
)
def test_a_log_readers_breach_is_caught(tmp_path, breach, reader):
    (file := tmp_path / "log.jsonl").write_text('{"said": "a"}\n{"said": "b"}\n')
    testing.check_log_reader(log_reader(prompt), file)
    with pytest.raises(AssertionError, match=breach):
        testing.check_log_reader(reader, file)


def test_the_built_in_engines_keep_the_contract():
    for engine in installed().all(api.ScoreEngine):
        veriscope = {"aggregation": "mean", "population": "all_provided_rows"}
        keys = veriscope if engine.schema_version.startswith("GatePolicy") else {}
        testing.check_engine(engine, score_table(faithfulness=[1, 0.9]), rules=[rule()], **keys)


class Strict(api.Model):
    schema_version: str


def engine(passes, policy_type=Strict, reasons=(REASON,)):
    def judge(self, scores, policy):
        return api.Judgement(verdict="PASS" if passes(scores.column("x")) else "FAIL", reasons=reasons)

    return variant(api.ScoreEngine, schema_version="V", policy_type=policy_type, judge=judge)


@pytest.mark.parametrize(
    ("breach", "engine"),
    [
        ("scores that pass", engine(lambda column: False)),
        ("no reason", engine(lambda column: column == [1], reasons=[])),
        ("unknown key", engine(lambda column: column == [1], create_model("Lax"))),
        ("no rows", engine(lambda column: all(score == 1 for score in column))),
        ("other metrics", engine(lambda column: column and 0 not in column)),
        ("invalid scores", engine(lambda column: column and all(column))),
    ],
)
def test_an_engines_breach_is_caught(breach, engine):
    with pytest.raises(AssertionError, match=breach):
        testing.check_engine(engine, score_table(x=[1]))
