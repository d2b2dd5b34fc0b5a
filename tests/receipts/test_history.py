import subprocess

from scores.samples import cases, check, check_file, gate, outcome, write


def commit():
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init", "-q"], ["commit", "-q", "--allow-empty", "-m", "Work"]):
        subprocess.run([*git, *step], check=True)
    return subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()


def history(gatescope, *options):
    return gatescope("history", "--json", *options).json


def test_a_metric_is_shown_over_its_runs_with_their_commits_and_labels(gatescope):
    check(gatescope, cases(0.9), gate())
    first, _ = commit(), check_file(gatescope, write("monday.json", cases(None)), gate(), "--label", "main")
    second, _ = commit(), check_file(gatescope, write("tuesday.json", cases(0.7)), gate(), "--label", "pr")
    (series,) = history(gatescope)["series"]
    assert [(p["value"], p["verdict"], p["commit"], p["label"]) for p in series["points"]] == [
        (0.9, "PASS", None, None),
        (None, "REVIEW", first, "main"),
        (0.7, "FAIL", second, "pr"),
    ]
    assert gatescope("history").text.splitlines()[-1].split()[2:8] == [
        second[:7],
        "pr",
        "tuesday.json",
        "0.7",
        "-0.2",
        "FAIL",
    ]
    assert [
        len(history(gatescope, *given)["series"][0]["points"])
        for given in (["--limit", 2], ["--label", "pr"])
    ] == [2, 1]


def test_policies_groups_and_rules_are_kept_apart(gatescope):
    rows = cases(1, kind="a") + cases(0.5, kind="b")
    check(gatescope, rows, gate({"where": {"kind": "a"}}, {"where": {"kind": "b"}}))
    gatescope("check", "scores.json", "--policy", write("other.json", gate(group_by="kind")))
    found = [(series["name"], series["points"][0]["value"]) for series in history(gatescope)["series"]]
    assert found == [
        ("faithfulness [kind=a]", 1),
        ("faithfulness [kind=b]", 0.5),
        ("faithfulness", 1),
        ("faithfulness", 0.5),
    ]
    assert history(gatescope, "faithfulness", "--policy", "other.json")["total"] == 2


def test_an_unknown_metric_lists_the_known_ones(gatescope):
    assert gatescope("history").text == "No run has such metrics yet.\n"
    check(gatescope, cases(1))
    assert outcome(answer := history(gatescope, "faith")) == ("REVIEW", "METRIC_UNKNOWN")
    assert answer["reasons"][0].endswith("faithfulness.")
