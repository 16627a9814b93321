"""No modules import one another in a circle, even inside a function or for a type annotation."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def sources():
    """The text of each module, by the name that it is installed under."""
    found = {}
    for init in ROOT.glob("*/__init__.py"):
        for path in init.parent.rglob("*.py"):
            parts = path.relative_to(ROOT).with_suffix("").parts
            name = ".".join(["pzc", *parts[parts[0] == "driver" :]]).removesuffix(".__init__")
            found[name] = path.read_text(encoding="utf-8")
    return found


def imports(text, modules):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom):
            for name in (f"{node.module}.{alias.name}" for alias in node.names):
                yield name if name in modules else node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def in_import_order(modules):
    graph = {name: set(imports(text, modules)) for name, text in modules.items()}
    return list(TopologicalSorter(graph).static_order())


def test_the_modules_have_an_order():
    order = in_import_order(sources())
    assert order.index("pzc.grammar.parser") < order.index("pzc.api.check")


def test_a_hidden_cycle_would_be_noticed():
    modules = {"p.a": "if TYPE_CHECKING:\n from p.b import B", "p.b": "def f():\n from p import a"}
    with pytest.raises(CycleError):
        in_import_order(modules)
