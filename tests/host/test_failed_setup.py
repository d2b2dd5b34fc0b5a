"""DSH stays usable when the core's environment cannot be built."""

import re
import socket

import pytest
from playwright.sync_api import expect

from support.chat_page import chat_page
from support.processes import descendants, survivors
from support.scratch import LIMIT_SECONDS
from support.script import call, write
from support.toolchain import UV


@pytest.fixture
def silent_index(dsh):
    """The only package index is on loopback, and answers nothing."""
    del dsh.env["GATESCOPE_PYTHON"]
    (dsh.python_bin / "uv").symlink_to(UV)
    with socket.create_server(("127.0.0.1", 0)) as index:
        index.settimeout(LIMIT_SECONDS)
        url = f"http://127.0.0.1:{index.getsockname()[1]}/simple"
        dsh.env |= {"UV_DEFAULT_INDEX": url, "UV_HTTP_RETRIES": "0", "UV_HTTP_TIMEOUT": str(LIMIT_SECONDS)}
        yield index


@pytest.mark.parametrize("profile", ["web"])
def test_the_chat_goes_on_while_set_up_hangs_says_so_and_leaves_no_installer(dsh, silent_index):
    dsh.config = {"guard": "remind"}

    with chat_page(dsh) as chat, silent_index.accept()[0]:
        tail = chat.chat("Make a file.", write("made.py", ""), "Done.")
        expect(tail).to_contain_text(re.compile("Not judged.*setting itself up.*Unguarded"))
        processes = descendants(dsh.process.pid)
        dsh.process.terminate()
        dsh.process.wait(LIMIT_SECONDS)
        assert (dsh.workspace / "made.py").exists()
        assert any("pip install" in command for command in processes.values())
        assert not survivors(processes)


def test_under_enforce_no_call_runs_unjudged_before_set_up_has_succeeded(dsh, silent_index):
    dsh.config = {"guard": "enforce"}
    silent_index.close()
    todos = [{"content": "Tell the user.", "status": "pending"}]

    turn = dsh.chat(write("made", ""), call("todo_write", todos=todos), "I could not.")

    assert [result.is_error for result in turn.results] == [True, False]
    assert not (dsh.workspace / "made").exists()
    assert "could not judge this call" in turn.steering[0] and "could not install" in turn.stderr
