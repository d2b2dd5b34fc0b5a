"""The real `gatescope` command serving from a scratch home, and a plain client for it."""

import http.client
import json
import re
import signal
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from support.scratch import clean_environment, search_path
from support.toolchain import CHECKOUT

_SOURCES = search_path(CHECKOUT / "python_core", CHECKOUT / "plugins")
GROUP = pytest.mark.xdist_group("viewer")
DESK, PHONE = {"width": 1280, "height": 800}, {"width": 420, "height": 800}


@dataclass(frozen=True)
class Answer:
    status: int
    headers: http.client.HTTPMessage
    text: str


@dataclass(frozen=True)
class Served:
    url: str
    home: Path
    said: str
    """What the command printed before the address."""

    def ask(self, path, form=None, **headers):
        """A path that starts with a slash goes without the token."""
        address = urlsplit(self.url)
        target, body = path if path.startswith("/") else address.path + path, form and urlencode(form)
        with closing(http.client.HTTPConnection(address.netloc)) as connection:
            connection.request("GET" if form is None else "POST", target, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read().decode())

    def json(self, path):
        answer = self.ask(f"api/{path}")
        assert answer.status == 200, answer.text
        return json.loads(answer.text)

    def session(self, words):
        return self.json(f"sessions?{urlencode({'q': words})}")["sessions"][0]["id"]


def environment(home, **variables):
    folders = {"GATESCOPE_STATE_DIR": str(home / "state"), "GATESCOPE_CONFIG_DIR": str(home / "config")}
    return clean_environment(home) | folders | {"PYTHONPATH": _SOURCES} | variables


@contextmanager
def serving(home, *arguments, cwd=None, **variables):
    """On leaving, Ctrl-C must end it cleanly, with nothing on standard error."""
    command = [sys.executable, "-m", "gatescope", *arguments]
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with (
        (home / "stderr.txt").open("w+") as errors,
        subprocess.Popen(
            command, cwd=cwd or home, env=environment(home, **variables), stderr=errors, **options
        ) as process,
    ):
        try:
            said = ""
            while not (address := re.search(r"http://\S+", line := process.stdout.readline())):
                assert line, said + (home / "stderr.txt").read_text()
                said += line
            yield Served(address[0], home, said)
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate(timeout=60)
    assert process.returncode == 0 and "Traceback" not in (home / "stderr.txt").read_text()


def overflow(page):
    """How many pixels the page can be scrolled sideways."""
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")
