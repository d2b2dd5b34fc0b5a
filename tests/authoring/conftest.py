import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from textwrap import dedent
from threading import Thread

import pytest

from support.logs import Claude


class Shop:
    """A checkout in which the command line runs, and the logs of the agents that worked there."""

    def __init__(self, root, home):
        self.root, self.logs = root, home / ".claude" / "projects" / "shop"
        self.model_path = home / "config" / "workspaces" / "shop" / "workspace-model.json"
        (root / ".git").mkdir(parents=True)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = dedent(content) if isinstance(content, str) else json.dumps(content)
        path.write_text(text, encoding="utf-8")
        return path

    def session(self, prompt="Fix the rounding."):
        return Claude(self.root).user(prompt)

    def store(self, log):
        log.save(self.logs)
        return log.id

    @property
    def model(self):
        return json.loads(self.model_path.read_bytes())


@pytest.fixture
def shop(gatescope, tmp_path, home, monkeypatch):
    made = Shop(tmp_path / "shop", home)
    monkeypatch.chdir(made.root)
    return made


@pytest.fixture
def llm(monkeypatch):
    """A chat-completions endpoint on loopback. It gives `answer`, with `status`, and keeps its `requests`."""

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.requests.append({"path": self.path, "key": self.headers["Authorization"], **body})
            text = server.answer if isinstance(server.answer, str) else json.dumps(server.answer)
            choice = {"message": {"role": "assistant", "content": text}, "finish_reason": server.ending}
            reply = json.dumps({"choices": [choice]}).encode()
            self.send_response(server.status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        server.requests, server.answer, server.status = [], {}, 200
        server.ending = "stop"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("GATESCOPE_LLM_PROVIDER", "local")
        monkeypatch.setenv("GATESCOPE_LLM_MODEL", "scripted")
        monkeypatch.setenv("GATESCOPE_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1")
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
