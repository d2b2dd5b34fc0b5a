"""A score gate as an assertion."""

from typing import Any

import gatescope


def assert_passes(
    scores: Any, policy: Any = None, baseline: Any = None, **options: Any
) -> "gatescope.GateResult":
    """Takes the arguments of `gatescope.check`, or its result. Anything but a PASS fails with the reasons."""
    __tracebackhide__ = True  # pytest then shows the caller's line
    is_result = isinstance(scores, gatescope.GateResult)
    result: gatescope.GateResult = (
        scores if is_result else gatescope.check(scores, policy, baseline, **options)
    )
    if not result:
        raise AssertionError(str(result))
    return result
