"""Writes docs/plugin-reference.md from the code: python tests/plugin_host/reference.py"""

import ast
import inspect
import json
import re
from functools import cache
from importlib import import_module
from pathlib import Path

from gatescope import api, testing
from gatescope.authoring.guide import archetype_guides
from gatescope.plugin_host import component, hookspecs
from gatescope.sessions.rules.archetype import HANDLERS
from gatescope.testing.plugins import built_ins

PAGE = Path(__file__).resolve().parents[2] / "docs" / "plugin-reference.md"

# Each name of the API goes under the first heading that lists the start of its module's name.
SECTIONS = {
    "Hooks": ["hookspecs"],
    "Archetypes": ["rules", "workspace", "shell", "verdict"],
    "Events": ["sessions.events"],
    "Log readers": ["logs", "sessions"],
    "Engines": ["judgement", "audit"],
    "Scores": ["scores", "evidence"],
    "Messages and the rest": [""],
}
# What only the core calls.
UNLISTED = {"Archetype.started", "Archetype.handlers", "Evidence.read", "ScoreTable.to_json"}


def docstring_after(statement):
    is_text = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return inspect.cleandoc(statement.value.value) if is_text else ""


def definitions(body):
    """Each public name that these statements define, with its node and its documentation."""
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.FunctionDef) and node.name == "__init__":
            own = (found for found in definitions(node.body) if re.match(r"self\.[a-z]", found[0]))
            yield from ((name.removeprefix("self."), *rest) for name, *rest in own)
        elif isinstance(node, ast.ClassDef | ast.FunctionDef) and not node.name.startswith("_"):
            if not any(ast.unparse(decorator).endswith(".setter") for decorator in node.decorator_list):
                yield node.name, node, ast.get_docstring(node) or ""
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            names = map(ast.unparse, getattr(target, "elts", [target]))
            yield from ((name, node, docstring_after(following)) for name in names if name[0] != "_")


@cache
def source_of(module):
    return ast.parse(inspect.getsource(import_module(module))).body


def name_of_a_component():
    [base] = ast.parse(inspect.getsource(component.Component)).body
    return next(found for found in definitions(base.body) if found[0] == "name")


def exported(module):
    """What a module imports in order to offer it, by the module that defines it."""
    nodes = (node for statement in source_of(module.__name__) for node in ast.walk(statement))
    for statement in sorted((n for n in nodes if isinstance(n, ast.ImportFrom)), key=lambda n: n.module):
        names = {alias.name for alias in statement.names} & set(module.__all__)
        yield from ((statement.module, *d) for d in definitions(source_of(statement.module)) if d[0] in names)


def signature(name, node):
    if isinstance(node, ast.FunctionDef):
        returns = ast.unparse(node.returns).replace("'", "")
        if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
            return f"{name}: {returns}"
        parameters = ast.unparse(node.args).removeprefix("self").removeprefix("cls").removeprefix(", ")
        return f"{name}({parameters}) -> {returns}"
    if isinstance(node, ast.ClassDef):
        bases = [ast.unparse(base) for base in node.bases if ast.unparse(base) in api.__all__]
        return f"{name}({', '.join(bases)})" if bases else name
    text = ast.unparse(node)
    if text.startswith("self."):
        return f"{name}: {ast.unparse(node.annotation)}" if isinstance(node, ast.AnnAssign) else name
    return name if re.search("Annotated|pluggy|defstruct", text) else text


def table(headings, rows):
    def line(cells):
        return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)]) if rows else ""


def row(name, node, text):
    is_due = any("abstractmethod" in ast.unparse(each) for each in getattr(node, "decorator_list", []))
    return f"`{signature(name, node)}`", "Implement it. " * is_due + text


def described(entries):
    yield table(["Name", "Meaning"], [row(*e) for e in entries if not isinstance(e[1], ast.ClassDef)])
    classes = [entry for entry in entries if isinstance(entry[1], ast.ClassDef)]
    for name, node, text in sorted(classes, key=lambda entry: not is_component(entry[0])):
        handler = next((handler for handler, kind in HANDLERS.items() if kind.__name__ == name), None)
        members = [member for member in definitions(node.body) if f"{name}.{member[0]}" not in UNLISTED]
        if is_component(name):
            members = [name_of_a_component(), *(member for member in members if member[0] != "kind")]
        yield f"### {signature(name, node)}"
        yield f"{text} An archetype gets it in `{handler}`.".strip() if handler else text
        yield table(["Member", "Meaning"], [row(*member) for member in members])


def is_component(name):
    return issubclass(getattr(api, name, object), component.Component)


def archetypes():
    built_in = {archetype.name: archetype for archetype in built_ins().all(api.Archetype)}
    yield "## Built-in archetypes"
    for guide in (guide for guide in archetype_guides() if guide.name in built_in):
        archetype, schemas = built_in[guide.name], guide.params["properties"]
        presets = (f"Preset {preset.id}, of severity `{preset.severity}`." for preset in archetype.presets)
        yield f"### {guide.name}"
        yield " ".join([guide.description, *presets])
        rows = [
            parameter(name, field, schemas[name]) for name, field in archetype.Params.model_fields.items()
        ]
        yield table(["Parameter", "Type", "Default", "Meaning"], rows)


def parameter(name, field, schema):
    own = getattr(field.annotation, "__name__", "")
    kind = f"[{own}](#{own.lower()})" if own in api.__all__ else json_type(schema)
    default = "required" if field.is_required() else f"`{json.dumps(field.default, ensure_ascii=False)}`"
    return f"`{name}`", kind, default, field.description or ""


def json_type(schema):
    if "anyOf" in schema or "enum" in schema:
        return " or ".join(
            [*map(json_type, schema.get("anyOf", [])), *map(json.dumps, schema.get("enum", []))]
        )
    return f"array of {json_type(schema['items'])}" if "items" in schema else schema["type"]


def parts():
    yield "# Plugin reference"
    yield "<!-- Generated from the code by `python tests/plugin_host/reference.py`. -->"
    yield "`gatescope.api`: " + inspect.getdoc(api)[0].lower() + inspect.getdoc(api)[1:]
    headings = [*SECTIONS, "Testing", "Built-in archetypes"]
    links = ", ".join(f"[{heading}](#{heading.lower().replace(' ', '-')})" for heading in headings)
    yield f"[Writing plugins](writing-plugins.md) is the tutorial. On this page: {links}."
    placed = {heading: [] for heading in SECTIONS}
    for module, *entry in exported(api):
        inner = module.removeprefix("gatescope.")
        placed[next(h for h, starts in SECTIONS.items() if inner.startswith(tuple(starts)))].append(entry)
    placed["Hooks"][:0] = [d for d in definitions(source_of(hookspecs.__name__)) if "gatescope_" in d[0]]
    for heading, entries in placed.items():
        yield f"## {heading}"
        yield from described(entries)
    yield "## Testing"
    yield "`gatescope.testing`: " + inspect.getdoc(testing)[0].lower() + inspect.getdoc(testing)[1:]
    yield from described([entry for _, *entry in exported(testing)])
    yield from archetypes()


def reference():
    return "\n\n".join(filter(None, parts())) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
