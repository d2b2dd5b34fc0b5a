"""A DSH session's events, brought to the guard as the bridge brings them."""

import json
import uuid

import pytest

from gatescope.tools.dsh import HOST_TOOLS, news
from gatescope.tools.tool import Caller

TOOLS = {tool.name: tool for tool in HOST_TOOLS}


class Session:
    logs = None

    def __init__(self, cwd, header=None):
        self.header = header or {"version": 4, "id": str(uuid.uuid4()), "createdAt": 1, "cwd": str(cwd)}
        self.cwd, self.events, self.sent, self.turn = cwd, [], 0, 0

    def relative(self, **header):
        """A fork, or with an `origin` a subagent. It has no events yet."""
        return Session(
            self.cwd, self.header | {"id": str(uuid.uuid4()), "parentSession": self.header["id"]} | header
        )

    @property
    def now(self):
        return self.events[-1]["time"] if self.events else 1000

    def add(self, kind, **data):
        self.events.append({"type": kind, "seq": len(self.events), "time": self.now + 100, "data": data})
        return self

    def user(self, text="Fix it.", kind="user"):
        self.turn += 1
        self.started = self.add("turn/start", turn=self.turn).now
        return self.add("user/message", source={"kind": kind}, content=_text(text))

    def end(self, reply):
        return self.say(reply).add("turn/end")

    def say(self, text):
        return self.add("assistant/message", message={"content": _text(text)}, usage={})

    def call(self, tool, output="ok", **arguments):
        call = str(len(self.events))
        self.add("tool/call", callId=call, name=tool, arguments=json.dumps(arguments))
        return self.add("tool/result", message={"toolCallId": call, "content": _text(output)})

    def edit(self):
        return self.call("edit", file_path="calc.py", old_string="-", new_string="+")

    def run(self, command, code=0):
        return self.call("bash", f"[exit code: {code}]" if code else "ok", command=command)

    def ask(self, method, **arguments):
        thread = {"header": self.header, "after": self.sent - 1, "events": self.events[self.sent :]}
        self.sent = len(self.events)
        caller = Caller(self.cwd, self.header["id"], logs=self.logs)
        answer = TOOLS[method]({"threads": [thread], **arguments}, caller)
        if method != "guard_follow" and answer.value("en").get("reason_codes") == ["EVENTS_MISSED"]:
            self.sent = 0
            return self.ask(method, **arguments)
        return answer.value("en")

    def shown(self, *turns, **arguments):
        """What the chat shows under these turns, by default the last."""
        return self.ask("chat_turns", turns=turns or [self.turn], **arguments)["turns"]

    def restart(self):
        """The core forgets the session, and the log has only what DSH wrote."""
        news._STREAMS._kept.clear()
        self.sent = 0
        for event in self.events:
            event["data"].pop("listing", None)
        return self

    def before(self, tool="bash", **arguments):
        answer = self.ask(
            "guard_before", thread=self.header["id"], tool=tool, arguments=arguments, enforce=True
        )
        return "\n".join(answer["objections"])

    def release(self):
        TOOLS["release"]({}, Caller(self.cwd, self.header["id"]))

    def stop(self, **options):
        return "\n".join(self.ask("guard_stop", **options)["objections"])


def _text(text):
    return [{"type": "text", "text": text}]


@pytest.fixture
def session(tmp_path):
    """Starts a session in a workspace with these rules."""

    def start(*rules):
        (tmp_path / ".gatescope").mkdir(exist_ok=True)
        model = {"schema_version": 1, "rules": rules}
        (tmp_path / ".gatescope/workspace-model.json").write_text(json.dumps(model))
        return Session(tmp_path).user()

    return start
