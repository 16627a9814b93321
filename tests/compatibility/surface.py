"""The names that users may rely on: what the manual shows, and what a stored file can use.

names.json holds those of the last release. Run this to write it again when making a release, and
only then: until a name is released, it may change.
"""

import argparse
import inspect
import json
import re
import sys
from importlib import import_module
from pathlib import Path

import pzc
from pzc.backends import Backend, Solver
from pzc.cli.main import COMMANDS
from pzc.compiler.load import library_genre, library_names, prelude_defs
from pzc.compiler.model.builtins import BUILTINS, VALUES

FROZEN = Path(__file__).with_name("names.json")
ROOT = Path(__file__).parents[2]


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
    yield "built-in values", VALUES
    for name in BUILTINS.keys() - VALUES:
        listed = enumerate(BUILTINS[name].parameters, 1)
        yield f"built-in {name}", [f"{place}:{p.name}{'?' * p.optional}" for place, p in listed]
    yield "prelude", prelude_defs().keys() | BUILTINS  # a def may become a built-in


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


def promised():
    """The current names, without those of the API and the commands that the manual lacks."""
    pages = [page for page in ROOT.glob("docs/*.md") if page.stem != "architecture"]
    manual = set(re.findall(r"[\w-]+", " ".join(page.read_text("utf-8") for page in pages)))
    found = {key: set(names) for key, names in (*language(), *library())}
    for key, names in api():
        if key.rpartition(".")[2] in manual:
            found[key] = {name for name in names if re.sub(r"^\d+:|=.*", "", name) in manual}
    for key, flags in commands():
        if key.removeprefix("pzc ") in manual:
            found[key] = {flag for flag in flags if flag.rpartition("=")[2] in manual}
    return found


if __name__ == "__main__":
    if "## Unreleased" in (ROOT / "CHANGELOG.md").read_text("utf-8"):
        sys.exit("Names are frozen at a release. First give CHANGELOG.md the new version.")
    lines = [f'"{key}": {json.dumps(sorted(names))}' for key, names in sorted(promised().items())]
    FROZEN.write_text("{\n" + ",\n".join(lines) + "\n}\n")
