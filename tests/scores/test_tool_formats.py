"""The traps of DeepEval, promptfoo, lm-eval and JUnit files."""

import json

import pytest

from scores.samples import check_file, counts, gate, outcome, summary, write


def verdict(gatescope, name, metric, threshold=0, **keys):
    return outcome(check_file(gatescope, name, gate({"metric": metric, "threshold": threshold}, **keys)))


def deepeval(*entries, **totals):
    cases = [{"input": f"q{n}", "success": True, "metricsData": entry} for n, entry in enumerate(entries)]
    return {"testRunData": {"testCases": cases, **totals}}


def measured(score, success=True):
    return [{"name": "Bias", "threshold": 0.5, "score": score, "success": success}]


@pytest.mark.parametrize(
    "gap", [[], [{"name": "Bias", "error": "timeout", "success": False}]], ids=["skipped", "errored"]
)
def test_a_deepeval_case_without_its_measurement_is_missing_despite_its_flag(gatescope, gap):
    assert counts(summary(gatescope, "run", deepeval(measured(1), measured(1), gap)), "Bias") == (2, 1, 0, 1)
    assert verdict(gatescope, "run", "success") == ("REVIEW", "METRIC_INCOMPLETE")


def test_a_rule_against_deepevals_own_flags_is_review(gatescope):
    assert verdict(gatescope, write("run", deepeval(measured(0.1))), "Bias") == (
        "REVIEW",
        "DIRECTION_CONFLICT",
    )
    assert check_file(gatescope, "run", gate({"metric": "Bias", "operator": "lte"}))["verdict"] == "PASS"


def test_a_baseline_from_before_the_reversal_is_not_compared(gatescope):
    old, policy = write("old", deepeval(measured(0.1))), gate({"metric": "Bias", "max_drop": 1})
    answer = check_file(gatescope, write("new", deepeval(measured(0.9))), policy, "--baseline", old)
    assert outcome(answer) == ("REVIEW", "BASELINE_UNUSABLE")


def test_deepeval_cases_that_were_counted_but_are_gone_rule_out_a_pass(gatescope):
    run = write("run", deepeval(measured(1), testPassed=1, testFailed=1))
    assert verdict(gatescope, run, "Bias") == ("REVIEW", "CASES_LOST")


def span(*scores):
    entries = [
        {"name": "Recall", "threshold": 0.5, "score": score, "success": score > 0.5} for score in scores
    ]
    return {"trace": {"retrieverSpans": [{"name": "search", "metricsData": [entry]} for entry in entries]}}


@pytest.mark.parametrize(
    ("metric", "good", "bad", "mean"),
    [
        ("Intent", *({"classifications": [{"name": "Intent", "success": ok}]} for ok in (True, False)), 0.5),
        ("Expectations", *({"expectationsData": {"success": ok}} for ok in (True, False)), 0.5),
        ("search.Recall", span(0.9, 0.8), span(0.9, 0.2, 0.4), 0.5),
    ],
)
def test_deepeval_also_decides_by_other_results_than_metrics(gatescope, metric, good, bad, mean):
    run = {"testCases": [{"input": "a", "success": True} | good, {"input": "b", "success": False} | bad]}
    assert counts(summary(gatescope, "run", run), metric) == (2, 0, 0, mean)
    assert verdict(gatescope, "run", "success", 0.5)[0] == "PASS"
    assert verdict(gatescope, "run", "success", 0.9) == ("FAIL", "THRESHOLD_FAILED")


def row(column=0, provider="a", **changes):
    system = {"promptIdx": column, "provider": {"id": provider}, "prompt": {"label": "p"}}
    return system | {"success": True, "score": 1, "gradingResult": {"pass": True}, "testCase": {}} | changes


