"""Every name that users may rely on. Run this to add new ones to names.json; it removes none."""

import argparse
import inspect
import json
from importlib import import_module
from pathlib import Path

import pzc
from pzc.backends import Backend, Solver
from pzc.cli.main import COMMANDS
from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model import builtins

FROZEN = Path(__file__).with_name("names.json")
PRELUDE = Path(__file__).parents[2] / "genres" / "prelude.pz"


def parameters(function):
    """A positional one keeps its place, and an optional one its default."""
    return [
        ("" if p.kind is p.KEYWORD_ONLY else f"{place}:")
        + p.name
        + ("" if p.default is p.empty else f"={p.default!r}")
        for place, p in enumerate(inspect.signature(function).parameters.values(), 1)
    ]


def attributes(cls):
    names = {*dir(cls), *getattr(cls, "__annotations__", ())} - set(dir(tuple))
    return [name for name in names if not name.startswith("_")]


def api():
    for name in pzc.__all__:
        item = getattr(pzc, name)
        yield f"pzc.{name}", parameters(item) if inspect.isfunction(item) else []
    for cls in (Backend, Solver):
        yield f"pzc.backends.{cls.__name__}", attributes(cls)


def commands():
    for name in COMMANDS:
        parser = argparse.ArgumentParser(add_help=False)
        import_module(f"pzc.cli.commands.{name}").arguments(parser)
        flags = []
        for action in parser._actions:
            flags += action.option_strings
            flags += [f"{action.dest}={choice}" for choice in action.choices or ()]
        yield f"pzc {name}", flags


def language():
    yield "built-in values", builtins.VALUES
    for name, names in builtins.FUNCTIONS.items():
        yield f"built-in {name}", [f"{place}:{p}" for place, p in enumerate(names, 1)]
    heads = [line.split()[1] for line in PRELUDE.read_text().splitlines() if line[:4] == "def "]
    yield "prelude", [head.split("(")[0].rstrip(":") for head in heads]


def library():
    for name in library_names():
        genre = library_genre(name)
        layers = [f"{layer.role} {key}" for key, layer in genre.layers.items()]
        kinds = {"rule": genre.rules, "clue": genre.clues, "def": genre.defs, "grid": genre.grids}
        yield f"genre {name}", layers + [f"{kind} {key}" for kind in kinds for key in kinds[kind]]


def current():
    return {key: set(names) for part in (api, commands, language, library) for key, names in part()}


def frozen():
    return {key: set(names) for key, names in json.loads(FROZEN.read_text()).items()}


if __name__ == "__main__":
    old, new = frozen(), current()
    lines = [
        f"{json.dumps(key)}: {json.dumps(sorted(old.get(key, set()) | new.get(key, set())))}"
        for key in sorted(old.keys() | new.keys())
    ]
    FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n")
