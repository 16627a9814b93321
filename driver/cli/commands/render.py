"""pzc render"""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import partial
from pathlib import Path

from pzc.cli import options
from pzc.cli.output import complain, gravest, printable
from pzc.cli.selection import Choice, Reply, for_each_puzzle, replies
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs.origins import stored
from pzc.outputs.drawing import PICTURES, draw
from pzc.outputs.files import check_output, format_of, write_file


def arguments(parser: ArgumentParser) -> None:
    options.add_input(parser)
    options.add_output(
        parser,
        "a .svg, .png or .txt picture, or a folder for a picture of each puzzle"
        " (default: text on the terminal)",
    )
    parser.add_argument(
        "--format", choices=("svg", "png"), help="of the pictures in a folder (default: svg)"
    )
    parser.add_argument("--pinned", action="store_true", help="add its `solution:`, unchecked")
    options.add_limits(parser)


def run(args: Namespace) -> int:
    if _is_folder(args.output, args.input):
        return _render_all(args)
    form = format_of(args.output, PICTURES)
    if args.format not in (None, form):
        advice = f"name one, as in `-o pictures/`, or end the file's name in .{args.format}"
        raise error("E0708", "--format is for a folder of pictures", None, advice)
    return for_each_puzzle(args, partial(_render, form), alone=bool(args.output))


def _is_folder(output: str | None, given: str) -> bool:
    if not output or output == "-":
        return False
    is_named_so = output.endswith(("/", os.sep)) or os.path.isdir(output)
    return is_named_so or (os.path.isdir(given) and not Path(output).suffix)


def _render(form: str, args: Namespace, puzzle: Puzzle) -> Reply:
    if args.pinned and not puzzle.solution:
        advice = "`pzc pin` writes one into its file, and `pzc solve` draws it"
        raise error("E0708", "the puzzle has no `solution:`", puzzle.span, advice)
    return Reply(draw(puzzle, [puzzle.solution] if args.pinned and puzzle.solution else [], form))


def _render_all(args: Namespace) -> int:
    """A puzzle that cannot be drawn does not stop the others."""
    form, statuses = args.format or "svg", []
    counts, written = Counter[Path](), set[str]()
    reading = Namespace(**vars(args) | {"output": None})
    for choice, reply in replies(reading, partial(_render, form)):
        statuses.append(reply.status)
        stem = _stem(args.input, choice)
        counts[stem] += 1
        number = choice.origin.number or counts[stem]
        ending = f"-{number}" * (number > 1) + "-solution" * args.pinned + f".{form}"
        path = Path(args.output, f"{stem}{ending}")
        if reply.content is None:
            continue
        try:
            if str(path).casefold() in written:
                message = f"`{path}` would be the picture of two puzzles"
                raise error("E0706", message, None, f"rename `{choice.origin.input}`")
            _save(path, reply.content, args)
        except PzError as problem:
            statuses.append(complain(problem))
        else:
            written.add(str(path).casefold())
            print(printable(str(path)), flush=True)
    return gravest(statuses)


def _stem(given: str, choice: Choice) -> Path:
    """Its file's path within the input, without the ending. Links are only numbered."""
    if choice.origin.is_link or not stored([choice.origin.input]):
        return Path("puzzle")
    path = Path(choice.origin.input)
    return Path(os.path.relpath(path, given) if os.path.isdir(given) else path.name).with_suffix("")


def _save(path: Path, picture: str | bytes, args: Namespace) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as problem:
        raise error("E0705", f"cannot write `{path}`: {problem.strerror}") from None
    check_output(str(path), args.force, [args.input])
    write_file(str(path), picture)
