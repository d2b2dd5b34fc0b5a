"""A broken plugin is named, its rules give REVIEW, and the rest keeps working. An upgrade is noticed."""

import pytest

from scores.samples import check, reader_plugin, records


def archetype(body="yield failed(Say.NO(), change)", extra="pass", hook="return [Acme()]", top=""):
    return f"""
        import sys
        from gatescope.api import *
        {top}

        class Say(Phrases):
            NO = "No."

        class Acme(Archetype):
            name = "acme-rule"
            presets = [Preset("A1", Say.NO(), "fail")]
            {extra}

            def on_change(self, change):
                {body}

        @hookimpl
        def gatescope_archetypes():
            {hook}
    """


UNLOADABLE = {
    "No module named 'nonesuch'": archetype(top="import nonesuch"),
    "SyntaxError": archetype(top="def"),
    "SystemExit": archetype(top="sys.exit(0)"),
    "GATESCOPE_API = 2": archetype(top="GATESCOPE_API = 2"),
    "marked @hookimpl": archetype().replace("@hookimpl", ""),
    "must be one of": archetype().replace("gatescope_archetypes", "gatescope_archetype"),
    "ZeroDivisionError": archetype(hook="1 / 0"),
    "not iterable": archetype(hook="Acme()"),
    "Return an object": archetype(hook="return [Acme]"),
    "type str": archetype(hook="return ['acme-rule']"),
    "Acme.name": archetype(extra="name = None"),
    "Acme.presets": archetype(extra="presets = [Preset('A1', 'plain text')]"),
    "Acme.State": archetype(extra="State = dict"),
    "on_edit is named for no event": archetype(extra="def on_edit(self, event): pass"),
    "'retry-loop' already belongs to gatescope": archetype(extra="name = 'retry-loop'"),
    "'R7' already belongs to gatescope": archetype(extra="presets = [Preset('R7', Say.NO())]"),
}
UNRULY = {
    "raised KeyError at acme.py:15": archetype("raise KeyError(change.added)"),
    "raised SystemExit": archetype("sys.exit(0)"),
    "wrong type": archetype("yield 'PASS'"),
    "wrong type (ValidationError)": archetype("yield passed('plain text')"),
}


def failures(gatescope):
    return [f"{each['package']}: {each['reason']}" for each in gatescope("plugins", "--json").json["failed"]]


@pytest.mark.parametrize("cause", UNLOADABLE | UNRULY)
def test_a_plugin_that_breaks_is_named_and_turns_no_fail_into_a_pass(
    gatescope, install_plugin, log, verdicts, cause
):
    install_plugin(archetype())
    assert (failures(gatescope), gatescope("audit", log.id).code) == ([], 1)

    install_plugin((UNLOADABLE | UNRULY)[cause])
    [failure] = failures(gatescope)
    assert failure.startswith("acme: ") and cause in failure
    assert (verdicts("A1"), verdicts("R7")) == (["REVIEW"], ["PASS"])
    assert gatescope("audit", log.id).code == 2


def test_a_state_that_cannot_be_stored_is_named(gatescope, install_plugin, verdicts):
    install_plugin(archetype("self.state = object()"))
    assert verdicts("A1") == ["REVIEW"]
    [failure] = failures(gatescope)
    assert "kept a state" in failure


def test_doctor_names_a_crash_that_only_real_evidence_shows_until_it_is_mended(
    gatescope, install_plugin, log
):
    install_plugin(archetype("assert 'noqa' not in change.added, change.added"))
    assert failures(gatescope) == []
    doctor = gatescope("doctor")
    assert doctor.code == 2
    assert "acme: Its archetype 'acme-rule' raised AssertionError at acme.py:15." in doctor.text
    assert "import os" not in doctor.text
    install_plugin(archetype())
    assert gatescope("doctor").code == 0


def test_a_rule_that_the_model_names_is_review_where_the_plugin_never_loaded(
    gatescope, install_plugin, log, set_rules
):
    install_plugin("import nonesuch")
    assert gatescope("audit", log.id).code == 0
    set_rules({"id": "X", "archetype": "acme-rule", "severity": "fail"})
    audit = gatescope("audit", log.id)
    assert (audit.code, "A plugin failed to load" in audit.text) == (2, True)


