"""From a request to a view, and from its page to HTML or JSON."""

import gc
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from gatescope.base.messages import Message, Problem, default_language
from gatescope.base.phrases.system import System
from gatescope.base.phrases.viewing import Serving
from gatescope.base.redaction import masked
from gatescope.base.validation import Model, explain
from gatescope.sessions.queries.context import listed_window
from gatescope.surfaces.viewer.access import AccessCheck
from gatescope.surfaces.viewer.log_watcher import Follower
from gatescope.surfaces.viewer.pages.common import PageRequest, Query, Site
from gatescope.surfaces.viewer.pages.setup import has_work_items
from gatescope.surfaces.viewer.rendering import STATIC, Renderer
from gatescope.surfaces.viewer.request import Visit
from gatescope.surfaces.viewer.views import VIEWS, View
from gatescope.tools.tool import describe_fault

_MAX_FORM_BYTES = 512 * 1024
_SUMS_OVER_THE_STORE = ("overview", "rules", "tokens", "work")
_KEPT = {*Query.model_fields, "saved", "reveal"}
_STATUSES = {
    **dict.fromkeys(("SESSION_NOT_FOUND", "RUN_NOT_FOUND", "RULE_UNKNOWN", "TURN_UNKNOWN", "NO_PAGE"), 404),
    **dict.fromkeys(("INTERNAL_ERROR", "SYSTEM_ERROR", "STORE_DAMAGED", "STORE_UNUSABLE"), 500),
    "READ_ONLY": 403,
    "FORM_TOO_LARGE": 413,
}


class Refusal(Model):
    """The page for a request that cannot be answered."""

    error: Message
    code: str


def _no_page(ask: PageRequest) -> Model:
    raise Problem(Serving.NO_PAGE())


class Viewer:
    """The web application: a route for each view, as HTML and as JSON."""

    def __init__(self, site: Site, token: str) -> None:
        self.site, self.follower, self._base = site, Follower(site), f"/{token}/"
        self._renderers = {language: Renderer(language, self._base) for language in ("en", "zh")}
        api = FastAPI(openapi_url=None)
        api.mount("/static", StaticFiles(directory=STATIC))
        pulse = View("pulse", "", "", lambda ask: self.follower.pulse())
        for view in [*VIEWS, pulse]:
            api.add_route(f"/api/{view.path or 'overview'}", self._endpoint(view, True), self._methods(view))
        for view in VIEWS:
            api.add_route(f"/{view.path}", self._endpoint(view, False), self._methods(view))
        missing = View("", "refusal", "?", _no_page)
        api.add_route("/api/{subject:path}", self._endpoint(missing, True))
        api.add_route("/{subject:path}", self._endpoint(missing, False))
        self.app = AccessCheck(api, token)

    def warm_up(self) -> None:
        """What is slow only once is done before the first page is asked for."""
        self._renderers[default_language()].compile_all()
        listed_window("")
        for view in VIEWS:
            if view.template in _SUMS_OVER_THE_STORE:
                with suppress(Exception):  # the page will say why
                    view.show(PageRequest(self.site, Query()))
        gc.freeze()  # or every full collection would walk the price list again

    @staticmethod
    def _methods(view: View) -> list[str]:
        return ["GET", "POST"] if view.change else ["GET"]

    def _endpoint(self, view: View, as_json: bool) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            body = b""
            async for piece in request.stream():
                if len(body := body + piece) > _MAX_FORM_BYTES:
                    break
            return await run_in_threadpool(self._respond, view, as_json, request, body)

        return endpoint

    def _respond(self, view: View, as_json: bool, request: Request, body: bytes) -> Response:
        visit = Visit.of(request)
        try:
            revision = self.follower.pulse().revision if self.site.watching and not as_json else ""
            page = self._page(view, request, visit.given, body)
            if isinstance(page, str):
                return RedirectResponse(self._base + "api/" * as_json + page, 303)
            page = page if visit.reveals else masked(page)
            return _json(page, visit) if as_json else self._html(view, page, visit, revision)
        except Exception as error:
            fault = describe_fault(error)
            page = Refusal(error=masked(fault), code=fault.code)
            response = (
                _json(page, visit) if as_json else self._html(replace(view, template="refusal"), page, visit)
            )
            response.status_code = _STATUSES.get(fault.code, 400)
            return response

    def _html(self, view: View, page: Model, visit: Visit, revision: str = "") -> Response:
        text = self._renderers[visit.language].render(
            view.template,
            page=page,
            site=self.site,
            section=view.section,
            given={name: value for name, value in visit.given.items() if name in _KEPT},
            revision=revision,
            theme=visit.theme,
            reveals=visit.reveals,
            has_work=has_work_items(self.site),
        )
        return visit.remembered_in(HTMLResponse(text))

    def _page(self, view: View, request: Request, given: dict[str, str], body: bytes) -> Model | str:
        try:
            ask = PageRequest(self.site, Query.model_validate(given), request.path_params.get("subject", ""))
            if request.method != "POST" or not view.change:
                return view.show(ask)
            if not self.site.editable:
                raise Problem(Serving.READ_ONLY())
            if len(body) > _MAX_FORM_BYTES:
                raise Problem(Serving.FORM_TOO_LARGE(limit=_MAX_FORM_BYTES // 1024))
            return view.change(ask, dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
        except ValidationError as error:
            raise Problem(System.ARGUMENTS_INVALID(detail=explain(error))) from None


def _json(page: Model, visit: Visit) -> Response:
    return Response(page.model_dump_json(context={"language": visit.language}), media_type="application/json")
