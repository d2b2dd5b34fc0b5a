"""Third parties' plugins in the real DSH, installed through config `plugins` into one environment."""

import json
import shutil

from plugin_host import tutorial
from support.script import AUDIT, call, edit, plant_bug, read
from support.toolchain import CHECKOUT, UV


def test_the_tutorials_plugin_and_the_example_give_verdicts_in_chat(bare_dsh, tmp_path, home):
    dsh, repo = bare_dsh, bare_dsh.workspace
    assert "3 passed" in tutorial.write_and_test_the_package(tmp_path, home)
    example = shutil.copytree(CHECKOUT / "examples" / "plugin", tmp_path / "example")
    [row] = tutorial.blocks("yaml")
    requirements = json.loads(row.text.partition("plugins:")[2].replace("/path/to", tmp_path.as_posix()))
    dsh.config = {"plugins": [*requirements, str(example)]}
    (dsh.python_bin / "uv").symlink_to(UV)
    dsh.plugin("add", CHECKOUT)

    [written] = tutorial.blocks("json")
    model = json.loads(written.text)
    model["rules"] += [{"id": "no-silencing", "severity": "fail"}, {"id": "R7", "enabled": False}]
    for name, content in {written.path: json.dumps(model), "migrations/001.sql": "age int\n"}.items():
        (repo / name).parent.mkdir()
        (repo / name).write_text(content)
    plant_bug(repo)
    timings, policy = (str(example / "tests" / name) for name in ("timings.json", "steady.toml"))

    turn = dsh.chat(
        [read("migrations/001.sql"), read("calc.py")],
        edit("migrations/001.sql", "int", "text"),
        AUDIT,
        edit("calc.py", "a - b", "a - b  # noqa"),
        AUDIT,
        call("gatescope_gate_check", archive_path=timings, policy_path=policy),
        "I broke two rules.",
    )

    first, _, second, steady = turn.results[3:]
    [promised] = tutorial.blocks("text")
    assert first.text.startswith(promised.text), first.text
    assert second.verdict == "FAIL"
    assert second.find("no-silencing is violated in turn 1: (.+?) Mend") == "calc.py gained `# noqa`."
    assert steady.verdict == "PASS"
    assert "seconds sleep 0.2 varies by" in steady.text

    listed = dsh.run(dsh.command, "plugins")
    assert ("frozen-migrations" in listed.stdout, listed.stderr) == (True, "")
