"""pzc, the puzzle compiler. docs/api.md describes these names; each is imported on first use."""

# ruff: noqa: F405

from importlib import import_module
from typing import TYPE_CHECKING

from pzc.version import VERSION

__version__ = VERSION
__all__ = [
    "AnswerKey",
    "BackendInfo",
    "Book",
    "Deduction",
    "Explanation",
    "Genre",
    "Grade",
    "NewCorpus",
    "Pinning",
    "Puzzle",
    "PzError",
    "Result",
    "Solution",
    "SolvePath",
    "Studio",
    "Verification",
    "book",
    "check",
    "compile",
    "convert",
    "count",
    "decode",
    "deduce",
    "describe_genre",
    "explain",
    "fill",
    "generate",
    "grade",
    "init",
    "keys",
    "list_backends",
    "list_genres",
    "load",
    "load_all",
    "loads",
    "loads_all",
    "minimize",
    "open_studio",
    "pin",
    "render",
    "sample_puzzle",
    "search_genres",
    "sheet",
    "solve",
    "steps",
    "verify",
]

if TYPE_CHECKING:
    from pzc.api.public import *  # noqa: F403
    from pzc.studio.launch import Studio, open_studio
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'pzc' has no attribute {name!r}")
        home = "studio.launch" if name in ("Studio", "open_studio") else "api.public"
        return getattr(import_module(f"pzc.{home}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
