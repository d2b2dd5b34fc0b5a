"""Whatever a file or a request holds, the answer names its fault and no code crashes.

`pytest tests/faults/test_fuzz.py --hypothesis-profile deep` searches for minutes instead of seconds.
"""

import io
import json
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from faults.mutations import odd_bytes, odd_values, spoilt
from gatescope.base.messages import Problem
from gatescope.plugin_host.registry import installed
from gatescope.sessions.events.types import Command, Outcome, Prompt, Reply, Result
from gatescope.sessions.rules.archetype import Archetype
from gatescope.sessions.rules.judge import Judge
from gatescope.sessions.rules.rulebook import rulebook
from gatescope.sessions.workspace.source import ModelSource, named_model
from gatescope.surfaces.rpc import Server
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from scores.samples import archive, cases, gate, policy, result, write

pytestmark = pytest.mark.usefixtures("gatescope")

_METRIC = {"name": "faithfulness", "threshold": 0.5, "score": 0.9, "success": True}
_PROMPTFOO_ROW = {
    "promptIdx": 0,
    "testIdx": 0,
    "provider": {"id": "a"},
    "prompt": {"label": "p"},
    "success": True,
    "score": 1,
    "namedScores": {"faithfulness": 1},
    "gradingResult": {"pass": True, "componentResults": [{"metadata": {}}]},
    "testCase": {"description": "d", "vars": {"q": "Why?"}, "metadata": {"kind": "a"}},
}
_INSPECT = {
    "status": "success",
    "eval": {"config": {"epochs": 2, "epochs_reducer": ["pass_at_1"]}, "dataset": {"sample_ids": [1]}},
    "plan": {},
    "results": {"total_samples": 2, "scores": [{"name": "faithfulness", "metrics": {"mean": {"value": 1}}}]},
    "samples": [
        {"id": 1, "epoch": n, "metadata": {}, "scores": {"faithfulness": {"value": "C"}}} for n in (1, 2)
    ],
    "reductions": [{"scorer": "faithfulness", "samples": [{"sample_id": 1, "value": 1}]}],
}
_DEEPEVAL_CASE = {"name": "n", "input": "q", "success": True, "tags": ["t"], "metricsData": [_METRIC]}
_LM_EVAL_ROW = {
    "doc_id": 0,
    "filter": "f",
    "filtered_resps": [],
    "metrics": ["faithfulness"],
    "faithfulness": 1,
}
_JUNIT = b"""<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite errors="0"><testcase name="a">
<properties><property name="faithfulness" value="0.9"/></properties></testcase></testsuite></testsuites>"""


def _eval_archive():
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as log:
        log.writestr(zipfile.ZipInfo("header.json"), json.dumps(_INSPECT | {"samples": None}))
        log.writestr(zipfile.ZipInfo("summaries.json"), json.dumps(_INSPECT["samples"]))
    return data.getvalue()


_SCORE_FILES = {
    "ragas.json": spoilt(cases(0.9, 1, kind="a")),
    "ragas.jsonl": spoilt(cases(0.9, 1), lines=True),
    "columns.json": spoilt({"question": {"0": "a", "1": "b"}, "faithfulness": {"0": 0.9, "1": 1}}),
    "split.json": spoilt({"columns": ["question", "faithfulness"], "data": [["a", 0.9], ["b", 1]]}),
    "table.csv": odd_bytes(b'Title\nid,question,faithfulness\n1,"a,b",0.9\n2,c,100%\nmean,,0.95\n'),
    "archive.json": spoilt(archive(0.9, 1)),
    "deepeval.json": spoilt({"testRunData": {"testCases": [_DEEPEVAL_CASE], "testPassed": 1}}),
    "promptfoo.json": spoilt(
        {"results": {"version": 3, "results": [_PROMPTFOO_ROW], "stats": {"successes": 1}}}
    ),
    "promptfoo.csv": odd_bytes(
        b'q,[a] p,Status,Score,Named Scores\nq,text,PASS,0.90,"{""faithfulness"": 1}"\n'
    ),
    "inspect.json": spoilt(_INSPECT),
    "inspect.eval": odd_bytes(_eval_archive()),
    "samples.jsonl": spoilt([_LM_EVAL_ROW, _LM_EVAL_ROW | {"doc_id": 1}], lines=True),
    "junit.xml": odd_bytes(_JUNIT),
}


