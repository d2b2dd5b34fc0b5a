"""Files that Ragas itself wrote, against figures from an independent script."""

import json
from fractions import Fraction

import pytest

from scores.samples import policy, rule, write


def test_every_records_file_gives_the_expected_means_and_counts(gatescope, shared):
    folder = shared / "data/scores/ragas"
    if not folder.is_dir():
        pytest.skip("there are no Ragas samples beside the checkout")
    expectations = json.loads((folder / "expected.json").read_bytes())
    found, expected = {}, {}
    for file in sorted(folder.glob("*.records.json")):
        facts = expectations[file.name]
        gate = write("policy.json", policy(*(rule(metric=name, threshold=0) for name in facts["metrics"])))
        for metric in gatescope("check", file, "--policy", gate, "--json").json["metrics"]:
            found[file.name, metric["metric"]] = metric | {"min": metric["worst"]["value"]}
        for name, metric in facts["metrics"].items():
            mean = float(Fraction(metric["mean"]))
            expected[file.name, name] = {
                "verdict": "REVIEW" if metric["missing"] else "PASS",
                "total": facts["rows"],
                "valid": metric["valid"],
                "missing": metric["missing"],
                "mean": None if metric["missing"] else mean,
                "mean_of_valid": mean,
                "min": float(metric["min"]),
            }
    assert expected
    assert {key: {fact: found[key][fact] for fact in expected[key]} for key in found} == expected
