import io
import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from gatescope.base import strict_json
from gatescope.base.strict_json import JsonStream

TEXTS = st.lists(st.sampled_from(["\ud83d", "\ude00", "😀", "\\", "ud800", "a"])).map("".join)


@given(st.lists(TEXTS), st.integers(1, 30))
def test_pairs_stay_and_halves_go_wherever_the_window_ends(monkeypatch, texts, window):
    monkeypatch.setattr(strict_json, "_WINDOW", window)
    expected = [text.encode("utf-16", "surrogatepass").decode("utf-16", "replace") for text in texts]
    assert list(JsonStream(io.StringIO(json.dumps(texts)), Path()).records()) == expected
    assert JsonStream(io.StringIO(json.dumps(texts)), Path()).document() == expected
