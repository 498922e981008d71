"""What the project promises, read from the code.

The files beside this one pin it. To promise something new, `python -m tests.contracts.surface`
adds to them. It never takes a line out, and never touches the schemas of a frozen format.
"""

import inspect
import json
from pathlib import Path

import msgspec
from typer.core import TyperArgument

import journal
import projections
from cli import help, verbs
from journal.log.codec import codec_for
from journal.log.entries import Header
from journal.messages import FORMAT, tag_of
from service.access import Access, Limits
from service.api.schema import openapi
from service.app import create_app
from service.live.hub import Hub

HERE = Path(__file__).parent
FROZEN = 3  # the latest format that has been released


def _plain(schema, definitions):
    """A schema with its references filled in, and without the names and prose of Python classes."""
    if isinstance(schema, list):
        return [_plain(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if "$ref" in schema:
        beside = {key: value for key, value in schema.items() if key != "$ref"}
        return _plain(definitions[schema["$ref"].rpartition("/")[2]] | beside, definitions)
    return {
        key: _plain(value, definitions)
        for key, value in schema.items()
        if not (key in ("title", "description") and isinstance(value, str))
    }


def _schemas(kinds):
    schemas, definitions = msgspec.json.schema_components(list(kinds.values()))
    return json.loads(
        json.dumps(
            {name: _plain(schema, definitions) for name, schema in zip(kinds, schemas, strict=True)}
        )
    )


def stored_schemas(system):
    events = {tag_of(kind): kind for kind in codec_for(system).event_types}
    given = {f"(command) {tag}": kind for tag, kind in codec_for(system).command_types.items()}
    return _schemas({"(header)": Header} | dict(sorted((events | given).items())))


def pinned_schemas(format, system):
    return json.loads((HERE / f"format-{format}-{system}.json").read_text("utf-8"))


def commands():
    for system in journal.SYSTEMS:
        for tag, schema in _schemas(codec_for(system).command_types).items():
            yield f"{system} {tag} requires {' '.join(schema['required'])}"
            for field, kind in schema["properties"].items():
                yield f"{system} {tag} {field} {json.dumps(kind, sort_keys=True)}"


def command_line():
    for system in journal.SYSTEMS:
        for verb in help.every_verb(system):
            params = verbs.built(verb).params
            required = [
                p.metavar if isinstance(p, TyperArgument) else p.opts[0]
                for p in params
                if p.required
            ]
            yield f"{system} {verb.name} requires {' '.join(required)}".strip()
            for param in params:
                flags = (
                    () if isinstance(param, TyperArgument) else (*param.opts, *param.secondary_opts)
                )
                yield from (f"{system} {verb.name} {flag}" for flag in flags)


def routes():
    document = openapi(create_app(Access(Hub(None), None, Limits())))
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            parameters = operation.get("parameters", [])
            required = sorted(p["name"] for p in parameters if p.get("required"))
            yield f"{method.upper()} {path} requires {' '.join(required)}".strip()
            yield from (f"{method.upper()} {path} {p['in']} {p['name']}" for p in parameters)


def library():
    for module in (journal, projections):
        for name in module.__all__:
            found, label = getattr(module, name), f"{module.__name__}.{name}"
            yield label
            if inspect.isfunction(found):
                yield from _signature(label, found)
            elif inspect.isclass(found):
                yield from _members(label, found)


PRIVATE = (
    "as_known",
    "audit",
    "bare_state",
    "notebook",
    "settings",
    "keep_setting",
    "verify_all",
    "scene_range",
    "story_edits",
)  # docs/library.md omits them


def _members(label, kind):
    if issubclass(kind, Exception):
        yield f"{label} is a {kind.__base__.__name__}"
    yield from (f"{label}.{field}" for field in getattr(kind, "__struct_fields__", ()))
    if kind in (journal.Store, journal.Campaign):
        for name in vars(kind):
            member = getattr(kind, name)
            public = not name.startswith("_") or name in ("__len__", "__enter__", "__contains__")
            if (
                name not in PRIVATE
                and inspect.isfunction(member)
                and (public or (kind, name) == (journal.Store, "__init__"))
            ):
                yield from _signature(f"{label}.{name}", member)


def _signature(label, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    yield f"{label} requires {' '.join(p.name for p in parameters if p.default is p.empty)}".strip()
    for position, p in enumerate(parameters, 1):
        where = "by name" if p.kind is p.KEYWORD_ONLY else f"at {position}"
        yield f"{label} takes {p.name} {where}" + (
            "" if p.default is p.empty else f" = {p.default!r}"
        )


PROMISES = {
    "commands": commands,
    "command-line": command_line,
    "routes": routes,
    "library": library,
}


def pinned(name):
    path = HERE / f"{name}.txt"
    return set(path.read_text("utf-8").splitlines()) if path.exists() else set()


if __name__ == "__main__":
    for name, read in PROMISES.items():
        (HERE / f"{name}.txt").write_text(
            "\n".join(sorted(pinned(name) | set(read()))) + "\n", "utf-8"
        )
    for system in journal.SYSTEMS if FORMAT > FROZEN else ():
        rows = (f"{json.dumps(k)}: {json.dumps(v)}" for k, v in stored_schemas(system).items())
        text = "{\n" + ",\n".join(rows) + "\n}\n"
        (HERE / f"format-{FORMAT}-{system}.json").write_text(text, "utf-8")
