"""`pzc check --watch`: after each save, check again the puzzles that it could affect."""

import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from pzc.cli import INTERRUPTED
from pzc.cli.console import Console
from pzc.grammar.diagnostics import error
from pzc.inputs import STANDARD_INPUT, Origin, Stamp, find_origins, stamp_of
from pzc.outcome import Outcome

Outcomes = Generator[Outcome, None, None]
Check = Callable[[Iterable[Origin], Console], Outcomes]
_POLL_SECONDS = 0.25


class _Checked(NamedTuple):
    outcomes: list[Outcome]
    stamps: dict[str, Stamp]  # of the files that they depend on


def watch(
    args: Namespace, check: Check, present: Callable[[Callable[[Console], Outcomes]], int]
) -> int:
    if STANDARD_INPUT in args.inputs:
        raise error("E0708", "--watch needs files, not standard input")
    checked: dict[str, _Checked] = {}
    while True:
        origins = list(find_origins(args.inputs, args.exclude))
        if present(partial(_round, check, origins, checked)) == INTERRUPTED:
            return INTERRUPTED
        print("Watching for changes; Ctrl-C stops.", file=sys.stderr, flush=True)
        names = _names(origins)
        while names == _names(find_origins(args.inputs, args.exclude)):
            if any(map(_is_stale, checked.values())):
                break
            time.sleep(_POLL_SECONDS)
        time.sleep(_POLL_SECONDS / 5)  # let the editor finish writing


def _round(
    check: Check, origins: list[Origin], checked: dict[str, _Checked], console: Console
) -> Outcomes:
    names = _names(origins)
    for name in [name for name in checked if name not in names or _is_stale(checked[name])]:
        del checked[name]
    for kept in checked.values():
        yield from kept.outcomes
    fresh = [origin for origin in origins if origin.input not in checked]
    started = time.time_ns()
    for origin in fresh:
        stamps = {} if origin.is_link else {origin.input: stamp_of(origin.input)}
        checked[origin.input] = _Checked([], stamps)
    with closing(check(fresh, console)) as outcomes:
        for outcome in outcomes:
            entry = checked[outcome.input]
            entry.outcomes.append(outcome)
            for path in outcome.sources:
                entry.stamps.setdefault(path, _stamp_before(path, started))
            yield outcome


def _stamp_before(path: str, started: int) -> Stamp:
    """A file that was saved during the check gets a stamp that it no longer has."""
    stamp = stamp_of(path)
    return None if stamp and started <= stamp[1] <= time.time_ns() else stamp


def _is_stale(entry: _Checked) -> bool:
    return any(stamp_of(path) != stamp for path, stamp in entry.stamps.items())


def _names(origins: Iterable[Origin]) -> Counter[str]:
    return Counter(origin.input for origin in origins)
