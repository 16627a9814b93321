"""pzc, the puzzle compiler. docs/api.md describes these names; each is imported on first use."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = [
    "Explanation",
    "Genre",
    "Puzzle",
    "PzError",
    "Result",
    "Solution",
    "check",
    "compile",
    "convert",
    "count",
    "describe_genre",
    "explain",
    "generate",
    "list_genres",
    "load",
    "load_all",
    "loads",
    "loads_all",
    "minimize",
    "render",
    "solve",
]

if TYPE_CHECKING:
    from pzc.api import (
        Puzzle,
        Result,
        Solution,
        check,
        compile,
        convert,
        count,
        load,
        load_all,
        loads,
        loads_all,
        render,
        solve,
    )
    from pzc.catalogue import Genre, describe_genre, list_genres
    from pzc.grammar.diagnostics import PzError
    from pzc.workbench import Explanation, explain, generate, minimize
else:
    _HOMES = {
        "Genre": "pzc.catalogue",
        "describe_genre": "pzc.catalogue",
        "list_genres": "pzc.catalogue",
        "PzError": "pzc.grammar.diagnostics",
        **dict.fromkeys(("Explanation", "explain", "generate", "minimize"), "pzc.workbench"),
    }

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'pzc' has no attribute {name!r}")
        import_module("pzc.api")  # first, so that all threads import in one order
        return getattr(import_module(_HOMES.get(name, "pzc.api")), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
