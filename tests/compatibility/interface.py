"""Lists the public interface, a name on each line. Run it to add new names to interface.txt."""

import inspect
import re
from pathlib import Path

from pydantic import BaseModel

from gatescope import api, testing
from gatescope.plugin_host import hookspecs
from gatescope.plugin_host.registry import installed
from gatescope.sessions.rules.archetype import HANDLERS, Archetype
from gatescope.surfaces.cli import cli
from gatescope.surfaces.hook import command as hook
from gatescope.surfaces.viewer.views import VIEWS
from gatescope.tools.catalog import TOOLS

RECORDED = Path(__file__).with_suffix(".txt")
_BRIDGE_CONFIG = Path(__file__).parents[2] / "bridge/config.js"


def _commands():
    for name, command in {"": cli, **cli.commands}.items():
        yield f"command {name}", [flag for param in command.params for flag in param.opts if flag[0] == "-"]
    yield "command hook", re.findall(r"--[\w-]+", hook._parser().format_usage())


def _fields(model):
    return [*model.model_fields, *model.model_computed_fields]


def _tools():
    for name, tool in TOOLS.items():
        yield f"tool {name}", _fields(tool.arguments_type)
        yield f"result of {name}", _fields(inspect.get_annotations(tool.run, eval_str=True)["return"])


def _components():
    for kind in ("reader", "archetype", "engine"):
        yield f"{kind}s", list(installed().identities(kind))
    for archetype in installed().all(Archetype):
        yield f"archetype {archetype.name}", [*_fields(archetype.Params), *(p.id for p in archetype.presets)]


def _python(name, value):
    if inspect.isfunction(value):
        yield name, list(inspect.signature(value).parameters)
    elif inspect.isclass(value):
        own = [base for base in value.__mro__ if base.__module__.startswith("gatescope")]
        members = {key for base in own for key in (*vars(base), *inspect.get_annotations(base))}
        members -= {"model_config"} if issubclass(value, BaseModel) else set()
        yield name, sorted(key for key in members if not key.startswith("_"))
        for base in own:
            for key, method in vars(base).items():
                if inspect.isfunction(method) and not key.startswith("_") and base is value:
                    yield f"{name}.{key}", list(inspect.signature(method).parameters)[1:]
    else:
        yield name, []


def current():
    """Each public thing, with its flags, arguments or members."""
    found = [*_commands(), *_tools(), *_components()]
    found += [(f"route /{view.path}", ["GET", "POST"][: 1 + bool(view.change)]) for view in VIEWS]
    found.append(("hooks", [name for name in vars(hookspecs) if name.startswith("gatescope_")]))
    found.append(("archetype handlers", list(HANDLERS)))
    found.append(("DSH config", re.findall(r"@property \{.*\} \[?(\w+)", _BRIDGE_CONFIG.read_text("utf-8"))))
    for module in (api, testing):
        for name in module.__all__:
            found += _python(f"{module.__name__}.{name}", getattr(module, name))
    return _merged(found)


def recorded():
    lines = RECORDED.read_text("utf-8").splitlines() if RECORDED.exists() else []
    return _merged(
        (thing, members.split()) for thing, _, members in (line.rpartition(" =") for line in lines)
    )


def _merged(things):
    merged = {}
    for thing, members in things:
        merged[thing.strip()] = list(dict.fromkeys([*merged.get(thing.strip(), []), *members]))
    return merged


def lacking(whole, part):
    """What `whole` has and `part` has not."""
    things = [thing for thing in whole if thing not in part]
    return things + [f"{t} {m}" for t in whole if t in part for m in whole[t] if m not in part[t]]


if __name__ == "__main__":
    both = _merged([*recorded().items(), *current().items()])
    RECORDED.write_text(
        "".join(" ".join([thing, "=", *both[thing]]) + "\n" for thing in sorted(both)), "utf-8"
    )
