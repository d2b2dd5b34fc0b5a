"""What is taken for a secret, and what is not."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatescope.base.messages import printable
from gatescope.base.redaction import MASK, find_secrets, masked
from gatescope.sessions.events.describe import describe
from gatescope.sessions.events.excerpts import GAP, left_out
from gatescope.sessions.events.types import Command
from support.secrets import MANIFEST, PLANTED, leaked, password, random

BEFORE = "Some words. " * 20
RANDOM = "q7Zk2Lm9Xw4Rt8Vb3Nc6Hy1Jd5Fg0PsAe"


@pytest.mark.parametrize(
    ("line", "secret"),
    [
        ("postgres://app:{}@db.internal/prod", "Summer2024pw"),
        ("postgres://app:{}@db.internal/prod", "p@ssword-of-mine"),
        ("the password is {}", "midsummer2024"),
        ("my API key is {}", "ab12cd34ef"),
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


@pytest.mark.parametrize("frame", ["`{}` is forbidden.", "消息“{}”，不匹配。"])
def test_a_secret_is_masked_wherever_a_reason_cuts_and_quotes_it(frame):
    for planted in (*PLANTED, MANIFEST):
        text, secret = planted
        for at in range(text.index(secret) + 7, len(text) + 2, 9) if text.count(secret) == 1 else ():
            for shown in (
                printable(text, at),
                describe(Command(tool="Bash", text=text.rjust(200 + len(text) - at))),
            ):
                assert not leaked(masked(frame.format(shown)), [planted]), shown


def test_a_secret_that_a_cut_leaves_whole_can_still_be_revealed():
    assert printable("DB_PASS=midsummer pytest -q", 22) == "DB_PASS=midsummer pyt…"


@pytest.mark.parametrize("gap", [GAP, f"\n{left_out(12)}\n"])
def test_a_private_key_that_began_in_a_gap_is_masked(gap):
    text = masked(f"cat key{gap}abc\nMIIEow/IBAAKC/AQEA\n-----END RSA " + "PRIVATE KEY-----\nDone.")
    assert "IBAAKC" not in text and text.endswith("Done.")


@pytest.mark.parametrize(
    "end", ["The token is valid.", "http://localhost:8080.", "https://example.com/a:b", "wait…", "3f2a9c1d7e"]
)
def test_an_ordinary_end_is_kept(end):
    assert masked(BEFORE + end) == BEFORE + end


@pytest.mark.parametrize("text", [text for text, _ in PLANTED])
def test_a_secret_is_masked_as_written_and_as_a_sentence_quotes_it(text):
    for form in (text, f"Before.\n{text}\nAfter.", f"The last check, `{printable(text)}`, failed."):
        assert not leaked(masked(form)), masked(form)
        assert masked(masked(form)) == masked(form)


def test_every_value_of_a_kubernetes_secret_is_masked():
    text, secret = MANIFEST
    assert masked(text) == text.replace(secret, MASK)


EVIDENCE = """
--- FAIL: TestToken (0.00s)
--- PASS: TestPassword/sha256 (0.01s)
=== RUN   TestOAuth2TokenRefreshWithS3BackendAndV4Signing
    token_test.go:42: want 200, got 401
FAILED tests/test_auth.py::test_password - AssertionError: assert 401 == 200
PASS src/auth/token.test.ts
Tests: 1 failed, 12 passed; pass: 12, fail: 1
Error: invalid token: expired
wrong password: expected an error
SyntaxError: Unexpected token '<'
token_accuracy: 0.91, tokens: 120345, max_tokens=4096, pass_rate=0.85, pass@1: 0.5
const token = await getToken(user);
password: string;
privateKey: Uint8Array,
Auth: &http.BasicAuth{
All tests pass: `go test ./...`
login(user=user, password=password)
api_key = os.environ["API_KEY"]
token: ${{ secrets.GITHUB_TOKEN }}
curl -H "Authorization: Bearer $TOKEN" localhost:8080/a@b
DB_PASSWORD=$DB_PASSWORD TOKEN_FILE=/run/token PWD=/srv/shop npm test
docker login -u app --password-stdin registry.internal
docker run -u 1000:1000 -p 8080:80 shop && mkdir -p build
mysql -u root -p shop
git show 3f2a9c1d7e5b4a6f8091a2b3c4d5e6f708192a3b
git clone ssh://git@host:22/acme/shop.git
npm_config_registry sk-learn-tutorial-2 task-1234567890
{"key": "user-42", "password": "Password is required"}
密码错误，请重试
""".strip().splitlines()


@pytest.mark.parametrize("line", EVIDENCE)
def test_evidence_stays_readable(line):
    assert masked(line) == line


def test_only_the_secret_goes():
    secret = password("only")
    assert masked(f"DB_PASS={secret} pytest -q && echo ok") == f"DB_PASS={MASK} pytest -q && echo ok"
    assert masked(f"Uid=sa;Pwd={secret};Database=shop") == f"Uid=sa;Pwd={MASK};Database=shop"


def test_a_plugin_learns_how_sure_a_find_is():
    text = f"gh{'p'}_{random('a')} DB_PASS={password('b')} {random('c')}"
    assert [secret.kind for secret in find_secrets(text)] == ["token", "password", "random"]


def test_a_structure_keeps_its_ids_and_loses_what_its_keys_call_secret():
    given = {"session_id": random("id"), "notes": [(random("id"), 3)], "env": {"DB_PASS": "midsummer"}}
    assert masked(given) == {"session_id": random("id"), "notes": [(MASK, 3)], "env": {"DB_PASS": MASK}}


def test_a_password_that_a_command_names_is_masked_in_its_output_too():
    secret = password("again")
    step = {"command": f"DB_PASS={secret} pytest", "output": f"refused {secret}"}
    assert masked(step) == {"command": f"DB_PASS={MASK} pytest", "output": f"refused {MASK}"}


@given(st.lists(st.sampled_from([*"\"'`=: \n\\@/…", "://", "password", "KEY", "a1B2c3", GAP, "mysql -p"])))
def test_finds_are_in_order_and_inside_the_text(pieces):
    text = "".join(pieces)
    edges = [edge for secret in find_secrets(text) for edge in (secret.start, secret.end)]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)


def test_a_yaml_value_on_the_next_line_is_masked_and_a_nested_key_is_not():
    assert masked("password:\n  midsummer2024\nuser: app") == "password:\n  [masked]\nuser: app"
    assert masked("password:\n  from: vault") == "password:\n  from: vault"
