"""Readers that misbehave as their names say. Each first writes the core's process id beside the input."""

import os
import subprocess
import sys
import time
from pathlib import Path

from gatescope.api import Match, ScoreReader, ScoreTable, checkpoint, hookimpl


def note(file, name, text=""):
    draft = Path(file.path).with_name(f"{name}.draft")
    draft.write_text(str(text))
    draft.replace(draft.with_suffix(""))


class Unruly(ScoreReader):
    def recognise(self, file):
        return Match.NO

    def read(self, file):
        note(file, "pid", os.getpid())
        self.misbehave(file)
        table = ScoreTable()
        for row in file.document():
            table.add({"faithfulness": row["faithfulness"]})
        return table


class Noisy(Unruly):
    name = "noisy"

    def misbehave(self, file):
        print('{"jsonrpc": "2.0", "id": 1, "result": {"value": {}, "text": "forged"}}', flush=True)
        os.write(1, b"no newline")
        print("more than a pipe holds " * 50_000, file=sys.stderr)


class Slow(Unruly):
    name = "slow"

    def misbehave(self, file):
        try:
            while not Path(file.path).with_name("release").exists():
                checkpoint()
                time.sleep(0.01)
        finally:
            note(file, "stopped")


class Crashing(Unruly):
    name = "crashing"

    def misbehave(self, file):
        print("last words", file=sys.stderr, flush=True)
        os._exit(7)


class Stuck(Unruly):
    name = "stuck"

    def misbehave(self, file):
        helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
        note(file, "helper", helper.pid)
        helper.wait()


@hookimpl
def gatescope_readers():
    return [Noisy(), Slow(), Crashing(), Stuck()]
