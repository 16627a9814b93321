"""Runs the command that is asked for. Only its module in commands/ is imported."""

import argparse
import atexit
import errno
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module

from pzc.cli.output import IN_ERROR, INTERRUPTED, PIPE_CLOSED, complain
from pzc.faults import debugging
from pzc.grammar.diagnostics import did_you_mean
from pzc.grammar.recursion import room_to_recurse
from pzc.version import VERSION

COMMANDS = {
    "studio": "draw puzzles in the browser, and see the verdict at each stroke",
    "check": "say whether each puzzle has exactly one solution",
    "solve": "show a puzzle's solution, or write it to a file",
    "count": "count a puzzle's solutions",
    "verify": "say whether an answer is right and, if not, what it breaks and where",
    "steps": "give a path from the empty grid to the answer, easiest step first",
    "grade": "say how hard each puzzle is",
    "keys": "print the answer keys that an online contest asks for",
    "explain": "say why a puzzle is not unique and how to repair it, or what it can spare",
    "deduce": "show what all solutions share, and the candidates that are left",
    "generate": "make unique puzzles of any genre",
    "fill": "complete a theme, so that the puzzle is unique",
    "minimize": "remove clues until each one left is needed",
    "render": "draw a puzzle as it was read",
    "book": "prove a contest's puzzles, and print instructions, puzzles and solutions as PDF",
    "convert": "turn a puzzle into .pz text, or a link for puzz.link, Penpa+ or SudokuPad",
    "compile": "write a puzzle as DIMACS CNF, SMT-LIB or a constraint graph",
    "decode": "check and draw another solver's answer to a compiled puzzle",
    "init": "start a corpus of your own, with a Makefile, a CI workflow and a git hook",
    "pin": "write each unique puzzle's solution into its file, and change nothing else",
    "genres": "list or search the genres of the library, or give the rules of one",
    "backends": "list the solvers",
    "lsp": "run the language server for an editor, on standard input and output",
}

# Output can fail in these ways at any time. Any other OSError that gets this far is pzc's fault.
_DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
# Without a width, argparse imports shutil and its compressors to ask the terminal for one.
_FORMATTER = partial(argparse.RawDescriptionHelpFormatter, width=100, max_help_position=28)


def main(argv: Sequence[str] | None = None) -> int:
    """Gives the exit status. Without `argv`, pzc is the whole process, and this ends it."""
    if argv is not None:
        return _run_safely(list(argv))
    _take_over_process()
    status = _run_safely(sys.argv[1:])
    if debugging():  # profilers and coverage tools report as the interpreter exits
        return status
    # Freeing every object one by one would take a tenth of the time of a small check.
    atexit._run_exitfuncs()
    os._exit(status)


def _run_safely(words: list[str]) -> int:
    try:
        try:
            with room_to_recurse():
                return _run(words)
        finally:
            sys.stdout.flush()
    except SystemExit as request:  # from argparse
        return request.code if isinstance(request.code, int) else IN_ERROR
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return PIPE_CLOSED
    except OSError as problem:
        _discard_output()
        if problem.errno not in _DISK_FAULTS:
            return complain(problem)
        place = f"`{problem.filename}`: " if problem.filename else ""
        print(f"error[E0705]: {place}{problem.strerror or problem}", file=sys.stderr)
        return IN_ERROR
    except Exception as problem:
        return complain(problem)


def _run(words: list[str]) -> int:
    if not words or words[0] not in COMMANDS:
        overview = _overview()
        if words and not words[0].startswith("-"):
            overview.error(f"there is no command `{words[0]}`; {_meant(words[0])}")
        if words:
            overview.parse_args(words[:1])  # exits, with help, the version or a complaint
        overview.print_help(sys.stderr)
        return IN_ERROR
    name = words[0]
    command = import_module(f"pzc.cli.commands.{name}")
    description = COMMANDS[name][0].upper() + COMMANDS[name][1:] + "."
    parser = argparse.ArgumentParser(
        f"pzc {name}", description=description, formatter_class=_FORMATTER, allow_abbrev=False
    )
    command.arguments(parser)
    status: int = command.run(parser.parse_intermixed_args(words[1:]))
    return status


def _meant(word: str) -> str:
    if os.path.exists(word) or "?" in word:
        return "to check a puzzle, put `check` before it"
    return next(iter(did_you_mean(word, COMMANDS)), "`pzc --help` lists them")


def _overview() -> argparse.ArgumentParser:
    listing = "".join(f"  {name:<10}{summary}\n" for name, summary in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "pzc",
        description=f"The puzzle compiler.\n\ncommands:\n{listing}",
        epilog="`pzc COMMAND --help` says more.",
        formatter_class=_FORMATTER,
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="one of the above")
    parser.add_argument("--version", action="version", version=f"pzc {VERSION}")
    return parser


def _take_over_process() -> None:
    gc.set_threshold(100_000)  # imports make many objects and no garbage
    _prepare_streams()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as tidy an end as Ctrl-C gives


def _prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            # It is closed, and the next file to be opened would take its number.
            number = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "r" if name == "stdin" else "w"))
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, what a full disk or a closed pipe does not take is lost unnoticed.
        sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or file gets UTF-8, like .pz files; a terminal keeps its own encoding.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _discard_output() -> None:
    """If output cannot be written, keep the interpreter from trying again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
