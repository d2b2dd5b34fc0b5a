"""Files that six evaluation tools wrote, against figures from an independent script."""

import json
from fractions import Fraction

import pytest

from scores.samples import check_file, gate, outcome, summary, write

TOOLS = ["ragas", "deepeval", "promptfoo", "inspect", "lm-eval", "junit"]
REFUSED = {"2025-no-samples.json": "NO_SAMPLES"}
NEVER_REACHED = {"aborted.eval": 12}  # rows here, but not in the expectations


@pytest.fixture
def data(shared):
    if not (shared / "data/scores").is_dir():
        pytest.skip("there are no score samples beside the checkout")
    return shared / "data/scores"


def expectations(data, tool):
    files = json.loads((data / tool / "expected.json").read_bytes())
    assert files
    return files.items()


def figures(found):
    return found["rows"], {
        name: (m["valid"], m["missing"] + m["invalid"], m["mean"], m["min"], m["max"])
        for name, m in found["metrics"].items()
    }


def wanted(facts, unreached=0):
    def number(text):
        return None if text is None else pytest.approx(float(Fraction(text)), rel=1e-15)

    return facts["rows"] + unreached, {
        name.lstrip("@"): (
            m["valid"],
            m["missing"] + unreached,
            *(number(m[k]) for k in ("mean", "min", "max")),
        )
        for name, m in facts["metrics"].items()
    }


@pytest.mark.parametrize("tool", TOOLS)
def test_every_file_gives_the_expected_rows_and_means(gatescope, data, tool):
    for name, facts in expectations(data, tool):
        found = summary(gatescope, data / tool / name)
        if name in REFUSED:
            assert outcome(found) == ("REVIEW", REFUSED[name])
            continue
        assert found["format"].startswith(tool), name
        if "metrics" in facts:
            assert figures(found) == wanted(facts.get("reduced", facts), NEVER_REACHED.get(name, 0)), name
        if systems := facts.get("by_filter") or facts.get("by_promptIdx"):
            parts = [figures(part) for part in found["systems"] or [found]]
            assert len(parts) == len(systems), name
            assert all(wanted(system) in parts for system in systems.values()), name


@pytest.mark.parametrize("tool", TOOLS)
def test_a_starter_policy_passes_exactly_the_files_without_gaps(gatescope, data, tool):
    for name, _ in expectations(data, tool):
        starter = gatescope("scores", data / tool / name, "--policy")
        if starter.code == 0:
            metrics = summary(gatescope, data / tool / name)["metrics"].values()
            has_gaps = any(metric["missing"] and not metric["refused"] for metric in metrics)
            answer = check_file(gatescope, data / tool / name, starter.text)
            has_failures = tool == "junit" and next(iter(metrics))["min"] == 0
            assert answer["verdict"] == ("FAIL" if has_failures else "REVIEW" if has_gaps else "PASS"), name
        else:
            assert "no metric" in starter.text or name in REFUSED


def test_lm_evals_metrics_that_are_no_means_are_refused(gatescope, data):
    def answer(pattern, metric, **keys):
        (file,) = (data / "lm-eval").glob(pattern)
        return outcome(check_file(gatescope, file, gate({"metric": metric, "threshold": -9}, **keys)))

    assert answer("results_*", "acc") == ("REVIEW", "SYSTEMS_POOLED")
    assert answer("results_*", "bleu", where={"task": "service_gen"}, group_by="filter")[0] == "PASS"
    assert answer("results_*", "perplexity", where={"task": "service_ppl"}) == (
        "REVIEW",
        "DIRECTION_CONFLICT",
    )
    assert answer("*_ppl_*", "perplexity") == answer("*_gen_*", "bleu") == ("REVIEW", "METRIC_NOT_A_MEAN")
    assert answer("*_gen_*", "exact_match") == ("REVIEW", "SYSTEMS_POOLED")
    assert answer("*_gen_*", "exact_match", where={"filter": "strict-match"})[0] == "PASS"


@pytest.mark.parametrize(("version", "right", "wrong"), [("3.7.0", "lte", "gte"), ("4.3.1", "gte", "lte")])
def test_deepevals_reversed_hallucination_is_noticed(gatescope, data, version, right, wrong):
    def answer(operator):
        rule = {"metric": "Hallucination", "operator": operator, "threshold": 0.5}
        return outcome(check_file(gatescope, data / f"deepeval/hallucination-{version}.json", gate(rule)))

    assert (answer(right)[0], answer(wrong)) == ("PASS", ("REVIEW", "DIRECTION_CONFLICT"))


@pytest.mark.parametrize(
    ("baseline", "candidate", "metric", "pairs", "change"),
    [
        (
            "ragas/ragas-0.4.3-base.records.json",
            "ragas/ragas-0.4.3-cand.records.json",
            "exact_match",
            40,
            -0.2,
        ),
        ("ragas/ragas-0.4.3-flaky.csv", "ragas/ragas-0.4.3-flaky.columns.json", "exact_match", 40, 0),
        ("promptfoo/baseline.json", "promptfoo/candidate.json", "success", 20, -0.25),
        ("promptfoo/repeat3.json", "promptfoo/repeat3.json", "success", 5, 0),
        ("inspect/baseline.eval", "inspect/candidate.eval", "includes", 20, -0.25),
        ("junit/pytest-base.xml", "junit/pytest-cand.xml", "passed", 60, -0.2),
        (
            *(f"deepeval/deepeval-4.3.1-{run}.latest_test_run.json" for run in ("base", "cand")),
            "success",
            24,
            -0.125,
        ),
    ],
)
def test_real_runs_pair_up(gatescope, data, baseline, candidate, metric, pairs, change):
    policy = write("policy.json", gate({"metric": metric, "threshold": None, "max_drop": 0.05}))
    answer = gatescope(
        "check", data / candidate, "--policy", policy, "--baseline", data / baseline, "--json"
    ).json
    moved = answer["metrics"][0]["baseline"]
    assert (moved["pairs"], moved["change"], moved["only_in_baseline"]) == (pairs, change, 0)
    assert answer["verdict"] != "PASS"
    exact = gate(
        {"metric": metric, "threshold": None, "max_drop": 0.05, "max_new_failures": 0}, comparison="exact"
    )
    verdicts = [
        check_file(gatescope, data / run, exact, "--baseline", data / baseline)["verdict"]
        for run in (baseline, candidate)
    ]
    assert verdicts == ["PASS", "FAIL" if change else "PASS"]


@pytest.mark.parametrize(
    ("name", "policy", "verdict", "mean"),
    [
        *((name, "score", "FAIL", 0.725) for name in ("zongfen.csv", "col4.csv", "tot.jsonl")),
        *((name, "score", "PASS", 0.85) for name in ("gbk.csv", "cp1252.csv", "x.xlsx")),
        *((name, "success", "FAIL", 0.5) for name in ("de_class.json", "de_expect.json")),
        ("merged.csv", "returns", "REVIEW", 0.9),
        ("long-per-question.csv", "score", "REVIEW", None),
        ("summed-named.json", "acc", "FAIL", pytest.approx(1 / 3)),
        ("status-ignored.xml", "all-pass", "REVIEW", None),
    ],
)
def test_files_that_are_easily_misread(gatescope, shared, name, policy, verdict, mean):
    folder = shared / "data/faults/scores"
    (rules,) = folder.glob(f"{policy}.policy.*")
    answer = gatescope("check", folder / name, "--policy", rules, "--json").json
    assert (answer["verdict"], answer["metrics"][0]["mean"]) == (verdict, mean)
