"""The plugin as a user gets it: `dsh plugin add`, no variable set, and a Python environment of its own."""

import json
import tarfile

import pytest

from support.dsh import PACKAGE
from support.processes import descendants
from support.scratch import clean_environment, commit_all, copy_checkout, run
from support.script import bash, call, forbid, gate_check
from support.toolchain import NPM, UV

# One worker runs them all, so the environment is built once.
pytestmark = pytest.mark.xdist_group("install")


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """The same code in each form that `dsh plugin add` takes."""
    root = tmp_path_factory.mktemp("sources")
    folder, env = commit_all(copy_checkout(root / "gatescope")), clean_environment(root)
    run(NPM, "pack", "--pack-destination", root, cwd=folder, env=env)
    return {"tarball": next(root.glob("*.tgz")), "folder": folder, "git": f"git+{folder.as_uri()}"}


@pytest.fixture(scope="module")
def data_home(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture
def user(bare_dsh, data_home):
    del bare_dsh.env["GATESCOPE_STATE_DIR"]
    bare_dsh.env["XDG_DATA_HOME"] = str(data_home)
    (bare_dsh.python_bin / "uv").symlink_to(UV)  # pip is slower, and tests/bridge covers it.
    return bare_dsh


def environments(data_home):
    return list(data_home.glob("gatescope/environments/*/*"))


def save_with_faithfulness(folder, name, score):
    rows = json.loads((folder / "scores.json").read_text())
    rows[0]["faithfulness"] = score
    (folder / name).write_text(json.dumps(rows))


def status_of_first_run(seen):
    return call(
        "gatescope_gate_status", run_id=next(each for each in seen.results if not each.is_error).run_id
    )


def test_each_verdict_reaches_the_model_and_a_changed_file_ends_the_pass(user, sources, data_home):
    user.plugin("add", sources["tarball"])
    save_with_faithfulness(user.workspace, "low.json", 0)
    save_with_faithfulness(user.workspace, "gap.json", None)
    processes = {}

    def change_the_file(seen):
        processes.update(descendants(user.process.pid))
        save_with_faithfulness(user.workspace, "scores.json", 0.99)
        return status_of_first_run(seen)

    user.config = {"guard": "enforce"}  # so the first call waits for the environment, and is then judged
    forbid(user.workspace, "touch")
    denied, passed, failed, unsure, fresh, stale = user.chat(
        bash("touch made"),
        gate_check("scores.json"),
        gate_check("low.json"),
        gate_check("./gap.json"),
        status_of_first_run,
        change_the_file,
        "Done.",
    ).results

    assert "no-way" in denied.text
    assert (passed.verdict, failed.verdict, unsure.verdict) == ("PASS", "FAIL", "REVIEW")
    assert "faithfulness: mean 0.8611 >= 0.8" in passed.text
    for result in (failed, unsure):
        assert result.find("Why: (.+)").startswith("faithfulness")
    assert len({passed.run_id, failed.run_id, unsure.run_id}) == 3
    assert (fresh.verdict, stale.verdict) == ("PASS", "REVIEW")
    assert "scores.json" in stale.text

    [environment] = environments(data_home)
    [core] = processes.values()
    assert core.startswith(str(environment))


def test_every_source_and_the_bundled_command_share_one_environment_and_its_receipts(
    user, sources, data_home
):
    user.plugin("add", sources["folder"])
    [before] = user.chat(gate_check(), "Done.").results

    user.plugin("remove", PACKAGE)
    assert PACKAGE not in (user.profile_folder / "package.json").read_text()  # pnpm leaves a folder's link.
    user.plugin("add", sources["git"])
    assert (user.profile_folder / "node_modules" / PACKAGE).resolve() != sources["folder"].resolve()
    [after] = user.chat(call("gatescope_gate_status", run_id=before.run_id), "Done.").results
    assert (after.verdict, after.run_id) == ("PASS", before.run_id)

    status = user.run(user.command, "status", before.run_id, "--json")
    assert (json.loads(status.stdout)["current_verdict"], status.stderr) == ("PASS", "")
    save_with_faithfulness(user.workspace, "low.json", 0)
    failed = user.run(user.command, "check", "low.json", "--policy", "policy.json", expect=1)
    assert failed.stdout.startswith("FAIL")
    assert len(environments(data_home)) == 1  # A source that lacked a file would have built a second.


def test_the_tarball_holds_nothing_for_developers(sources):
    with tarfile.open(sources["tarball"]) as tarball:
        names = tarball.getnames()
    folders = {name.split("/")[1] for name in names if name.count("/") > 1}
    assert folders == {"bridge", "examples", "plugins", "python_core", "schemas"}
    assert not [name for name in names if "/examples/plugin/" in name or name.endswith(".pyc")]


def test_the_tarball_has_no_install_script(sources):
    # pnpm 10 would skip one in silence, and later versions refuse the package.
    with tarfile.open(sources["tarball"]) as tarball:
        scripts = json.load(tarball.extractfile("package/package.json"))["scripts"]
    assert not scripts.keys() & {"preinstall", "install", "postinstall", "prepare", "prepack"}
