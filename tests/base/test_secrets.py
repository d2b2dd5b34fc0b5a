"""Masking text that was shortened first."""

import pytest

from gatescope.base.messages import printable
from gatescope.base.redaction import masked
from gatescope.sessions.events.excerpts import GAP

BEFORE = "Some words. " * 20
RANDOM = "q7Zk2Lm9Xw4Rt8Vb3Nc6Hy1Jd5Fg0PsAe"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("postgres://app:{}@db.internal/prod", "Summer2024pw"),
        ("postgres://app:{}@db.internal/prod", "p@ssword-of-mine"),
        ("the password is {}", "midsummer2024"),
        ("export DB_PASSWORD={}", "midsummernight"),
        ("use {} for it", RANDOM),
    ],
)
def test_no_cut_lets_a_secret_through(line, secret):
    line = line.format(secret)
    for at in range(1, len(line)):
        head = BEFORE + line[:at]
        for text in (head, printable(BEFORE + line, len(head)), f"{head}{GAP}x"):
            assert secret[:8] not in masked(text), text
        assert secret[-4:] not in masked(f"{BEFORE}{GAP}{line[at:]}\nmore"), line[at:]


def test_a_private_key_that_began_in_a_gap_is_masked():
    text = masked(f"cat key{GAP}abc\nMIIEow/IBAAKC/AQEA\n-----END RSA " + "PRIVATE KEY-----\nDone.")
    assert "IBAAKC" not in text and text.endswith("Done.")


@pytest.mark.parametrize(
    "end", ["The token is valid.", "http://localhost:8080.", "https://example.com/a:b", "wait…", "3f2a9c1d7e"]
)
def test_an_ordinary_end_is_kept(end):
    assert masked(BEFORE + end) == BEFORE + end