def call(tool, **arguments):
    answer = TOOLS[tool](arguments, Caller())
    codes = answer.value("en").get("reason_codes", [])
    assert not {"INTERNAL_ERROR", "PLUGIN_FAILED", "SYSTEM_ERROR"} & set(codes), answer.text("en")
    assert answer.text("zh").encode()
    json.dumps(answer.value("en"), allow_nan=False)
    return answer


@pytest.mark.parametrize("name", _SCORE_FILES)
@given(data=st.data())
def test_score_files(name, data):
    Path(name).write_bytes(data.draw(_SCORE_FILES[name]))
    call("score_summary", path=name, policy=data.draw(st.booleans()))
    answer = call("gate_check", archive_path=name, policy_path=write("policy.json", gate()), baseline=name)
    assert answer.verdict != "PASS" or answer.metrics[0].valid == answer.metrics[0].total > 0


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("a.json", {"testCases": [_DEEPEVAL_CASE | {"name": 0}]}, "THRESHOLD_PASSED"),
        ("a.json", {"testCases": [_DEEPEVAL_CASE], "testPassed": "#NaN"}, "NOT_DEEPEVAL"),
        ("a.jsonl", _PROMPTFOO_ROW | {"promptIdx": "#NaN"}, "NOT_PROMPTFOO"),
        ("a.json", _INSPECT | {"eval": {"config": {"epochs": "#NaN"}}}, "NOT_INSPECT"),
        ("a.eval", _eval_archive()[:4] + _eval_archive()[9:], "NOT_INSPECT"),
        ("a.xml", _JUNIT.replace(b"utf-8", b"u"), "XML_ENCODING"),
        ("a.xml", _JUNIT.replace(b"utf-8", b"gbk"), "XML_ENCODING"),
    ],
    ids=[
        "numbered case",
        "no total",
        "no column",
        "no epochs",
        "shifted zip",
        "unknown encoding",
        "multi-byte encoding",
    ],
)
def test_score_files_that_are_easy_to_crash_on(name, content, code):
    Path(name).write_bytes(content) if isinstance(content, bytes) else write(name, content)
    assert call("gate_check", archive_path=name, policy_path=write("policy.json", gate())).reason_codes == [
        code
    ]


_TRACE = {"contexts": ["a"], "hallucination_trace": {"statements": [{"evidence": "a"}]}}
_RESULT = result(rows=[0.9])
_RESULT["model_dfs"]["m"][0] |= _TRACE


@given(spoilt(_RESULT))
def test_replay_archives(data):
    Path("result.json").write_bytes(data)
    call("gate_replay", result_path="result.json", baseline=write("before.json", _RESULT))


_RULES = (
    {
        "range": {"min": 0, "max": 1},
        "max_drop": 0.1,
        "missing": "worst",
        "tolerance": 0,
        "row_threshold": 0.1,
    },
    {"aggregation": "percentile", "percentile": 10, "severity": "warn", "where": {"kind": ["a"]}},
    {"aggregation": "pass_rate", "pass_at": 0.5, "max_drop": 0.5},
)
_TOML = b'schema_version = "GatescopePolicyV1"\n[[rules]]\nmetric = "faithfulness"\noperator = "gte"\nthreshold = 0.8\n'
_POLICIES = {
    "general.json": spoilt(gate(*_RULES, group_by=["kind"], expect_rows=3)),
    "v1.json": spoilt(policy(version=1)),
    "policy.toml": odd_bytes(_TOML),
}


