"""Python data as the JSON that a reader takes and a receipt keeps. Neither pandas nor polars is imported."""

import json
from collections.abc import Iterable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any

from gatescope.base.evidence import Evidence
from gatescope.base.messages import Problem
from gatescope.base.phrases.scores import Inputs
from gatescope.base.strict_json import MAX_DEPTH


def as_evidence(data: Any, role: str) -> Evidence:
    """Its name, such as `<scores>`, tells a receipt that there is no file to watch."""
    if hasattr(data, "to_frame"):  # one column, or without a name the figures that `frame.mean()` gives
        data = data.to_dict() if data.name is None else data.to_frame()
    if hasattr(data, "itertuples") or hasattr(data, "iter_rows"):
        data = _frame(data)
    elif isinstance(data, bytes) or not isinstance(data, Iterable):
        raise Problem(Inputs.DATA_UNKNOWN(role=role, type=type(data).__name__))
    elif not isinstance(data, Mapping):
        data = list(data)
    return Evidence(Path(f"<{role}>"), _json(data, MAX_DEPTH).encode())


def _frame(frame: Any) -> dict[str, Any]:
    """pandas' "split" layout, in which a repeated column is noticed."""
    if hasattr(frame, "iter_rows"):
        columns = [series.cast(str).cast(float) if _is_single(series) else series for series in frame]
    else:
        if any(name is not None and name not in frame.columns for name in frame.index.names):
            frame = frame.reset_index()
        elif frame.index.inferred_type in ("string", "mixed", "mixed-integer") and "id" not in frame.columns:
            frame = frame.rename_axis("id").reset_index()
        columns = [
            series.astype(str).astype(float) if _is_single(series) else series for _, series in frame.items()
        ]
    names = [".".join(filter(None, map(str, n))) if isinstance(n, tuple) else str(n) for n in frame.columns]
    return {"columns": names, "data": list(zip(*(series.to_list() for series in columns), strict=True))}


def _is_single(series: Any) -> bool:
    """As a double, the float32 0.7 would be 0.69999999, and miss a threshold of 0.7."""
    return str(series.dtype).lower() in ("float32", "float16")


def _json(value: Any, room: int) -> str:
    """Numbers keep the digits that they print with."""
    if value is None or isinstance(value, str | int | float):
        return json.dumps(value)
    if not room:
        raise Problem(Inputs.DATA_TOO_DEEP(limit=MAX_DEPTH))
    if isinstance(value, Mapping):
        return "{" + ",".join(f"{json.dumps(str(k))}:{_json(v, room - 1)}" for k, v in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ",".join(_json(item, room - 1) for item in value) + "]"
    if isinstance(value, Decimal):
        return "NaN" if value.is_nan() else str(value)
    if type(value).__name__ in ("NAType", "NaTType"):
        return "null"
    if hasattr(value, "tolist"):  # a number or an array of NumPy or PyTorch
        is_single = type(value).__name__ in ("float32", "float16")
        return _json(float(str(value)) if is_single else value.tolist(), room - 1)
    return json.dumps(str(value))
