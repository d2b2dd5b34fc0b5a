"""The verdicts that Gatescope's own score gates gave in this session."""

import re

from msgspec import Struct

from gatescope.api import Cite, McpCall, Run, ToolCall, Verdict, cite, digest

_MOST_KEPT = 20
_GATE_TOOLS = ("gate_check", "gate_replay", "gate_batch")
_VERDICT = re.compile(r'^\W*(PASS|FAIL|REVIEW)\b|"verdict": ?"(PASS|FAIL|REVIEW)"', re.MULTILINE)
_LOOSER = re.compile(r"looser|更宽松")


class GateRun(Struct, array_like=True):
    cite: Cite
    verdict: Verdict


class ScoreGates(Struct):
    runs: dict[str, GateRun] = {}
    """The latest of each question. A PASS under other arguments, such as a looser policy, replaces nothing."""

    def note_call(self, call: McpCall | ToolCall) -> None:
        if call.tool.endswith(_GATE_TOOLS):
            self._note(call.arguments, cite(call), call.output)

    def note_run(self, run: Run, output: str) -> None:
        words = [word for word in run.layers[-1][1:] if word != "--json"]
        if words[:1] in (["check"], ["replay"], ["batch"]):
            self._note(" ".join(words), cite(run), output)

    def _note(self, question: str, step: Cite, output: str) -> None:
        found = _VERDICT.search(output)
        if found and not _LOOSER.search(output):
            earlier = [item for item in self.runs.items() if item[0] != digest(question)][-_MOST_KEPT:]
            self.runs = dict(earlier) | {digest(question): GateRun(step, Verdict(found[1] or found[2]))}
