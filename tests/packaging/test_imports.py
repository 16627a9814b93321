"""Imports point one way."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LAYERS = [
    "genres",
    "grammar",
    "compiler",
    "encoders",
    "backends",
    "analysis",
    "pictures",
    "formats",
    "publish",
    "driver",
]
# The same, within a folder.
INNER = {
    "compiler": ["model", "check", "load", "evaluate", "data", "graph", "ground", "passes"],
    "driver": ["workers", "inputs", "outputs", "api", "batch", "lsp", "studio", "cli"],
}


def imported(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{path} has a relative import"
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("folder", LAYERS)
def test_nothing_imports_a_later_layer(folder):
    parts = {name.split(".")[1] for name in imported(folder) if name.startswith("pzc.")}
    used = {part if part in LAYERS else "driver" for part in parts}
    assert used <= set(LAYERS[: LAYERS.index(folder) + 1])


@pytest.mark.parametrize("folder", INNER)
def test_nothing_imports_a_later_part_of_its_folder(folder):
    parts, prefix = INNER[folder], "pzc." if folder == "driver" else f"pzc.{folder}."
    assert set(parts) == {path.parent.name for path in ROOT.glob(f"{folder}/*/__init__.py")}
    for position, part in enumerate(parts):
        names = [name for name in imported(f"{folder}/{part}") if name.startswith(prefix)]
        used = {name.removeprefix(prefix).split(".")[0] for name in names}
        assert used.isdisjoint(parts[position + 1 :]), part


def test_the_evaluator_and_the_encoding_share_no_code():
    encoding = ("pzc.compiler.ground", "pzc.compiler.graph", "pzc.encoders")
    assert not [name for name in imported("compiler/evaluate") if name.startswith(encoding)]
    for folder in ("compiler/ground", "encoders"):
        assert not [name for name in imported(folder) if name.startswith("pzc.compiler.evaluate")]
