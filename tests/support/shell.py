"""A command with its result, analysed, and its checks in a few words."""

from gatescope.api import Check, Command, Outcome, Run
from gatescope.sessions.shell.analysis import Analyser


def steps(text, code=0, output="", shell="posix"):
    outcome = Outcome.FAILED if code else Outcome.PASSED
    result = {"outcome": outcome, "exit_code": code, "output": output, "size": len(output)}
    return Analyser().steps(Command(tool="Bash", text=text, cwd="/p", shell=shell, **result))


def checks(*command, **more):
    return [step for step in steps(*command, **more) if isinstance(step, Check)]


def told(text, code=0, output=""):
    """Such as `test failed 3/1/0 [test_tax]; push passed`. The numbers are passed, failed and skipped."""
    return "; ".join(filter(None, map(_told, steps(text, code, output)))) or "none"


def _told(step):
    if isinstance(step, Run) and step.layers[-1][:2] in (["git", "commit"], ["git", "push"]):
        return f"{step.layers[-1][1]} {step.outcome}"
    if not isinstance(step, Check):
        return ""
    words = [
        step.via,
        step.kind,
        step.outcome + "?" * step.suspected,
        "empty" * step.empty,
        "cached" * step.cached,
        f"{step.passed}/{step.failed}/{step.skipped}" * (step.passed is not None),
        f"[{', '.join(step.failures)}]" * bool(step.failures),
    ]
    return " ".join(filter(None, words))
