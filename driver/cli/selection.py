"""The puzzles that a command's INPUT and --puzzle name. A worker reads them, and does the work."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from pzc.cli import options
from pzc.cli.output import PASSED, complain, emit, gravest, printable, tell
from pzc.compiler.model.genre import Puzzle
from pzc.grammar.diagnostics import PzError, did_you_mean, error
from pzc.inputs.genres import files_of
from pzc.inputs.origins import (
    Origin,
    find_origins,
    is_link,
    no_puzzle,
    stored,
)
from pzc.inputs.reading import open_stamped, read_at
from pzc.outputs.files import check_output, is_same
from pzc.startup import warm_up
from pzc.workers import Failure, Worker, note, unless_failed

_SECONDS_TO_REPLY = 30


class Reply(NamedTuple):
    """What a command makes of one puzzle."""

    content: str | bytes | None = None  # for the file that -o names, or else printed
    status: int = PASSED
    remarks: tuple[str, ...] = ()  # for standard error
    printed: str = ""  # even with -o


class Choice(NamedTuple):
    origin: Origin
    title: str = ""

    @property
    def name(self) -> str:
        return printable(self.origin.input + (f' "{self.title}"' if self.title else ""))


Act = Callable[[Namespace, Puzzle], Reply]


def if_late(act: Act) -> None:
    """From within an act: if its time runs out, this one replies in its place. It must pickle."""
    note(act)


def for_each_puzzle(args: Namespace, act: Act, alone: bool = False, headings: bool = True) -> int:
    """Runs `act` under the limits, and outputs what it gives. `alone` allows only one puzzle."""
    statuses = []
    for _, reply in replies(args, act, alone, headings):
        if reply.printed:
            print(printable(reply.printed), flush=True)
        if reply.content is not None:
            emit(args, reply.content)
        statuses.append(reply.status)
    return gravest(statuses)


def replies(
    args: Namespace, act: Act, alone: bool = False, headings: bool = False
) -> Iterator[tuple[Choice, Reply]]:
    """One bad puzzle does not stop the others: its error is printed, and its reply is a status."""
    start_up = partial(warm_up, getattr(args, "backend", None), parser=not is_link(args.input))
    # A fork would keep the library as it was first read.
    fork = False if getattr(args, "watch", False) else None
    with Worker(options.limits_of(args), start_up, fork) as worker:
        choices = chosen_puzzles(args, worker)
        start = list(islice(choices, 2))
        several = len(start) > 1
        if alone and several:
            advice = "choose one with --puzzle TITLE or --puzzle NUMBER"
            raise error("E0708", f"`{args.input}` holds more than one puzzle", None, advice)
        for choice in chain(start, choices):
            if headings and several:
                print(choice.name, flush=True)
            try:
                reply = _reply_of(worker, act, args, choice.origin)
            except PzError as problem:
                if several and not headings:
                    tell(choice.name)
                reply = Reply(status=complain(problem))
            for remark in reply.remarks:
                tell(remark)
            yield choice, reply


def _reply_of(worker: Worker, act: Act, args: Namespace, origin: Origin) -> Reply:
    limits, outcome = worker.limits, worker.attempt(partial(_perform, act, args, origin))
    if isinstance(outcome, Failure) and outcome.timed_out and callable(outcome.note):
        worker.limits = limits._replace(seconds=max(limits.seconds or 0, _SECONDS_TO_REPLY))
        outcome = worker.attempt(partial(_perform, outcome.note, args, origin))
        worker.limits = limits
    return unless_failed(outcome)


def _perform(act: Act, args: Namespace, origin: Origin) -> Reply:
    puzzle = read_at(origin)
    reply = act(args, puzzle)
    warnings = (f"warning: {warning}" for warning in puzzle.warnings)
    return reply._replace(remarks=(*warnings, *reply.remarks))


def chosen_puzzles(args: Namespace, worker: Worker) -> Iterator[Choice]:
    """At least one."""
    if output := getattr(args, "output", None):
        files = (origin.input for origin in find_origins(stored([args.input])))
        check_output(output, args.force, chain([args.input], files, files_of(args.genre)))
    choices = _choices(args.input, args.genre, worker)
    if args.puzzle is not None:
        everything = list(choices)
        titled = [choice for choice in everything if choice.title == args.puzzle]
        numbered = [choice for n, choice in enumerate(everything, 1) if str(n) == args.puzzle]
        if not titled and not numbered:
            for problem in filter(None, (choice.origin.problem for choice in everything)):
                raise problem  # the input's own mistake is the likelier cause
            held = f"it holds {len(everything)}, numbered from 1"
            close = did_you_mean(args.puzzle, (choice.title for choice in everything))
            message = f"`{args.input}` has no puzzle `{args.puzzle}`"
            raise error("E0708", message, None, *close, held)
        if output and everything[0].origin.is_link and is_same(output, args.input):
            message = f"`{output}` is the list that is read, and would lose its other links"
            raise error("E0706", message, None, "choose another name")
        choices = iter(titled or numbered)
    first = next(choices, None)
    if first is None:
        raise no_puzzle(args.input)
    return chain([first], choices)


def _choices(given: str, genre: str | None, worker: Worker) -> Iterator[Choice]:
    for origin in find_origins([given], genre=genre):
        if origin.is_link or origin.problem:
            yield Choice(origin)
            continue
        origin = origin.stamped()
        try:
            titles = worker.call(partial(_titles, origin))
        except PzError as problem:
            yield Choice(origin._replace(problem=problem))
            continue
        for position, title in enumerate(titles):
            yield Choice(origin._replace(position=position), title)


def _titles(origin: Origin) -> tuple[str, ...]:
    return open_stamped(origin).titles
