"""A puzzle and its solutions in the format that a file name asks for."""

import os
from collections.abc import Sequence

from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import error

PICTURES = ("txt", "svg", "png")


def format_of(path: str | None, formats: Sequence[str]) -> str:
    """By the file's extension. Without a file, the first of `formats`."""
    if path is None or path == "-":
        return formats[0]
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in formats:
        advice = "end it in one of " + ", ".join("." + each for each in formats)
        raise error("E0708", f"the name `{path}` does not tell what to write", None, advice)
    return extension


def draw(puzzle: Puzzle, solutions: Sequence[Assignment], form: str) -> str | bytes:
    """With two solutions, their differences are marked."""
    if form == "txt":
        return draw_text(puzzle, solutions)
    if form == "svg":
        return draw_svg(puzzle, solutions)
    from pzc.pictures.svg import to_png

    return to_png(draw_svg(puzzle, solutions))


def draw_text(puzzle: Puzzle, solutions: Sequence[Assignment]) -> str:
    from pzc.pictures.terminal import picture

    first, second = [*solutions, None, None][:2]
    return picture(puzzle, first, second)


def draw_svg(puzzle: Puzzle, solutions: Sequence[Assignment]) -> str:
    from pzc.pictures.svg import render

    first, second = [*solutions, None, None][:2]
    return render(puzzle, first, second)


def write_solution(
    puzzle: Puzzle, solutions: Sequence[Assignment], form: str, output: str | None = None
) -> str | bytes:
    """A picture; or the first solution, as JSON or pinned in the .pz file `output`."""
    if form == "json":
        import json

        from pzc.formats.json import solution_json

        return json.dumps(solution_json(puzzle, solutions[0]))
    if form == "pz":
        from pzc.saving import saved, with_pin

        return saved([(puzzle, with_pin(puzzle, solutions[0]))], output)
    return draw(puzzle, solutions, form)
