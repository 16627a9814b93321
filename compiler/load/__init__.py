"""From .pz files to genres and drafts of puzzles: names resolved, and inheritance flattened."""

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
