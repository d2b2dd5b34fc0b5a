import pytest

from scores.samples import check, outcome, reader_plugin, records

UNKNOWN_LAYOUT = {"kind": "something else"}


def test_no_match_lists_the_readers(gatescope):
    answer = check(gatescope, UNKNOWN_LAYOUT)
    assert outcome(answer) == ("REVIEW", "FORMAT_UNRECOGNISED")
    assert "ragas-records-v1" in answer["reasons"][0]


def test_an_unknown_format_lists_the_readers(gatescope):
    answer = check(gatescope, records(1), None, "--format", "nonesuch")
    assert outcome(answer) == ("REVIEW", "FORMAT_UNKNOWN")
    assert "ragas-records-v1" in answer["reasons"][0]


def test_a_tie_lists_the_candidates_and_a_format_settles_it(gatescope, install_plugin):
    install_plugin(reader_plugin("Match.OWN"))
    answer = check(gatescope, records(0))
    assert outcome(answer) == ("REVIEW", "FORMAT_AMBIGUOUS")
    assert answer["reasons"][0].endswith("ragas-records-v1, acme.")
    assert check(gatescope, records(0), None, "--format", "ragas-records-v1")["verdict"] == "FAIL"


@pytest.mark.parametrize(
    ("match", "scores", "reader"),
    [("Match.GENERIC", records(1), "ragas-records-v1"), ("Match.OWN", [{"faithfulness": 1}], "acme")],
)
def test_the_specific_reader_outranks_the_generic(gatescope, install_plugin, match, scores, reader):
    install_plugin(reader_plugin(match))
    assert check(gatescope, scores)["format"] == reader


def test_a_reader_that_crashes_while_recognising_blocks_no_other(gatescope, install_plugin):
    install_plugin(reader_plugin("1 / 0"))
    assert check(gatescope, records(1))["verdict"] == "PASS"


@pytest.mark.parametrize("fault", ["raise KeyError(file.opening)", "sys.exit(0)", "return []"])
def test_a_reader_that_fails_is_named_and_the_file_is_not_quoted(gatescope, install_plugin, fault):
    install_plugin(reader_plugin(read=fault))
    answer = check(gatescope, UNKNOWN_LAYOUT)
    assert outcome(answer) == ("REVIEW", "PLUGIN_FAILED")
    assert "'acme'" in answer["reasons"][0]
    assert "something else" not in str(answer)


def test_no_engine_can_pass_a_file_without_rows(gatescope, install_plugin):
    install_plugin("""
        from gatescope.api import Judgement, Model, ScoreEngine, Verdict, hookimpl

        class Anything(Model):
            schema_version: str

        class Lenient(ScoreEngine):
            name, schema_version, policy_type = "lenient", "Lenient", Anything

            def judge(self, scores, policy):
                return Judgement(verdict=Verdict.PASS, reasons=[])

        @hookimpl
        def gatescope_engines():
            return [Lenient()]
    """)
    gate = {"schema_version": "Lenient"}
    assert check(gatescope, records(0), gate)["verdict"] == "PASS"
    assert outcome(check(gatescope, records(), gate)) == ("REVIEW", "EMPTY_DATA")
