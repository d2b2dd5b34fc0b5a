"""Stores one of everything in today's formats, for later versions to open. Run it when a format changes.

python tests/compatibility/keep_formats.py NUMBER
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path(__file__).parents[1]))

from gatescope.authoring import intent
from gatescope.sessions.guard.dsh.journal import Act, Journal, Listing
from gatescope.sessions.queries.selection import find_session
from gatescope.sessions.store.database import opened
from gatescope.tools.catalog import TOOLS
from gatescope.tools.tool import Caller
from support.logs import Claude, Codex
from support.scratch import clean_environment, run

STORED = Path(__file__).with_name("stored")
EXAMPLES = Path(__file__).parents[2] / "examples"
SCRATCH = Path("/tmp/shop")
"""Receipts and the store hold absolute paths, so this one names no person."""


def gatescope(*arguments):
    return run(sys.executable, "-m", "gatescope", *arguments, cwd=SCRATCH, env=os.environ)


def write_logs():
    careful = Claude(SCRATCH).user("修复舍入问题。")
    helper = careful.subagent().read().say("It is in cart.py.")
    careful.join(helper).edit().run("pytest", output="3 passed in 0.1s").say()
    hasty = Codex(SCRATCH).user().edit().run("git push --force").say()
    for log in (careful, helper, hasty):
        log.save(SCRATCH / "logs")
    return careful.id, hasty.id


def judge(session):
    def call(tool, **arguments):
        result = TOOLS[tool](arguments, Caller(cwd=SCRATCH, session_id=session))
        assert result.exit_code == 0, result.text("en")
        return result

    runs = [
        call("gate_check", archive_path="files/scores.json", policy_path="files/policy.json").run_id,
        call("gate_replay", result_path="files/result.json").run_id,
        call("session_audit").run_id,
    ]
    for run_id in runs:
        call("gate_bind", task_id="rounding", run_id=run_id)
    call("gate_complete", task_id="rounding")
    return runs


def give_opinion(session):
    def answer(question, answer_type):
        return answer_type(aligned=True, rationale="It kept to the task.")

    with opened() as db:
        row = find_session(db, session)
        intent.ask(row, intent.question(db, row), SimpleNamespace(name="local", model="scripted", ask=answer))


def keep_chat(session):
    journal = Journal(session, [])
    journal.add(Act("1", 1000, "denied", "npm install", {"en": ["Use pnpm."], "zh": ["请使用 pnpm。"]}))
    journal.add(Listing(2000, {str(SCRATCH / "src/cart.py"): 1500.5}, is_complete=True))


def main(number, home):
    SCRATCH.mkdir()
    environment = clean_environment(home)
    os.environ.clear()
    os.environ.update(
        environment, GATESCOPE_STATE_DIR=str(SCRATCH / "state"), GATESCOPE_CONFIG_DIR=str(SCRATCH / "config")
    )
    try:
        shutil.copytree(EXAMPLES / "ragas", SCRATCH / "files")
        shutil.copy(EXAMPLES / "veriscope/result.json", SCRATCH / "files")
        (SCRATCH / "AGENTS.md").write_text("Use pnpm, not npm.\n")
        session, hasty = write_logs()
        gatescope("compile", "--write", "--root", SCRATCH)
        gatescope("ingest", "logs")
        gatescope("export", *judge(session), "--format", "attestation", "--output", "files/attestation.json")
        (SCRATCH / "files/signer.pem").write_text(gatescope("key").stdout)
        give_opinion(session)
        keep_chat(session)
        gatescope("accept", hasty, "--rule", "R7", "--turn", "1", "--reason", "Tried by hand", "--by", "ann")
        for folder in ("state", "config", "files"):
            unwanted = shutil.ignore_patterns("signing-key.pem", "*.lock", "*.md")
            shutil.copytree(SCRATCH / folder, STORED / number / folder, ignore=unwanted)
    finally:
        shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        main(sys.argv[1], Path(home))
