"""Reads the input of `fill`, in which values may be `@`."""

from pzc.compiler.data.openings import Theme
from pzc.compiler.data.reader import read_theme
from pzc.compiler.load import open_file, open_text
from pzc.inputs.origins import PIPE_NAME, Origin
from pzc.inputs.reading import open_origin


def theme_at(origin: Origin) -> Theme:
    puzzles, position = open_origin(origin), origin.position or 0  # with its usual errors
    if origin.format != "pz":
        return Theme(puzzles.read(position))
    document = open_file(origin.input) if origin.text is None else open_text(origin.text, PIPE_NAME)
    return read_theme(document.draft(position))
