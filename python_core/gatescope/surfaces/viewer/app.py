"""From a request to a view, and from its page to HTML or JSON."""

from collections.abc import Awaitable, Callable
from urllib.parse import parse_qsl

from fastapi import FastAPI, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from fastapi.staticfiles import StaticFiles
from pydantic import ValidationError

from gatescope.catalog.system import System
from gatescope.catalog.viewing import Serving
from gatescope.messages import Language, Message, Problem, default_language
from gatescope.models import Model, explain
from gatescope.surfaces.viewer.following import Follower
from gatescope.surfaces.viewer.guard import Guard
from gatescope.surfaces.viewer.pages.common import Ask, Query, Site
from gatescope.surfaces.viewer.pages.setup import has_work_items
from gatescope.surfaces.viewer.rendering import STATIC, Renderer
from gatescope.surfaces.viewer.views import VIEWS, View
from gatescope.tools.tool import describe_fault

_MAX_FORM_BYTES = 512 * 1024
_YEAR = 365 * 86_400
_PREFERENCES = {"lang": ("en", "zh"), "theme": ("light", "dark", "auto")}
_KEPT = {*Query.model_fields, "saved"}
_STATUSES = {
    **dict.fromkeys(("SESSION_NOT_FOUND", "RUN_NOT_FOUND", "RULE_UNKNOWN", "TURN_UNKNOWN", "NO_PAGE"), 404),
    **dict.fromkeys(("INTERNAL_ERROR", "SYSTEM_ERROR", "STORE_DAMAGED", "STORE_UNUSABLE"), 500),
    "READ_ONLY": 403,
    "FORM_TOO_LARGE": 413,
}


class Refusal(Model):
    error: Message
    code: str


def _no_page(ask: Ask) -> Model:
    raise Problem(Serving.NO_PAGE())


class Viewer:
    def __init__(self, site: Site, token: str) -> None:
        self.site, self.follower, self._base = site, Follower(site), f"/{token}/"
        self.renderers = {language: Renderer(language, self._base) for language in ("en", "zh")}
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
        self.app = Guard(api, token)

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
        given = {name: value for name, value in request.query_params.items() if value.strip()}
        chosen = {name: given.pop(name) for name, known in _PREFERENCES.items() if given.get(name) in known}
        stored = {name: request.cookies.get(f"gatescope-{name}") for name in _PREFERENCES}
        language = _language((stored | chosen)["lang"], request.headers.get("accept-language", ""))
        try:
            revision = self.follower.pulse().revision if self.site.watching and not as_json else ""
            page, status = self._page(view, request, given, body), 200
        except Exception as error:
            fault, revision = describe_fault(error), ""
            page, status = Refusal(error=fault, code=fault.code), _STATUSES.get(fault.code, 400)
        if isinstance(page, str):
            return RedirectResponse(self._base + "api/" * as_json + page, 303)
        if as_json:
            return Response(
                page.model_dump_json(context={"language": language}), status, None, "application/json"
            )
        text = self.renderers[language].render(
            view.template if status == 200 else "refusal",
            page=page,
            site=self.site,
            section=view.section,
            given={name: value for name, value in given.items() if name in _KEPT},
            revision=revision,
            theme=(stored | chosen)["theme"],
            has_work=has_work_items(self.site),
        )
        response = HTMLResponse(text, status)
        for name, value in chosen.items():
            response.set_cookie(f"gatescope-{name}", value, _YEAR, httponly=True, samesite="strict")
        return response

    def _page(self, view: View, request: Request, given: dict[str, str], body: bytes) -> Model | str:
        try:
            ask = Ask(self.site, Query.model_validate(given), request.path_params.get("subject", ""))
            if request.method != "POST" or not view.change:
                return view.show(ask)
            if not self.site.editable:
                raise Problem(Serving.READ_ONLY())
            if len(body) > _MAX_FORM_BYTES:
                raise Problem(Serving.FORM_TOO_LARGE(limit=_MAX_FORM_BYTES // 1024))
            return view.change(ask, dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
        except ValidationError as error:
            raise Problem(System.ARGUMENTS_INVALID(detail=explain(error))) from None


def _language(chosen: str | None, accepted: str) -> Language:
    if chosen in _PREFERENCES["lang"]:
        return "zh" if chosen == "zh" else "en"
    return "zh" if accepted.lower().startswith("zh") else default_language()
