"""Proves one puzzle and draws it. Both are done to the same object, in one call of a worker."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.fingerprints import fingerprint, fingerprints
from pzc.analysis.keys.parts import is_marked, key_parts, usual_key
from pzc.analysis.verdict import decide, unlike_pin
from pzc.api.book_likeness import Rules, answer_digests, rules_identity
from pzc.api.keys import key_of
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs.annotations import check_annotations
from pzc.pictures.scene import build_scene
from pzc.publish.book.contents import Answer, Question, Solved
from pzc.publish.book.figures import figure_of
from pzc.publish.book.settings import OwnWords
from pzc.publish.keys import instruction
from pzc.publish.rules import genre_title, rule_paragraphs

NOT_UNIQUE = "E0751"


class Manner(NamedTuple):
    """What holds for every puzzle of a book."""

    answer_keys: str
    labels: Mapping[str, str]
    backend: str | None = None
    budget: int | None = None


class Proved(NamedTuple):
    solved: Solved
    rules: Rules  # pzc's own account, whatever the editor has written
    fingerprint: str
    copies: set[str]  # digests of the puzzle and of its answer; for an example, also when turned
    warnings: tuple[str, ...]


@room_to_recurse()
def prove(puzzle: Puzzle, words: OwnWords, manner: Manner) -> Proved:
    """Raises unless it has exactly one solution, which agrees with any pinned one."""
    check_annotations(puzzle)
    rules = rules_of(puzzle, words)
    question = question_of(puzzle, words, manner, rules)
    solution = _only_solution(puzzle, manner)
    key = key_of(puzzle, solution, manner.budget) if question.key_instruction else None
    is_example = puzzle.contest.example
    prints = fingerprints(puzzle) if is_example else (fingerprint(puzzle),)
    return Proved(
        Solved(question, answer_of(puzzle, solution, manner, (key and key.key) or "")),
        rules,
        prints[0],
        {*prints, *answer_digests(puzzle, solution, turned=is_example)},
        puzzle.warnings + (key.warnings if key and not is_example else ()),
    )


def rules_of(puzzle: Puzzle, words: OwnWords) -> Rules:
    try:
        paragraphs = tuple(filter(None, rule_paragraphs(puzzle)))
    except PzError:  # a rule needs no sentence if the editor has written them all
        if not words.rules:
            raise
        paragraphs = ()
    return Rules(rules_identity(puzzle), paragraphs)


def question_of(puzzle: Puzzle, words: OwnWords, manner: Manner, rules: Rules) -> Question:
    asked = ""
    if has_key(puzzle, manner):
        asked = words.key or instruction(key_parts(puzzle), is_marked(puzzle))
    return Question(
        genre=words.name or genre_title(puzzle.genre),
        title=_shown_title(puzzle),
        author=puzzle.contest.author,
        points=puzzle.contest.points,
        rules=words.rules or rules.paragraphs,
        key_instruction=asked,
        figure=figure_of(build_scene(_as_drawn(puzzle, manner)), manner.labels),
    )


def answer_of(puzzle: Puzzle, solution: Assignment, manner: Manner, key: str) -> Answer:
    return Answer(figure_of(build_scene(_as_drawn(puzzle, manner), solution), manner.labels), key)


def has_key(puzzle: Puzzle, manner: Manner) -> bool:
    """Every genre has a usual key, so one is asked for only if the author marked or wrote it."""
    if manner.answer_keys != "marked":
        return manner.answer_keys == "all"
    keys = [usual_key((puzzle.genre,))]
    is_own = any(key and key.value.span.source.folder for key in keys)
    return is_marked(puzzle) or is_own


def _as_drawn(puzzle: Puzzle, manner: Manner) -> Puzzle:
    """Without its pin, and without arrows that no sentence would explain."""
    grids = {name: _as_drawn(grid, manner) for name, grid in puzzle.grids.items()}
    lines = () if manner.answer_keys == "none" else puzzle.key_lines
    return replace(puzzle, solution=None, grids=grids, key_lines=lines)


def _only_solution(puzzle: Puzzle, manner: Manner) -> Assignment:
    status, solutions = decide(puzzle, manner.backend, manner.budget)
    if status != "unique":
        message = "it has no solution" if status == "none" else "it has more than one solution"
        raise error(NOT_UNIQUE, message, puzzle.span, "`pzc explain` says why, and how to mend it")
    if layers := unlike_pin(puzzle, solutions[0]):
        message = "it has one solution, but that is not the pinned `solution:`"
        span = puzzle.spans.get((layers[0], None), puzzle.span)
        raise error(NOT_UNIQUE, message, span, "`pzc check` shows where they differ")
    return solutions[0]


def _shown_title(puzzle: Puzzle) -> str:
    """Not the one that `generate` gives: with its seed, anyone could make the puzzle and answer."""
    generated = rf"{re.escape(puzzle.genre.name.split()[0])}( .*)?, seed -?\d+"
    return "" if re.fullmatch(generated, puzzle.title) else puzzle.title