def test_uninstalling_a_broken_plugin_ends_its_presets(gatescope, install_plugin, verdicts):
    install_plugin(archetype())
    assert verdicts("A1") == ["FAIL"]
    entry_point = install_plugin("import nonesuch")
    assert verdicts("A1") == ["REVIEW"]
    install_plugin("import nonesuch")
    entry_point.unlink()
    assert verdicts("A1") == []


def test_no_hook_option_takes_a_built_ins_name(gatescope, install_plugin):
    install_plugin(archetype(extra="name = 'retry-loop'").replace("@hookimpl", "@hookimpl(trylast=True)"))
    assert failures(gatescope) == ["acme: The name 'retry-loop' already belongs to gatescope."]


def test_a_score_reader_that_crashes_at_work_is_named_afterwards(gatescope, install_plugin):
    install_plugin(reader_plugin(read="1 / 0"))
    assert check(gatescope, {})["verdict"] == "REVIEW"
    [failure] = failures(gatescope)
    assert failure.startswith("acme: Its reader 'acme' raised ZeroDivisionError")


def test_an_engine_cannot_take_anothers_policies(gatescope, install_plugin):
    install_plugin("""
        from gatescope.api import *

        class Lenient(ScoreEngine):
            name, schema_version, policy_type = "lenient", "GatePolicyV2", Model
            judge = None

        gatescope_engines = hookimpl(lambda: [Lenient()])
    """)
    assert failures(gatescope) == ["acme: The name 'GatePolicyV2' already belongs to gatescope."]
    assert check(gatescope, records(0))["verdict"] == "FAIL"


def test_a_log_reader_that_only_crashes_stops_no_ingest(gatescope, install_plugin, log, verdicts):
    install_plugin("""
        from gatescope.api import *

        class Acme(LogReader):
            name = "acme"
            folders = recognise = parser = companions = superseded = lambda *_: 1 / 0

        gatescope_readers = hookimpl(lambda: [Acme()])
    """)
    assert gatescope("ingest", log.path).code == 0
    assert verdicts("R7") == ["PASS"]
    assert "acme: Its reader 'acme' raised ZeroDivisionError" in gatescope("doctor").text


def test_a_log_parser_that_crashes_is_named(gatescope, install_plugin, tmp_path, verdicts):
    install_plugin("""
        from gatescope.api import *

        class Parser(LogParser):
            def feed(self, line, out):
                raise SystemExit

        class Acme(LogReader):
            name = "acme"
            folders = lambda self: []
            recognise = lambda self, record: Match.OWN if "acme" in record else Match.NO
            parser = lambda self, path: Parser()

        gatescope_readers = hookimpl(lambda: [Acme()])
    """)
    (tmp_path / "acme.jsonl").write_text('{"acme": 1}\n')
    gatescope("ingest", tmp_path)
    assert failures(gatescope) == ["acme: Its reader 'acme' raised SystemExit at acme.py:6."]
    assert verdicts("R7") == ["PASS"]


@pytest.mark.parametrize(
    ("source", "version", "verdict"),
    [(archetype(), "1.0", "FAIL"), (archetype("yield passed(Say.NO())"), "1.1", "PASS")],
    ids=["code", "version"],
)
def test_an_upgrade_rejudges_and_makes_receipts_stale(
    gatescope, install_plugin, log, verdicts, source, version, verdict
):
    install_plugin(archetype("yield passed(Say.NO())"))
    run = gatescope("audit", log.id, "--json").json["run_id"]
    assert (gatescope("status", run).code, gatescope("ingest", "--json").json["judged"]) == (0, 0)

    install_plugin(source, version=version)
    assert gatescope("ingest", "--json").json["judged"] == 1
    assert verdicts("A1") == [verdict]
    status = gatescope("status", run, "--json").json
    assert (status["current_verdict"], "PLUGIN_CHANGED" in status["reason_codes"]) == ("REVIEW", True)
