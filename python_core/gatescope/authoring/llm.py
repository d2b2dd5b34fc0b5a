"""The one place from which Gatescope calls a language model. Every provider is asked in OpenAI's protocol."""

import json
import os
from dataclasses import dataclass
from importlib.util import find_spec
from typing import NamedTuple, Self, TypeVar
from urllib.parse import urlsplit

from pydantic import BaseModel, ValidationError

from gatescope.base.messages import Problem
from gatescope.base.phrases.authoring import Llm
from gatescope.base.validation import explain

A = TypeVar("A", bound=BaseModel)

_SECONDS_TO_ANSWER = 300


class _Endpoint(NamedTuple):
    url: str
    key_variable: str


ENDPOINTS = {
    "anthropic": _Endpoint("https://api.anthropic.com/v1/", "ANTHROPIC_API_KEY"),
    "gemini": _Endpoint("https://generativelanguage.googleapis.com/v1beta/openai/", "GEMINI_API_KEY"),
    "deepseek": _Endpoint("https://api.deepseek.com/", "DEEPSEEK_API_KEY"),
    "openai": _Endpoint("https://api.openai.com/v1/", "OPENAI_API_KEY"),
    "local": _Endpoint("", "GATESCOPE_LLM_API_KEY"),
}


@dataclass(frozen=True)
class Provider:
    """A language model, and the address at which it is asked."""

    name: str
    model: str
    url: str

    @classmethod
    def chosen(cls, name: str | None = None, model: str | None = None) -> Self:
        """As given, or as the environment says. Raises a Problem that says what is missing."""
        name = (name or os.environ.get("GATESCOPE_LLM_PROVIDER") or "none").lower()
        if name not in ENDPOINTS:
            raise Problem(Llm.NO_PROVIDER(names=", ".join(ENDPOINTS)))
        model = model or os.environ.get("GATESCOPE_LLM_MODEL") or ""
        url, key = os.environ.get("GATESCOPE_LLM_URL") or ENDPOINTS[name].url, ENDPOINTS[name].key_variable
        needed = {
            "GATESCOPE_LLM_MODEL": model,
            "GATESCOPE_LLM_URL": url.startswith(("http://", "https://")),
            key: name == "local" or os.environ.get(key),
        }
        if unset := [variable for variable, value in needed.items() if not value]:
            raise Problem(Llm.NOT_CONFIGURED(provider=name, variables=", ".join(unset)))
        if not find_spec("openai"):
            raise Problem(Llm.NO_CLIENT())
        return cls(name, model, url)

    @property
    def host(self) -> str:
        """Where a request goes, for the person who is asked to consent. It holds no credentials."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    def ask(self, question: str, answer_type: type[A]) -> A:
        """Sends `question` once, and nothing else. Providers differ on structured output, so it is checked here."""
        import openai

        key = os.environ.get(ENDPOINTS[self.name].key_variable) or "none"
        try:
            with openai.OpenAI(
                api_key=key, base_url=self.url, timeout=_SECONDS_TO_ANSWER, max_retries=0
            ) as client:
                reply = client.chat.completions.create(
                    model=self.model, messages=[{"role": "user", "content": question}]
                )
            if reply.choices[0].finish_reason == "length":
                raise Problem(Llm.ANSWER_CUT(host=self.host))
            text = (reply.choices[0].message.content or "").rpartition("</think>")[2]
            return answer_type.model_validate(json.JSONDecoder().raw_decode(text, text.index("{"))[0])
        except openai.APIStatusError as error:  # its body may echo the key
            raise Problem(_refusal(error.status_code)(host=self.host, status=error.status_code)) from None
        except openai.APIConnectionError:
            raise Problem(Llm.LLM_UNREACHABLE(host=self.host)) from None
        except Problem:
            raise
        except ValidationError as error:
            raise Problem(Llm.ANSWER_INVALID(host=self.host, detail=explain(error))) from None
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise Problem(Llm.ANSWER_NOT_JSON(host=self.host)) from None


def _refusal(status: int) -> Llm:
    known = {
        401: Llm.LLM_REFUSED,
        403: Llm.LLM_REFUSED,
        404: Llm.LLM_REFUSED,
        402: Llm.NO_CREDIT,
        429: Llm.LIMITED,
    }
    return known.get(status, Llm.PROVIDER_DOWN if status >= 500 else Llm.REQUEST_REJECTED)
