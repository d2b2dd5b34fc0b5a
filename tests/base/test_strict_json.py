import io
import json
from decimal import Decimal
from pathlib import Path
from threading import Event

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope.base import strict_json
from gatescope.base.cancellation import Cancelled, cancelled_by
from gatescope.base.messages import Problem
from gatescope.base.strict_json import JsonStream
from scores.samples import check, outcome

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=30),
    lambda values: st.lists(values, max_size=4) | st.dictionaries(st.text(max_size=4), values, max_size=4),
    max_leaves=10,
)


def stream(text):
    return JsonStream(io.StringIO(text, newline=""), Path("file.json"))


def fault(text):
    with pytest.raises(Problem) as caught:
        list(stream(text).records())
    return caught.value.message


@given(st.lists(json_values, max_size=5), st.integers(1, 40))
def test_where_the_window_ends_never_changes_a_value(monkeypatch, values, window):
    monkeypatch.setattr(strict_json, "_WINDOW", window)
    text = json.dumps(values)
    exact = json.loads(text, parse_float=Decimal, parse_int=Decimal, parse_constant=Decimal)
    assert list(stream(text).records()) == exact


@pytest.mark.parametrize("window", [3, 2**20])
def test_broken_json_gives_line_and_column_but_no_text(monkeypatch, window):
    monkeypatch.setattr(strict_json, "_WINDOW", window)
    message = fault('[\r\n {"a": 1},\r\n {"问": secret}\r\n]')
    assert message.en == "file.json is not valid JSON at line 3, column 8."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[{"faithfulness": 1}', "ends too early"),
        ('[{"faithfulness": 1}, {"faith', "ends too early"),
        ('[{"faithfulness": 1},\n]', "comma after the last item"),
        ('[{"faithfulness": 1, }]', "comma after the last item"),
        ('// run 7\n[{"faithfulness": 1}]', "no comments"),
        ('```json\n[{"faithfulness": 1}]\n```', "code fence"),
        ("[{'faithfulness': 1}]", "double quotes"),
        ("[{“faithfulness”: 1}]", "double quotes"),
        ('[{"faithfulness": 1}]\n[{"faithfulness": 0}]', "line 2, column 1"),
    ],
)
def test_a_common_slip_in_a_score_file_is_named(gatescope, text, cause):
    answer = check(gatescope, text)
    assert outcome(answer) == ("REVIEW", "JSON_INVALID")
    assert cause in answer["reasons"][0]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ('[{"a": 0, "a": 1}]', "JSON_DUPLICATE_KEY"),
        ("[1e309]", "JSON_NUMBER_TOO_LARGE"),
        ("[" * 129 + "]" * 129, "JSON_TOO_DEEP"),
        ("[" * 200_000, "JSON_TOO_DEEP"),
    ],
    ids=["repeated key", "overflow", "129 levels", "very deep"],
)
def test_json_that_could_mislead_is_refused(text, code):
    assert fault(text).code == code


def test_128_levels_are_read():
    text = "[" * 128 + "]" * 128
    assert list(stream(text).records()) == stream(text).document() == json.loads(text)


def test_reading_one_large_document_can_be_cancelled():
    stop = Event()
    stop.set()
    with cancelled_by(stop), pytest.raises(Cancelled):
        stream('{"rows": [{}]}').document()
