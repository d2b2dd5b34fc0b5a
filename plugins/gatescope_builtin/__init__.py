"""The built-in plugins. Each file or small package under a kind's folder lists its objects in `PROVIDES`."""

import importlib
import pkgutil
from collections.abc import Iterator
from pathlib import Path

from gatescope.api import hookimpl

GATESCOPE_API = 1


def _provided(folder: str) -> Iterator[object]:
    for module in pkgutil.iter_modules([str(Path(__file__).parent / folder)]):
        yield from importlib.import_module(f"{__name__}.{folder}.{module.name}").PROVIDES


@hookimpl
def gatescope_readers() -> Iterator[object]:
    return _provided("readers")


@hookimpl
def gatescope_archetypes() -> Iterator[object]:
    return _provided("archetypes")


@hookimpl
def gatescope_engines() -> Iterator[object]:
    return _provided("engines")
