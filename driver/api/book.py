"""`book`: a contest's instructions, puzzles and solutions as PDF. `sheet`: one puzzle as PDF."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from pzc.api.book_inputs import Entry, find_settings, load_settings, read_entries
from pzc.api.book_lessons import Lessons, mark_examples
from pzc.api.book_order import Order, omitted_paths, put_in_order, some_of, title_from
from pzc.api.book_proofs import Manner, Proved, answer_of, prove, question_of, rules_of
from pzc.api.book_words import own_words, untranslated
from pzc.api.book_work import Crew, with_typst
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Path, Puzzle, Solution
from pzc.backends import DEFAULT, find_backend
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs.folders import expanded
from pzc.inputs.origins import stored
from pzc.outputs.together import check_folder, write_together
from pzc.publish.book.booklets import Booklets
from pzc.publish.book.contents import Problem, Round
from pzc.publish.book.settings import PAPERS, OwnWords, Settings
from pzc.publish.book.typesetting import Booklet, Pdf, check_fonts, need_typst, typeset
from pzc.workers import Failure, Limits, unless_failed

FILES = ("instructions.pdf", "puzzles.pdf", "solutions.pdf")


@dataclass(frozen=True, kw_only=True)
class Book:
    """The three PDF files, and how many puzzles each round has."""

    instructions: bytes = field(repr=False)
    puzzles: bytes = field(repr=False)
    solutions: bytes = field(repr=False)
    rounds: tuple[int, ...]
    warnings: tuple[str, ...] = ()

    def save(self, folder: Path) -> None:
        """Replaces all three files in the folder, or none."""
        check_folder(os.fspath(folder), FILES)
        contents = self.instructions, self.puzzles, self.solutions
        write_together(os.fspath(folder), dict(zip(FILES, contents)))


@room_to_recurse()
def book(
    inputs: PuzzleLike | Iterable[PuzzleLike],
    output: Path | None = None,
    *,
    settings: Path | None = None,
    exclude: Iterable[Path] = (),
    genre: Path | None = None,
    jobs: int = 1,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Book:
    """Proves every puzzle and example, and prints them. With `output`, saves them in that folder.

    `settings` is the editor's file, if it is not the book.toml of a folder among the inputs.
    """
    if min(timeout or 0, memory or 0, jobs - 1) < 0:
        raise ValueError("a limit must not be negative, and `jobs` is at least 1")
    need_typst()
    find_backend(backend or DEFAULT)
    if output is not None:
        check_folder(os.fspath(output), FILES)
    chosen, order = _gathered(inputs, settings, exclude, genre)
    crew = Crew(jobs, Limits(timeout or None, math.ceil(memory or 0) or None), backend)
    made = _printed(chosen, order, Manner(chosen.answer_keys, chosen.labels, backend, budget), crew)
    if output is not None:
        made.save(output)
    return made


@room_to_recurse()
def sheet(
    subject: PuzzleLike | Solution,
    *,
    paper: str = "a4",
    timeout: float | None = None,
    memory: int | None = None,
) -> bytes:
    """A PDF of one puzzle or solution, with its rules. As with `render`, nothing is proved."""
    if paper.lower() not in PAPERS:
        raise ValueError(f"`paper` must be one of {tuple(PAPERS)}, not {paper!r}")
    need_typst()
    puzzle = subject.puzzle if isinstance(subject, Solution) else as_puzzle(subject)
    solution = subject._assignment if isinstance(subject, Solution) else None
    settings = Settings(title=puzzle.title, paper=paper.lower())
    booklet = within(timeout, memory, partial(_sheet, puzzle._model, solution, settings))
    return with_typst([partial(typeset, booklet, settings)])[0].content


def _sheet(puzzle: model.Puzzle, solution: Assignment | None, settings: Settings) -> Booklet:
    manner, words = Manner(settings.answer_keys, {}), OwnWords()
    question = question_of(puzzle, words, manner, rules_of(puzzle, words))
    if solution is not None:
        question = question._replace(figure=answer_of(puzzle, solution, manner, "").figure)
    return Booklets(settings, ()).sheet(question)


def _gathered(
    inputs: PuzzleLike | Iterable[PuzzleLike],
    settings: Path | None,
    exclude: Iterable[Path],
    genre: Path | None,
) -> tuple[Settings, Order]:
    given: list[str | Puzzle] = []
    for each in [inputs] if isinstance(inputs, str | os.PathLike | Puzzle) else inputs:
        given += [each] if isinstance(each, Puzzle) else expanded([os.fspath(each)])
    if len(given) == 1 and isinstance(given[0], str) and given[0].lower().endswith(".toml"):
        settings, given = settings or given[0], [os.path.dirname(given[0]) or "."]
    paths = [each for each in given if isinstance(each, str)]
    file = os.fspath(settings) if settings else find_settings(paths)
    chosen = load_settings(file) if file else Settings()
    excluded = [os.fspath(x) for x in (*exclude, *omitted_paths(chosen), file) if x]
    entries = read_entries(given, excluded, None if genre is None else os.fspath(genre))
    order = put_in_order(entries, chosen)
    return replace(chosen, title=chosen.title or _usual_title(paths)), order


def _usual_title(inputs: Sequence[str]) -> str:
    """After the file, or the folder that holds all the inputs."""
    paths = [os.path.abspath(each) for each in stored(inputs)]
    home = os.path.commonpath(paths) if paths else ""
    return title_from(os.path.splitext(home)[0] if os.path.isfile(home) else home)


def _printed(settings: Settings, order: Order, manner: Manner, crew: Crew) -> Book:
    entries = [*order.contest, *order.examples]
    words = own_words([*entries, *order.omitted], settings)
    if settings.fonts:
        with_typst([partial(check_fonts, settings)])
    mark_examples(order)
    proved = _all_proved(entries, words, manner, crew)
    lessons = Lessons(order, proved, words)
    rounds = [
        Round(
            *round[:4], tuple(Problem(proved[x].solved.question, lessons.number_of[x]) for x in own)
        )
        for round, own in order.rounds
    ]
    answers = [[proved[entry].solved.answer for entry in own] for _, own in order.rounds]
    booklets = Booklets(settings, rounds)
    three = (
        booklets.instructions(lessons.made(manner, crew, settings.example_seconds)),
        booklets.puzzles(),
        booklets.solutions(answers),
    )
    pdfs = with_typst([partial(typeset, booklet, settings) for booklet in three], crew.jobs)
    return Book(
        instructions=pdfs[0].content,
        puzzles=pdfs[1].content,
        solutions=pdfs[2].content,
        rounds=tuple(len(own) for own in answers),
        warnings=(
            *_remarks(proved),
            *_lacking_points(order.contest),
            *untranslated({entry: words[entry] for entry in entries}, settings),
            *lessons.warnings,
            *_oversize(pdfs),
        ),
    )


def _all_proved(
    entries: Sequence[Entry], words: Mapping[Entry, OwnWords], manner: Manner, crew: Crew
) -> dict[Entry, Proved]:
    """Raises for all the puzzles that fail, so that one run shows all there is to mend."""
    results = crew.run([partial(prove, entry.puzzle, words[entry], manner) for entry in entries])
    mistakes = {
        (each.code, each.span or entry.name): each._replace(message=f"{entry.name}: {each.message}")
        for entry, result in zip(entries, results)
        if isinstance(result, Failure)
        for each in result.error.diagnostics
    }
    if mistakes:
        raise PzError(*mistakes.values())
    return dict(zip(entries, map(unless_failed, results), strict=True))


def _remarks(proved: Mapping[Entry, Proved]) -> Iterator[str]:
    first: dict[str, Entry] = {}
    for entry, found in proved.items():
        yield from (f"{entry.name}: {warning}" for warning in found.warnings)
        if first.setdefault(found.fingerprint, entry) is not entry:
            yield f"{entry.name} is the same puzzle as {first[found.fingerprint].name}"


def _lacking_points(contest: Sequence[Entry]) -> Iterator[str]:
    lacking = [entry.name for entry in contest if entry.puzzle.contest.points is None]
    if 0 < len(lacking) < len(contest):
        yield f"there are no `points` for {some_of(lacking)}, though other puzzles have them"


def _oversize(pdfs: Sequence[Pdf]) -> Iterator[str]:
    for file, pdf in zip(FILES, pdfs):
        for name, (width, height) in pdf.oversize:
            yield f"in {file}, {name} needs a larger sheet: {width:.0f} x {height:.0f} mm"
