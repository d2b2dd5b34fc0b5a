"""Gatescope checks claims against existing evidence and answers PASS, FAIL or REVIEW."""

__version__ = "0.1.0"
__all__ = ["GateResult", "Verdict", "check"]

TYPE_CHECKING = False  # every hook call imports this package, and `typing` takes as long as the rest
if TYPE_CHECKING:
    from gatescope.base.verdict import Verdict
    from gatescope.surfaces.library import check
    from gatescope.tools.gate_result import GateResult
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from gatescope.surfaces import library

        return getattr(library, name)
