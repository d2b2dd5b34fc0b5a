import re

from msgspec import Struct

from gatescope.api import (
    MAIN,
    Archetype,
    Change,
    Cite,
    Findings,
    McpCall,
    Model,
    Phrases,
    Preset,
    Prompt,
    SessionEnd,
    ToolCall,
    Tools,
    cite,
    failed,
    passed,
)

_ASKS_FOR_IT = re.compile(
    r"\b(browser|chrome|devtools|screenshot|website|web ?page)\b|https?://|浏览器|截图|网页"
)
_FRONTEND = ".tsx .jsx .ts .js .mjs .css .scss .less .html .vue .svelte .astro .jinja .j2 .erb .hbs"


class Say(Phrases):
    TITLE = "Browser ration", "节制使用浏览器"
    BROWSER_NEEDLESS = (
        "The browser was used, though no frontend file changed.",
        "没有修改前端文件，却使用了浏览器。",
    )
    BROWSER_WARRANTED = (
        "The browser was asked for, or served frontend work.",
        "浏览器是被要求使用的，或用于前端工作。",
    )
    BROWSER_UNUSED = "The browser was not used.", "没有使用浏览器。"


class ToolRation(Archetype):
    """In a session that edits files, the browser's costly tools are kept for frontend work."""

    name = "tool-ration"
    scope = "session"
    presets = [Preset("R5", Say.TITLE())]

    class Params(Model):
        browser_prefixes: list[str] = ["mcp__chrome-devtools__", "mcp__claude-in-chrome__"]
        edit_tools: Tools = Tools(["Edit", "Write", "MultiEdit"])
        frontend_exts: list[str] = _FRONTEND.split()
        frontend_role_kind: str | None = None

    class State(Struct):
        edit: Cite | None = None
        browser: Cite | None = None
        warranted: bool = False

    params: Params
    state: State

    def on_prompt(self, prompt: Prompt) -> None:
        if prompt.window == MAIN and not self.state.warranted:
            self.state.warranted = bool(_ASKS_FOR_IT.search(prompt.text.lower()))

    def on_change(self, change: Change) -> None:
        if change.happened and self.params.edit_tools.cover(change):
            self.state.edit = self.state.edit or cite(change)
            self.state.warranted = self.state.warranted or self._is_frontend(change.path)

    def on_mcp_call(self, call: McpCall | ToolCall) -> None:
        if call.happened and call.tool.startswith(tuple(self.params.browser_prefixes)):
            self.state.browser = self.state.browser or cite(call)

    on_tool_call = on_mcp_call

    def on_session_end(self, end: SessionEnd) -> Findings:
        edit, browser = self.state.edit, self.state.browser
        if edit and browser and not self.state.warranted:
            yield failed(Say.BROWSER_NEEDLESS(), browser, edit, turn=browser.turn)
        elif edit:
            yield passed(
                Say.BROWSER_WARRANTED() if browser else Say.BROWSER_UNUSED(), browser, edit, turn=edit.turn
            )

    def _is_frontend(self, path: str) -> bool:
        if self.params.frontend_role_kind and self.workspace.has_roles:
            return self.params.frontend_role_kind in self.workspace.kinds(path)
        return path.lower().endswith(tuple(self.params.frontend_exts))


PROVIDES = [ToolRation()]
