"""Loads .pz files as genres and drafts of puzzles.

`modules.load_module` runs three stages on each file:

    parse    grammar.parser.parse     text         -> syntax tree
    resolve  load.modules.resolve     syntax tree  -> defs and genres, with names bound
    type     check.check_types        those        -> the same, or errors
"""

from pzc.compiler.load.document import Document, open_file, open_text
from pzc.compiler.load.library import library_names, library_path
from pzc.compiler.load.modules import library_genre, prelude_defs

__all__ = [
    "Document",
    "library_genre",
    "library_names",
    "library_path",
    "open_file",
    "open_text",
    "prelude_defs",
]
