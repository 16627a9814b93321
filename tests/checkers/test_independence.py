"""A checker is evidence only while it shares nothing with pzc."""

import ast
import sys
from pathlib import Path

CHECKERS = [
    path
    for path in sorted(Path(__file__).parent.glob("*.py"))
    if not path.stem.startswith("test_") and path.stem != "comparison"
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_checkers_import_only_each_other_and_the_standard_library():
    allowed = sys.stdlib_module_names | {f"checkers.{path.stem}" for path in CHECKERS}
    used = {name for path in CHECKERS for name in imports(path)}
    assert used and used <= allowed