def promptfoo(*rows, **stats):
    return write("out.json", {"results": {"version": 3, "results": rows, "stats": stats}})


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"failureReason": 2, "gradingResult": None}, (1, 1, 0, 1)),
        ({"gradingResult": None}, (1, 1, 0, 1)),
        ({"failureReason": 1}, (2, 0, 0, 0.5)),
        ({}, (2, 0, 0, 0.5)),
    ],
)
def test_a_promptfoo_error_is_missing_and_a_failed_assertion_is_zero(gatescope, changes, expected):
    failed = row(success=False, score=0, error="text", **changes)
    assert counts(summary(gatescope, promptfoo(row(), failed)), "score") == expected


@pytest.mark.parametrize("second", ["b", "a"], ids=["two providers", "one provider twice"])
def test_promptfoo_columns_are_never_pooled(gatescope, second):
    file = promptfoo(row(), row(1, second, success=False))
    assert verdict(gatescope, file, "success", 0.5) == ("REVIEW", "SYSTEMS_POOLED")
    assert verdict(gatescope, file, "success", 0.5, group_by="provider") == ("FAIL", "THRESHOLD_FAILED")


def test_a_promptfoo_test_without_assertions_checked_nothing(gatescope):
    file = promptfoo(row(gradingResult={"reason": "No assertions"}))
    assert verdict(gatescope, file, "success") == ("REVIEW", "METRIC_INCOMPLETE")


def test_promptfoo_results_that_were_counted_but_are_gone_rule_out_a_pass(gatescope):
    assert verdict(gatescope, promptfoo(row(), successes=1, failures=1), "score") == (
        "REVIEW",
        "RESULTS_LOST",
    )


def asserted(written, *scores, metric="acc"):
    parts = [{"score": score, "assertion": {"metric": metric}} for score in scores]
    return row(namedScores={"acc": written}, gradingResult={"componentResults": parts})


@pytest.mark.parametrize(
    ("written", "scores"), [(2, (1, 1, 0, 0)), (1, (1, 0)), (0.5, (1, 0)), (0.5, (0.5,))]
)
def test_a_named_score_is_a_mean_whether_promptfoo_wrote_the_sum_or_the_mean(gatescope, written, scores):
    assert counts(summary(gatescope, promptfoo(asserted(written, *scores))), "acc") == (1, 0, 0, 0.5)


def test_a_named_sum_whose_assertions_cannot_be_found_is_refused(gatescope):
    totals = [{"metrics": {"namedScoresCount": {"acc": 2}}}]
    run = write("out.json", {"results": {"results": [asserted(1, 1, 0, metric="{{m}}")], "prompts": totals}})
    sheet = write("out.csv", "q,[a] p,Status,Score,Metric: acc\nx,text,FAIL,0.67,2\n")
    assert (
        verdict(gatescope, run, "acc") == verdict(gatescope, sheet, "acc") == ("REVIEW", "METRIC_NOT_A_MEAN")
    )


def test_promptfoos_rounded_csv_passes_only_with_room_to_spare(gatescope):
    file = write("out.csv", "question,[a] p,Status,Score\nq,text,PASS,0.80\n")
    assert verdict(gatescope, file, "score", 0.8) == ("REVIEW", "TOO_CLOSE_TO_CALL")
    assert verdict(gatescope, file, "score", 0.79)[0] == verdict(gatescope, file, "success", 1)[0] == "PASS"
    assert outcome(summary(gatescope, "old.csv", "q,[a] p\nx,[PASS] (1.00) text\n")) == (
        "REVIEW",
        "CSV_PACKED",
    )


def lm_eval(*samples):
    return write("samples.jsonl", "\n".join(json.dumps({"filtered_resps": []} | s) for s in samples))


def test_lm_eval_filters_stay_apart_even_when_unnamed(gatescope):
    file = lm_eval({"doc_id": 0, "acc": True}, {"doc_id": 0, "acc": False})
    assert verdict(gatescope, file, "acc", 0.5) == ("REVIEW", "SYSTEMS_POOLED")
    assert verdict(gatescope, file, "acc", 1, where={"filter": "filter-1"})[0] == "PASS"


