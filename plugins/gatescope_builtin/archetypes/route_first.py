from msgspec import Struct

from gatescope.api import (
    MAIN,
    Action,
    Archetype,
    Event,
    Findings,
    Model,
    Outcome,
    Phrases,
    Preset,
    Prompt,
    Read,
    Run,
    Search,
    Tools,
    Words,
    failed,
    passed,
)


class Say(Phrases):
    TITLE = "Index first", "先查索引"
    SEARCHED_FIRST = (
        "It searched the code before it consulted {markers}.",
        "在查阅 {markers} 之前就搜索了代码。",
    )
    ROUTED_FIRST = "It consulted {marker} before any search.", "在搜索之前先查阅了 {marker}。"


class RouteFirst(Archetype):
    """When a prompt is about the domain, the project's index is consulted before the code is searched."""

    name = "route-first"
    presets = [Preset("R1", Say.TITLE())]

    class Params(Model):
        domain_keywords: Words = Words()
        onto_markers: Words = Words()
        search_tools: Tools = Tools(["Grep"])

    class State(Struct):
        open: bool = False

    params: Params
    state: State

    def handlers(self, event_type: type[Event]) -> list[str]:
        return super().handlers(event_type) if self.params.onto_markers else []

    def on_prompt(self, prompt: Prompt) -> None:
        if prompt.window == MAIN and not prompt.midturn:
            self.state.open = bool(self.params.domain_keywords.find(prompt.text))

    def on_action(self, action: Action) -> Findings | None:
        return self._judge(action) if self.state.open and action.outcome is not Outcome.REFUSED else None

    def _judge(self, action: Action) -> Findings:
        if marker := self.params.onto_markers.find(_consulted(action)):
            self.state.open = False
            yield passed(Say.ROUTED_FIRST(marker=marker[0]), action)
        elif self.params.search_tools.cover(action):
            self.state.open = False
            yield failed(Say.SEARCHED_FIRST(markers=", ".join(self.params.onto_markers)), action)


def _consulted(action: Action) -> str:
    """What an action turns to. To echo a name, or to search for it, is not to consult it."""
    if isinstance(action, Read | Search):
        return action.path
    if isinstance(action, Run):
        return "" if action.tool in ("echo", "printf", "grep", "rg") else action.text
    return action.tool


PROVIDES = [RouteFirst()]
