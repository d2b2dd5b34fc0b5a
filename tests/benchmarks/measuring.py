"""Times whole processes, each with a scratch home, and installs the peers."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).resolve().parents[2]
GATESCOPE = Path(sys.executable).with_name("gatescope")


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    """Of the largest process."""
    output: str
    cpu: float
    """Seconds, of the process and those that it waited for. A busy machine disturbs it less."""

    def __add__(self, other):
        megabytes = max(self.megabytes, other.megabytes)
        return Measured(self.seconds + other.seconds, megabytes, other.output, self.cpu + other.cpu)

    def __truediv__(self, other):
        return f"{self.seconds / other.seconds:.1f} ({self.cpu / other.cpu:.1f})"

    def __str__(self):
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s)"


def best(runs):
    """The least time and the least CPU time, with the most memory."""
    seconds, megabytes, _, cpu = zip(*runs, strict=True)
    return Measured(min(seconds), max(megabytes), "", min(cpu))


def measure(command, home, expect=0, **variables):
    environment = {"HOME": str(home), "PATH": os.environ["PATH"], "DO_NOT_TRACK": "1", **variables}
    started = time.perf_counter()
    process = subprocess.Popen(
        list(map(str, command)),
        cwd=home,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    )
    with process.stdout:
        output = process.stdout.read().decode()
    _, status, used = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == expect, f"{command} exited {process.returncode}: {output[:500]}"
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Measured(time.perf_counter() - started, megabytes, output, used.ru_utime + used.ru_stime)


def peer(requirement, name, program=None):
    """A program from PyPI, or from npm if the requirement starts with `npm:`."""
    folder, from_npm = CHECKOUT / ".cache" / "peers" / name, requirement.startswith("npm:")
    path = folder / ("node_modules/.bin" if from_npm else "bin") / (program or name)
    if from_npm and not path.exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", folder, requirement[4:]], check=True)
    elif not path.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", requirement], check=True)
    return path
