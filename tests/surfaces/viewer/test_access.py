"""Who is let in, and what a bad address gets."""

import json
from urllib.parse import urlsplit

import pytest

from gatescope.surfaces.viewer.views import VIEWS
from surfaces.viewer.serving import GROUP

pytestmark = GROUP


def test_it_listens_on_loopback_with_a_strict_policy(demo):
    policy = demo.ask("").headers["Content-Security-Policy"]
    assert urlsplit(demo.url).hostname == "127.0.0.1"
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    assert demo.ask("").headers["Cache-Control"] == "no-store"


def test_no_route_answers_without_the_token(demo):
    token, session = urlsplit(demo.url).path.strip("/"), demo.session("slow search")
    paths = [view.path.replace("{subject:path}", session) for view in VIEWS] + ["pulse", "static/base.css"]
    for start in ("/", "/api/", f"/{token[:-1]}/", f"/{token}0/api/"):
        for path in paths:
            for answer in (demo.ask(start + path), demo.ask(start + path, {"do": "save"})):
                assert answer.status == 403 and token not in answer.text


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9000"}, 200),
        ({"Host": "shop.example"}, 403),
        ({"Host": "127.0.0.1.shop.example"}, 403),
        ({"Origin": "http://shop.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(demo, headers, status):
    assert demo.ask("api/sessions", **headers).status == status


def test_no_edit_refuses_every_change_and_offers_none(demo):
    session, before = demo.session("slow search"), demo.json("setup")["rules"]
    for view in (view for view in VIEWS if view.change):
        path = view.path.replace("{subject:path}", session) + "?rule=R7"
        refusal = demo.ask(f"api/{path}", {"do": "remove", "pattern": "plans/"})
        assert (refusal.status, json.loads(refusal.text)["code"]) == (403, "READ_ONLY")
        assert "<button" not in demo.ask(path).text
    assert demo.json("setup")["rules"] == before


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("sessions/nobody", 404, "nobody"),
        ("rules/R99", 404, "R99"),
        ("receipts/0000aaaa", 404, "0000aaaa"),
        ("static/../app.py", 404, ""),
        ("nowhere", 404, "no such page"),
        ("sessions?since=yesterday", 400, "since"),
        ("sessions?page=0", 400, "page"),
        ("setup?project=/no/such/folder", 400, "does not exist"),
        ("sessions?page=99", 200, "Previous"),
        ("sessions?q=%25%27%00%ff", 200, "Nothing matches"),
    ],
)
def test_a_bad_address_gets_a_reason(demo, path, status, words):
    answer = demo.ask(path)
    assert answer.status == status and words in answer.text
