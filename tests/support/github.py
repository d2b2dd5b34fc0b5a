"""A stand-in for GitHub: a pull request's comments on loopback, and a runner for the Action's own steps."""

import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import yaml

from support.scratch import clean_environment
from support.toolchain import CHECKOUT

TOKEN = "stand-in"


class GitHub:
    def __init__(self, folder):
        self.folder, self.comments, self.writers, self.is_read_only = folder, [], {"ann"}, False
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), type("Handler", (_Handler,), {"github": self}))
        threading.Thread(
            target=self._server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True
        ).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def comment(self, login, body):
        user = {"login": login, "type": "Bot" if login.endswith("[bot]") else "User"}
        self.comments.append(
            {"id": len(self.comments), "user": user, "body": body, "updated_at": "2026-07-02T09:00:00Z"}
        )
        return self.comments[-1]

    def answer(self, method, path, body):
        path, _, query = path.removeprefix("/repos/acme/shop/").partition("?")
        if method != "GET" and self.is_read_only:
            return 403, {}
        match method, path.split("/"):
            case "GET", ["issues", "7", "comments"]:
                size, page = (int(parse_qs(query)[name][0]) for name in ("per_page", "page"))
                return 200, self.comments[(page - 1) * size :][:size]
            case "GET", ["collaborators", login, "permission"]:
                return 200, {"permission": "write" if login in self.writers else "read"}
            case "POST", ["issues", "7", "comments"]:
                return 201, self.comment("github-actions[bot]", body["body"])
            case "PATCH", ["issues", "comments", number]:
                self.comments[int(number)].update(body)
                return 200, {}
        return 404, {}

    def run_action(self, workspace, head, install=False, **inputs):
        """Its `run` steps, as a runner would. Without `install`, this Python stands in for that step's."""
        action = yaml.safe_load((CHECKOUT / "action.yml").read_text(encoding="utf-8"))
        values = {f"inputs.{name}": each["default"] for name, each in action["inputs"].items()}
        values |= {f"inputs.{name.replace('_', '-')}": value for name, value in inputs.items()}
        values |= dict.fromkeys(
            ("steps.python.outputs.python-path", "steps.install.outputs.python"), sys.executable
        )
        values["inputs.token"] = TOKEN
        env = self._environment(head)
        for step in action["runs"]["steps"]:
            if "run" in step and (install or step.get("id") != "install"):
                own = {name: values[text.strip("${ }")] for name, text in step.get("env", {}).items()}
                command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
                done = subprocess.run(
                    command, cwd=workspace, env=env | own, capture_output=True, encoding="utf-8"
                )
                assert "Traceback" not in done.stderr, done.stderr
                done.outputs = dict(line.split("=", 1) for line in self._read("GITHUB_OUTPUT").splitlines())
                values |= {
                    f"steps.{step.get('id')}.outputs.{name}": text for name, text in done.outputs.items()
                }
                if done.returncode:
                    break
        done.summary = self._read("GITHUB_STEP_SUMMARY")
        return done

    def _environment(self, head):
        event = {"pull_request": {"number": 7, "base": {"ref": "main"}, "head": {"sha": head}}}
        files = dict.fromkeys(("GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_ENV"), "")
        env = clean_environment(self.folder)
        for name, text in (files | {"GITHUB_EVENT_PATH": json.dumps(event)}).items():
            (self.folder / name).write_text(text)
            env[name] = str(self.folder / name)
        return env | {
            "GITHUB_ACTION_PATH": str(CHECKOUT),
            "GITHUB_API_URL": f"http://127.0.0.1:{self._server.server_port}",
            "GITHUB_REPOSITORY": "acme/shop",
            "RUNNER_TEMP": str(self.folder),
            "no_proxy": "127.0.0.1",
        }

    def _read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        is_known = self.headers["Authorization"] == f"Bearer {TOKEN}"
        status, answer = self.github.answer(self.command, self.path, body) if is_known else (401, {})
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST = do_PATCH = respond

    def log_message(self, *_):
        pass
