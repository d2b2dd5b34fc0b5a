from pathlib import Path
from threading import Event

import pytest

from gatescope.base.cancellation import cancelled_by
from gatescope.tools.batch import gate_batch
from gatescope.tools.tool import Caller
from scores.samples import cases, gate, outcome, result, write


@pytest.mark.parametrize(
    ("files", "verdict", "counts"),
    [
        ([cases(1), cases(1)], "PASS", [2, 0, 0, 0]),
        ([cases(1), cases(None)], "REVIEW", [1, 0, 1, 0]),
        ([cases(1), "{"], "REVIEW", [1, 0, 0, 1]),
        (["{", cases(None), cases(0)], "FAIL", [0, 1, 1, 1]),
    ],
)
def test_each_file_is_judged_in_order_and_gets_its_own_receipt(gatescope, files, verdict, counts):
    names = [write(f"{9 - n}.json", content) for n, content in enumerate(files)]
    answer = gatescope("batch", *names, "--policy", write("p.json", gate()), "--json").json
    assert (answer["verdict"], list(answer["counts"].values())) == (verdict, counts)
    assert [item["path"] for item in answer["items"]] == names
    assert gatescope("list", "--json").json["total"] == sum(counts[:3])


def test_a_folder_is_not_searched_below_and_what_is_left_out_is_named(gatescope):
    Path("below").mkdir()
    for name, content in {
        "a.json": cases(1),
        "below/b.json": cases(0),
        "README.md": "#",
        "p.json": gate(),
    }.items():
        write(name, content)
    answer = gatescope("batch", ".", "--policy", "p.json", "--json").json
    assert (answer["verdict"], len(answer["items"]), answer["skipped"]) == ("PASS", 1, ["README.md"])


def test_without_a_policy_archives_are_replayed(gatescope):
    write("a.json", result(0.7))
    assert [gatescope("batch", ".", *options).code for options in ([], ["--faith", 0.7])] == [1, 0]


@pytest.mark.parametrize(("count", "code"), [(0, "BATCH_EMPTY"), (201, "BATCH_TOO_LARGE")])
def test_no_files_and_too_many_are_refused(gatescope, count, code):
    for n in range(count):
        write(f"{n}.json", result())
    assert outcome(gatescope("batch", ".", "--json").json) == ("REVIEW", code)


@pytest.mark.parametrize(
    "arguments", [{}, {"paths": ["a"], "dir": "."}, {"dir": ".", "policy_path": "p", "faith": 1}]
)
def test_arguments_that_contradict_each_other_are_refused(arguments):
    assert gate_batch(arguments, Caller()).reason_codes == ["ARGUMENTS_INVALID"]


@pytest.mark.parametrize(("mean", "verdict"), [(0.9, "REVIEW"), (0.1, "FAIL")])
def test_cancelling_reports_what_was_done_and_never_passes(tmp_path, mean, verdict):
    stop, seen = Event(), []

    def progress(stage, done, total):
        seen.append((done, total))
        if done:
            stop.set()

    paths = [str(write(tmp_path / f"{n}.json", result(mean))) for n in range(3)]
    with cancelled_by(stop):
        answer = gate_batch({"paths": paths}, Caller(progress=progress))
    assert (answer.verdict, answer.unprocessed, seen) == (verdict, paths[1:], [(0, 3), (1, 3)])