@pytest.mark.parametrize("name", _POLICIES)
@given(data=st.data())
def test_policies(name, data):
    Path(name).write_bytes(data.draw(_POLICIES[name]))
    scores = write("scores.json", cases(0.9, None, 1, kind="a"))
    call("gate_check", archive_path=scores, policy_path=name, baseline=scores)


def judge(model, *commands):
    """Folds over a turn that runs these commands, and lets no rule crash."""
    fold, findings = Judge(rulebook(model), "/srv/shop"), []
    events = [Prompt(id="p", text="Fix it.")]
    for n, text in enumerate(commands):
        command = Command(id=str(n), tool="Bash", text=text, cwd="/srv/shop")
        findings += fold.before([command])
        events += [command, Result(id=str(n), outcome=Outcome.PASSED, size=9000)]
    for event in [*events, Reply(text="Done.")]:
        findings += fold.feed(event)
    assert "PLUGIN_FAILED" not in [finding.reason.code for finding in findings + fold.audit(findings)]


def _model_using(archetype):
    """Every parameter is spelt out, so that each can be spoilt."""
    fields = archetype.Params.model_json_schema()["properties"]
    params = {name: field.get("default") or ["src/"] for name, field in fields.items()}
    return {
        "schema_version": 1,
        "workspace": {"roots": ["/srv/shop"]},
        "rules": [{"id": "X", "archetype": archetype.name, "severity": "fail", "params": params}],
        "checks": [{"commands": ["./qa --all"], "kind": "test"}],
        "roles": [{"pattern": "docs/*", "match": "glob", "kinds": ["doc"]}],
        "gates": [{"id": "g", "order": 1, "binds": ["X"]}],
    }


@given(st.deferred(lambda: st.one_of([spoilt(_model_using(each)) for each in installed().all(Archetype)])))
def test_workspace_models(data):
    Path("model.json").write_bytes(data)
    try:
        model = named_model(Path("model.json").absolute())
    except Problem as problem:
        assert "model.json" in str(problem)
    else:
        judge(model, "cat src/a.py", "sed -i s/a/b/ src/a.py && ./qa --all")


_COMMANDS = [
    b"cd a && sed -n '1,5p' b | head -n 3; git -C x commit -m \"$(cat <<'E'\ntext\nE\n)\"",
    b"for f in a b; do timeout 5 uv run pytest -k x $f || exit 1; done 2>&1 | tail -3; echo ${PIPESTATUS[0]}",
    b"X=1 bash -lc 'find . -name a -exec rm {} \\; && npm run test:unit -- --x' > log; xargs -I{} mv {} b",
    b"if grep -rn -e a --include=b .; then python - <<E\nopen('a','w')\nE\nfi; case $x in a) cp -r a b;; esac",
]


@given(st.lists(st.one_of(map(odd_bytes, _COMMANDS)), min_size=1, max_size=8))
def test_shell_commands(commands):
    judge(ModelSource(), *(command.decode(errors="replace") for command in commands))


_PARAMS = {"arguments": {"limit": 1}, "context": {"cwd": ".", "session_id": "s", "language": "zh"}}
_REQUEST = {"jsonrpc": "2.0", "id": 1, "method": "gate_list", "params": _PARAMS}


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
@given(st.lists(spoilt(_REQUEST) | odd_values([_REQUEST]).map(json.dumps).map(str.encode), max_size=4))
def test_rpc_framing(lines):
    replies, last = io.BytesIO(), json.dumps(_REQUEST | {"id": "last"}).encode()
    Server(io.BytesIO(b"\n".join([*lines, last])), replies).serve()
    answers = list(map(json.loads, replies.getvalue().splitlines()))
    assert [a["result"]["value"]["items"] for a in answers if type(a) is dict and a["id"] == "last"] == [[]]
    assert b"-32603" not in replies.getvalue()
