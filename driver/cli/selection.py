"""The puzzles that a command's INPUT and --puzzle name, and where its output goes."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from pzc.cli import FAILED, IN_ERROR, LATE, PASSED, complain
from pzc.cli.console import printable
from pzc.compiler.model import Puzzle
from pzc.files import check_output, write_file
from pzc.grammar.diagnostics import PzError, did_you_mean, error
from pzc.inputs import find_origins, no_puzzle, open_document, read_from, read_link


class _Choice(NamedTuple):
    input: str
    title: str
    read: Callable[[], Puzzle]


def one_puzzle(args: Namespace) -> Puzzle:
    first, *others = islice(_chosen(args), 2)
    if others:
        advice = "choose one with --puzzle TITLE or --puzzle NUMBER"
        raise error("E0708", f"`{args.input}` holds more than one puzzle", None, advice)
    return _read(first)


def for_each_puzzle(args: Namespace, act: Callable[[Puzzle], int], headings: bool = True) -> int:
    """One bad puzzle does not stop the others. Gives the gravest of the exit statuses."""
    choices = _chosen(args)
    start = list(islice(choices, 2))
    statuses = set()
    for choice in chain(start, choices):
        name = printable(choice.input + (f' "{choice.title}"' if choice.title else ""))
        if headings and len(start) > 1:
            print(name, flush=True)
        try:
            statuses.add(act(_read(choice)))
        except PzError as problem:
            if not headings and len(start) > 1:
                print(name, file=sys.stderr)
            statuses.add(complain(problem))
    return min(statuses, key=(IN_ERROR, FAILED, LATE, PASSED).index)


def emit(args: Namespace, content: str | bytes) -> None:
    """Write to the file that -o names, or else print."""
    if isinstance(content, str) and not content.endswith("\n"):
        content += "\n"
    if args.output and args.output != "-":
        write_file(args.output, content)
    elif isinstance(content, str):
        sys.stdout.write(content)
    else:
        sys.stdout.buffer.write(content)


def tell(message: str) -> None:
    """A remark that is no part of the output."""
    sys.stdout.flush()
    print(printable(message), file=sys.stderr)


def _read(choice: _Choice) -> Puzzle:
    puzzle = choice.read()
    for warning in puzzle.warnings:
        tell(f"warning: {warning}")
    return puzzle


def _chosen(args: Namespace) -> Iterator[_Choice]:
    """At least one."""
    choices = _choices(args)
    if args.puzzle is not None:
        everything = list(choices)
        titled = [choice for choice in everything if choice.title == args.puzzle]
        numbered = [choice for n, choice in enumerate(everything, 1) if str(n) == args.puzzle]
        if not titled and not numbered:
            for choice in everything[:1]:
                choice.read()  # the input's own mistake is the likelier cause
            held = f"it holds {len(everything)}, numbered from 1"
            close = did_you_mean(args.puzzle, (choice.title for choice in everything))
            message = f"`{args.input}` has no puzzle `{args.puzzle}`"
            raise error("E0708", message, None, *close, held)
        choices = iter(titled or numbered)
    first = next(choices, None)
    if first is None:
        raise no_puzzle(args.input)
    return chain([first], choices)


def _choices(args: Namespace) -> Iterator[_Choice]:
    _protect(args, [args.input])
    for origin in find_origins([args.input]):
        if origin.is_link:
            yield _Choice(origin.input, "", partial(read_link, origin.input))
            continue
        _protect(args, [origin.input])
        try:
            document = open_document(origin)
        except PzError as problem:
            yield _Choice(origin.input, "", partial(_raise, problem))
            continue
        _protect(args, list(document.imports))
        for position, title in enumerate(document.titles):
            yield _Choice(origin.input, title, partial(read_from, document, position))


def _protect(args: Namespace, inputs: list[str]) -> None:
    if getattr(args, "output", None):
        check_output(args.output, inputs, args.force)


def _raise(problem: PzError) -> Puzzle:
    raise problem
