"""What a request asks for beside its path: its query, language and theme."""

from dataclasses import dataclass
from typing import Self

from fastapi import Request, Response

from gatescope.base.messages import Language, default_language

_PREFERENCES = {"lang": ("en", "zh"), "theme": ("light", "dark", "auto")}
_YEAR = 365 * 86_400


@dataclass(frozen=True)
class Visit:
    """A request's query, and the language and theme that it is answered in."""

    given: dict[str, str]
    """The query, less the preferences and what was left empty."""
    chosen: dict[str, str]
    """The preferences that the query sets."""
    language: Language
    theme: str

    @classmethod
    def of(cls, request: Request) -> Self:
        """A preference comes from the query, or else a cookie, or else the browser or the environment."""
        given = {name: value for name, value in request.query_params.items() if value.strip()}
        chosen = {name: given.pop(name) for name, known in _PREFERENCES.items() if given.get(name) in known}
        stored = {
            name: value
            for name, known in _PREFERENCES.items()
            if (value := request.cookies.get(f"gatescope-{name}", "")) in known
        }
        browser_is_chinese = request.headers.get("accept-language", "").lower().startswith("zh")
        wanted = (
            {"lang": "zh" if browser_is_chinese else default_language(), "theme": "auto"} | stored | chosen
        )
        return cls(given, chosen, "zh" if wanted["lang"] == "zh" else "en", wanted["theme"])

    @property
    def reveals(self) -> bool:
        """It is asked for page by page and never remembered, so that a shared screen is safe by default."""
        return self.given.get("reveal") == "1"

    def remembered_in(self, response: Response) -> Response:
        """Set a cookie for each preference that the query chose."""
        for name, value in self.chosen.items():
            response.set_cookie(f"gatescope-{name}", value, _YEAR, httponly=True, samesite="strict")
        return response