def test_an_lm_eval_metric_of_pairs_is_refused_with_the_reason(gatescope):
    answer = check_file(gatescope, lm_eval({"doc_id": 0, "f1": [1, 1]}), gate({"metric": "f1"}))
    assert outcome(answer) == ("REVIEW", "METRIC_NOT_A_MEAN")
    assert "whole corpus" in answer["reasons"][0]


def junit(body, attributes=""):
    return write(
        "report.xml",
        f'\n<?xml version="1.0"?><testsuites><testsuite {attributes}>{body}</testsuite></testsuites>',
    )


MIXED = """<testcase name="a"><properties><property name="m" value="0.5"/></properties></testcase>
    <testcase name="b"><failure/></testcase><testcase name="b"><error/></testcase>
    <testcase name="c"><skipped/></testcase><testcase name="d"><error/></testcase>
    <testcase name="e" status="notrun"/>"""


def test_junit_errors_and_skips_are_missing_and_hide_no_failure(gatescope):
    found = summary(gatescope, junit(MIXED))
    assert (counts(found, "passed"), counts(found, "m")) == ((2, 3, 0, 0.5), (1, 4, 0, 0.5))
    assert verdict(gatescope, "report.xml", "passed", 1) == ("FAIL", "THRESHOLD_UNREACHABLE")
    assert verdict(gatescope, "report.xml", "passed", 0.8) == ("REVIEW", "METRIC_INCOMPLETE")


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        *((f'status="{word}"', "REVIEW") for word in ("ignored", "Pending", "untested", "blocked")),
        ('status="run" result="completed"', "PASS"),
        ('status="PASSED"', "PASS"),
        ('status="failure"', "FAIL"),
    ],
)
def test_a_junit_status_passes_only_if_it_says_so(gatescope, attributes, expected):
    file = junit(f'<testcase name="a"/><testcase name="b" {attributes}/>')
    assert verdict(gatescope, file, "passed", 1)[0] == expected


@pytest.mark.parametrize(("body", "attributes"), [("<error/>", ""), ("", 'errors="1"')])
def test_a_junit_fault_outside_any_test_rules_out_a_pass(gatescope, body, attributes):
    file = junit(f'<testcase name="a"/>{body}', attributes)
    assert verdict(gatescope, file, "passed", 1) == ("REVIEW", "FAULTS_WITHOUT_TESTS")


@pytest.mark.parametrize(
    ("attributes", "expected"),
    [
        ('tests="10"', ("REVIEW", "TESTS_LOST")),
        ('name="pytest" failures="12"', ("REVIEW", "FAULTS_WITHOUT_TESTS")),
        ('name="pytest" tests="10" failures="1"', ("PASS", "THRESHOLD_PASSED")),  # it counts subtests
        ('tests="2" failures="1" errors="1"', ("PASS", "THRESHOLD_PASSED")),
    ],
)
def test_junit_counters_show_lost_tests(gatescope, attributes, expected):
    body = '<testcase name="a"/><testsuite tests="1"><testcase name="b"><failure/></testcase></testsuite>'
    assert verdict(gatescope, junit(body, attributes), "passed", 0.5) == expected


def test_a_junit_test_fails_in_its_own_suite(gatescope):
    unit = '<testsuite name="unit"><testcase name="login"/></testsuite>'
    e2e = '<testsuite name="e2e"><testcase name="login"><failure/></testcase><testcase name="b"/></testsuite>'
    assert verdict(gatescope, junit(unit + e2e), "passed", 1, where={"suite": "e2e"})[0] == "FAIL"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('<!DOCTYPE t [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><testsuite name="&b;"/>', "XML_ENTITIES"),
        ('<!DOCTYPE t [<!ENTITY a SYSTEM "policy.json">]><testsuite>&a;</testsuite>', "XML_ENTITIES"),
        ("<testsuite>" * 200, "XML_TOO_DEEP"),
        ('<testsuite><testcase name="a"/>', "XML_INVALID"),
    ],
    ids=["expansion", "external", "deep", "cut short"],
)
def test_xml_bombs_and_broken_xml_are_refused(gatescope, text, code):
    assert outcome(summary(gatescope, "report.xml", text)) == ("REVIEW", code)
