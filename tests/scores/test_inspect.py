import json
import struct
import zipfile
import zlib
from pathlib import Path

import pytest

from gatescope_builtin.readers.inspect_ai.archive import zstd
from scores.samples import check_file, counts, gate, outcome, summary, write


def log(values, planned=None, reducer=None, **top):
    """`values` has each sample's value for each epoch."""
    samples = [
        {"id": id, "epoch": epoch, "scores": {"s": {"value": value}}}
        for id, epochs in enumerate(values)
        for epoch, value in enumerate(epochs, 1)
    ]
    config = {"epochs": len(values[0]), "epochs_reducer": reducer and [reducer]}
    run = {"config": config, "dataset": {"sample_ids": list(range(planned or len(values)))}}
    return {"status": "success", "eval": run, "plan": {}, "samples": samples} | top


def verdict(gatescope, content, **rule):
    return outcome(
        check_file(gatescope, write("log.json", content), gate({"metric": "s", "threshold": 0} | rule))
    )


def test_values_are_mapped_and_unknown_ones_are_invalid(gatescope):
    values = [["C"], ["P"], ["I"], ["Yes"], [False], ["0.5"], ["#NaN"], ["great"]]
    assert counts(summary(gatescope, "log.json", log(values)), "s") == (6, 1, 1, 0.5)


@pytest.mark.parametrize(
    ("reducer", "mean"),
    [
        (None, 0.25),
        ("max", 1),
        ("min", 0),
        ("median", 0),
        ("at_least_1", 1),
        ("at_least_2", 0),
        ("pass_at_2", 0.5),
    ],
)
def test_epochs_are_reduced_as_the_log_says(gatescope, reducer, mean):
    assert counts(summary(gatescope, "log.json", log(["CIII"], reducer=reducer)), "s") == (1, 0, 0, mean)


def test_a_tasks_own_reducer_is_taken_from_the_log_or_refused(gatescope):
    reductions = [{"scorer": "s", "reducer": "own", "samples": [{"sample_id": 0, "value": 0.3}]}]
    assert (
        counts(summary(gatescope, "log.json", log(["CI"], reducer="own", reductions=reductions)), "s")[3]
        == 0.3
    )
    assert verdict(gatescope, log(["CI"], reducer="own")) == ("REVIEW", "METRIC_NOT_A_MEAN")


def test_thirds_add_up_to_a_whole(gatescope):
    assert verdict(gatescope, log(["CII", "CII", "CII", "CCC"]), threshold=0.5)[0] == "PASS"


def test_a_lost_epoch_an_error_and_a_sample_never_reached_are_missing(gatescope):
    content = log(["CC", "CC", "C"], planned=4, reducer="max", status="error")
    content["samples"][2]["error"] = {"message": "boom"}
    assert counts(summary(gatescope, "log.json", content), "s") == (1, 3, 0, 1)
    assert verdict(gatescope, content) == ("REVIEW", "METRIC_INCOMPLETE")


def test_no_filter_hides_a_sample_that_was_never_reached(gatescope):
    content = log(["C"], planned=2, status="error")
    content["samples"][0]["metadata"] = {"topic": "pumps"}
    rule = {"where": {"topic": "pumps"}, "threshold": 0.5, "range": {"min": 0}}
    assert verdict(gatescope, content, **rule) == ("REVIEW", "METRIC_INCOMPLETE")
    assert verdict(gatescope, content, **rule, missing="worst")[0] == "PASS"


def test_an_unfinished_run_that_lists_no_plan_cannot_pass(gatescope):
    assert verdict(gatescope, log(["C"], status="cancelled", eval={})) == ("REVIEW", "RUN_UNFINISHED")


def test_a_score_that_disagrees_with_inspects_total_is_refused(gatescope):
    results = {"scores": [{"name": "s", "metrics": {"accuracy": {"value": 0.25}}}]}
    assert verdict(gatescope, log(["C", "P"], results=results)) == ("REVIEW", "METRIC_NOT_A_MEAN")


def archive(entries):
    with zipfile.ZipFile("log.eval", "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in entries.items():
            file.writestr(name, content if isinstance(content, str) else json.dumps(content))
    return "log.eval"


def zstd_archive(packed, data):
    """One entry, `header.json`, whose bytes are `packed` and which claims to hold `data`."""
    name = b"header.json"
    facts = struct.pack(
        "<HHHHHIIIHH", 63, 0, 93, 0, 33, zlib.crc32(data), len(packed), len(data), len(name), 0
    )
    body = b"PK\3\4" + facts + name + packed
    index = b"PK\1\2" + struct.pack("<H", 63) + facts + struct.pack("<HHHII", 0, 0, 0, 0, 0) + name
    Path("log.eval").write_bytes(
        body + index + b"PK\5\6" + struct.pack("<HHHHIIH", 0, 0, 1, 1, len(index), len(body), 0)
    )
    return "log.eval"


def test_an_archive_still_being_written_is_read_from_its_samples(gatescope):
    content = log(["C"], planned=2)
    file = archive(
        {"_journal/start.json": {"eval": content["eval"]}, "samples/0_epoch_1.json": content["samples"][0]}
    )
    assert counts(summary(gatescope, file), "s") == (1, 1, 0, 1)


def test_an_entry_may_hold_several_zstd_frames(gatescope):
    data = json.dumps({"status": "success", "eval": log(["C"], planned=3)["eval"]}).encode()
    assert (
        summary(gatescope, zstd_archive(zstd.compress(data[:9]) + zstd.compress(data[9:]), data))["rows"] == 3
    )


def test_zip_bombs_are_refused_whether_or_not_they_own_up(gatescope):
    assert outcome(summary(gatescope, archive({"header.json": " " * 2**26}))) == (
        "REVIEW",
        "ARCHIVE_TOO_LARGE",
    )
    ten_gibibytes = zstd.compress(b" " * 2**20) * 10_240
    assert outcome(summary(gatescope, zstd_archive(ten_gibibytes, b"{}"))) == ("REVIEW", "NOT_INSPECT")


def test_a_cut_archive_is_review(gatescope):
    file = Path(archive({"header.json": log(["C"])}))
    file.write_bytes(file.read_bytes()[:-30])
    assert outcome(summary(gatescope, file)) == ("REVIEW", "NOT_INSPECT")
