"""`--watch`: after each save, work again on the puzzles that it could affect."""

import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import watchfiles

from pzc.batch.outcome import Outcome
from pzc.cli.console import Console
from pzc.cli.output import INTERRUPTED, complain
from pzc.compiler.load.library import FOLDER
from pzc.grammar.diagnostics import PzError, error
from pzc.inputs.folders import expanded
from pzc.inputs.genres import files_of
from pzc.inputs.imports import imported_by
from pzc.inputs.origins import STANDARD_INPUT, Origin, Stamp, find_origins, stamp_of

Outcomes = Generator[Outcome, None, None]
Check = Callable[[Iterable[Origin], Console], Outcomes]
_LONGEST_WAIT_MS = 2000


class _Checked(NamedTuple):
    outcomes: list[Outcome]
    stamps: dict[str, Stamp]  # of the files that they depend on, taken before the check
    times: int  # how often the input is listed


def watch(
    args: Namespace, check: Check, present: Callable[[Callable[[Console], Outcomes]], int]
) -> int:
    _refuse_standard_input(args.inputs)
    checked: dict[str, _Checked] = {}
    library = _library_stamps()
    while True:
        origins = list(find_origins(args.inputs, args.exclude, args.genre))
        if present(partial(_round, check, origins, checked)) == INTERRUPTED:
            return INTERRUPTED
        _wait_for_change(args.inputs, args.exclude, origins, checked, library)
        if library != (now := _library_stamps()):
            library = now
            checked.clear()


def repeat_on_change(given: str, run: Callable[[], object], genre: str | None = None) -> int:
    """Runs a whole command on one input, again and again, until Ctrl-C."""
    _refuse_standard_input([given])
    while True:
        library, origins = _library_stamps(), list(find_origins([given], genre=genre))
        checked = {origin.input: _Checked([], _stamps_of(origin), 1) for origin in origins}
        try:
            run()
        except PzError as problem:  # the next save may mend it
            complain(problem)
        _wait_for_change([given], [], origins, checked, library)


def _refuse_standard_input(inputs: list[str]) -> None:
    if STANDARD_INPUT in inputs:
        raise error("E0708", "--watch needs files, not standard input")


def _wait_for_change(
    inputs: list[str],
    exclude: list[str],
    origins: list[Origin],
    checked: dict[str, _Checked],
    library: dict[str, Stamp],
) -> None:
    """Returns once an input, an import or the library differs from what was checked."""
    print("Watching for changes; Ctrl-C stops.", file=sys.stderr, flush=True)
    files = [*library, *(path for entry in checked.values() for path in entry.stamps)]
    paths = [*files, *map(os.path.realpath, files)]
    folders = {*expanded(inputs), *(os.path.dirname(path) or "." for path in paths)}
    # An event only prompts a comparison. So does a time-out, since a save just before the watching
    # starts, or in a folder that held no input, gives no event.
    events = watchfiles.watch(
        *filter(os.path.isdir, folders),
        watch_filter=None,
        recursive=False,
        rust_timeout=_LONGEST_WAIT_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with closing(events), suppress(FileNotFoundError):  # a folder has just gone, which is a change
        while (
            _names(origins) == _names(find_origins(inputs, exclude))
            and library == _library_stamps()
            and not any(map(_is_stale, checked.values()))
        ):
            next(events)


def _round(
    check: Check, origins: list[Origin], checked: dict[str, _Checked], console: Console
) -> Outcomes:
    """The outcomes that still hold, and then new ones for the rest."""
    names = _names(origins)
    for name, entry in list(checked.items()):
        if entry.times != names[name] or _is_stale(entry):
            del checked[name]
    for kept in checked.values():
        yield from kept.outcomes
    fresh = [origin for origin in origins if origin.input not in checked]
    for origin in fresh:
        checked[origin.input] = _Checked([], _stamps_of(origin), names[origin.input])
    with closing(check(fresh, console)) as outcomes:
        for outcome in outcomes:
            checked[outcome.input].outcomes.append(outcome)
            yield outcome


def _stamps_of(origin: Origin) -> dict[str, Stamp]:
    stamps = {} if origin.is_link else {origin.input: stamp_of(origin.input)}
    return stamps | {
        path: stamp_of(path) for path in (*imported_by(stamps), *files_of(origin.genre))
    }


def _library_stamps() -> dict[str, Stamp]:
    return {str(path): stamp_of(str(path)) for path in Path(FOLDER).rglob("*.pz")}


def _is_stale(entry: _Checked) -> bool:
    return any(stamp_of(path) != stamp for path, stamp in entry.stamps.items())


def _names(origins: Iterable[Origin]) -> Counter[str]:
    return Counter(origin.input for origin in origins)
