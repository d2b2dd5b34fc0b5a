import pytest

from scores.samples import check, outcome, policy, records, rule


@pytest.mark.parametrize(
    ("gate", "fault"),
    [
        (policy() | {"aggregation": "median"}, "aggregation: must be 'mean'"),
        (policy() | {"population": "positive"}, "population: must be 'all_provided_rows'"),
        (policy() | {"weights": {}}, "weights: is not a known key"),
        (policy() | {"rules": []}, "rules: needs 1 or more items"),
        (policy(*(rule(metric=f"m{n}") for n in range(101))), "rules: takes at most 100 items"),
        (policy(rule(), rule()), "'faithfulness' has more than one rule"),
        (policy({"metric": "a", "operator": "gte", "threshold": 1}), "rules[0].unit: is required"),
        (policy(rule(metric=" ")), "rules[0].metric: must be 1 to 128"),
        (policy(rule(metric="m" * 129)), "rules[0].metric: must be 1 to 128"),
        (policy(rule(operator=">=")), "rules[0].operator: must be 'gte' or 'lte'"),
        (policy(rule(threshold="0.8")), "rules[0].threshold: must be a finite number"),
        (policy(rule(threshold=True)), "rules[0].threshold: must be a finite number"),
        (policy(rule(threshold="#-Infinity")), "rules[0].threshold: must be a finite number"),
        (policy(rule(row_treshold=0.5)), "rules[0].row_treshold: is not a known key"),
        (policy(rule(row_threshold=0.5), version=1), "rules[0].row_threshold: is not a known key"),
        (policy(rule(range={})), "needs min, max or both"),
        (policy(rule(range={"min": 1, "max": 0})), "min is above max"),
        (policy(rule(range={"max": 0.5})), "rules[0]: threshold lies outside the range"),
        (policy(rule(range={"min": 0}, row_threshold=-1)), "row_threshold lies outside the range"),
    ],
)
def test_a_faulty_policy_names_the_field_and_leaves_no_receipt(gatescope, gate, fault):
    answer = check(gatescope, records(1), gate)
    assert outcome(answer) == ("REVIEW", "POLICY_INVALID")
    assert fault in answer["reasons"][0]
    assert answer["run_id"] is None


@pytest.mark.parametrize("gate", [policy(version=99), {"rules": [rule()]}, records(1)])
def test_a_file_that_is_no_policy_lists_the_versions(gatescope, gate):
    answer = check(gatescope, records(1), gate)
    assert outcome(answer) == ("REVIEW", "POLICY_VERSION_UNKNOWN")
    assert "GatePolicyV2" in answer["reasons"][0]


@pytest.mark.parametrize("version", [1, 2])
def test_the_policys_version_picks_the_engine(gatescope, version):
    assert check(gatescope, records(1), policy(version=version))["engine"] == f"builtin-threshold-v{version}"


def test_a_policy_over_the_limit_is_refused(gatescope):
    assert outcome(check(gatescope, records(1), "{}" + " " * 2**20)) == ("REVIEW", "FILE_TOO_LARGE")
