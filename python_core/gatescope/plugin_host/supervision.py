"""Puts the deadline on a third party's methods, so that no caller in the core has to remember it."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any
from weakref import WeakSet

from pydantic import BaseModel

from gatescope.plugin_host.component import Component
from gatescope.plugin_host.deadline import with_deadline

_OURS = ("gatescope", "gatescope_builtin")
_supervised: WeakSet[type] = WeakSet()


def supervise(component: Component) -> None:
    """This covers its validators too, and what it holds or returns that fulfils a contract, such as its parser."""
    if _is_ours(type(component)):
        return
    members = [inspect.getattr_static(component, attribute) for attribute in dir(component)]
    for part in (component, *members):
        _supervise(part, component.name)
    for model in members:
        if isinstance(model, type) and issubclass(model, BaseModel) and _is_new(model):
            validate = inspect.getattr_static(model, "model_validate").__func__
            type.__setattr__(model, "model_validate", classmethod(with_deadline(component.name, validate)))


def _supervise(part: object, name: str) -> None:
    kind = type(part)
    if any(map(_is_ours, kind.__mro__)) and not isinstance(part, BaseModel) and _is_new(kind):
        for attribute in dir(kind):
            method = inspect.getattr_static(kind, attribute, None)
            if inspect.isfunction(method) and not attribute.startswith("_") and not _is_ours(method):
                setattr(kind, attribute, _limited(method, name))


def _is_new(kind: type) -> bool:
    """True once for each class of a third party."""
    if _is_ours(kind) or kind in _supervised or kind is BaseModel:
        return False
    _supervised.add(kind)
    return True


def _limited(method: Callable[..., Any], name: str) -> Callable[..., Any]:
    timed = with_deadline(name, method)

    @wraps(method)
    def limited(*arguments: Any, **options: Any) -> Any:
        _supervise(result := timed(*arguments, **options), name)
        return result

    return limited


def _is_ours(code: object) -> bool:
    return str(code.__module__).partition(".")[0] in _OURS
