"""`verify`: whether an answer is right and, if not, what it breaks and where."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from pzc.analysis import editing
from pzc.analysis.incremental import Effort
from pzc.analysis.verify import Judgement, judge
from pzc.api.explain_json import Json, describe_violations
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.api.objects import Path, Solution
from pzc.compiler.data.attempts import Attempt
from pzc.compiler.evaluate import Evaluation, Violation
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Assignment, GridName, Value
from pzc.grammar.diagnostics import PzError
from pzc.grammar.recursion import room_to_recurse
from pzc.grammar.source import Source
from pzc.inputs.answers import answer_source, read_answer
from pzc.outputs.drawing import Marked, draw
from pzc.pictures.wording import places_in, text_of
from pzc.publish.verification import verification_lines


@dataclass(frozen=True, kw_only=True)
class Verification:
    """`data` is what `pzc verify --json` prints. `str()` gives it in words, and draws it."""

    data: dict[str, Any]  # JSON, which callers index freely
    _puzzle: model.Puzzle = field(repr=False, compare=False)
    _judged: Assignment = field(repr=False, compare=False)
    _marked: Marked = field(repr=False, compare=False)

    @property
    def right(self) -> bool:
        return bool(self.data["right"])

    @property
    def broken(self) -> list[dict[str, Any]]:
        return list(self.data["broken"])

    @cached_property
    def svg(self) -> str:
        return str(self._draw("svg"))

    @room_to_recurse()
    def _draw(self, form: str) -> str | bytes:
        return draw(self._puzzle, [self._judged], form, self._marked)

    def _repr_svg_(self) -> str:
        return self.svg

    def __bool__(self) -> bool:
        return self.right

    def __str__(self) -> str:
        return "\n".join([*verification_lines(self.data), "", str(self._draw("txt"))])


@room_to_recurse()
def verify(
    puzzle: PuzzleLike,
    answer: Solution | Path,
    *,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Verification:
    """Judges an answer by the rules. It is a `Solution`, a path, .pz text or a Penpa+ link."""
    own = as_puzzle(puzzle)._model
    given = answer._assignment if isinstance(answer, Solution) else answer_source(os.fspath(answer))
    work = partial(examine, own, given, Effort(None, backend, budget))
    data, judged, marked = within(timeout, memory, work)
    return Verification(data=data, _puzzle=own, _judged=judged, _marked=marked)


def examine(
    puzzle: model.Puzzle, answer: Source | Assignment, effort: Effort
) -> tuple[Json, Assignment, Marked]:
    """The JSON, the layers to draw, and the places to flag."""
    attempt = read_answer(puzzle, answer) if isinstance(answer, Source) else Attempt(answer, [])
    layers = editing.layers_of(puzzle, "answer", "hidden")
    written = {name: value for name, value in attempt.layers.items() if name in layers}
    flaws = [
        Violation(name, None, layers[name].span, sentence, places)
        for name, places, sentence in attempt.flaws
    ]
    found = Judgement(flaws, written) if flaws else judge(puzzle, written, effort)
    described = describe_violations(puzzle, found.violations)
    evaluation = Evaluation(puzzle, found.judged)
    data = {
        "right": not found.violations,
        "broken": [
            each | _values(evaluation, found.judged, violation)
            for each, violation in zip(described, found.violations)
        ],
        "filled": list(found.filled),
        "title": puzzle.title,
        "genre": puzzle.genre.name,
    }
    return data, found.judged, [mark for each in found.violations for mark in _marks(each)]


def _values(evaluation: Evaluation, judged: Assignment, violation: Violation) -> Json:
    """`value` is what a broken clue says, and `found` what the answer has there instead."""
    whole, key = violation.name, violation.key
    grid, name = editing.home_of(evaluation.puzzle, whole)
    clue, layer = grid.genre.clues.get(name), grid.genre.layers.get(name)
    text, values = partial(text_of, board=grid.board), {}
    printed, entered = grid.data.get(name), judged.get(whole)
    if layer and violation.span == layer.span and key is not None and isinstance(entered, dict):
        if key in entered:
            return {"sentence": "this value is not allowed here", "found": text(entered[key])}
        values["sentence"] = "it is left empty"
    elif clue and isinstance(printed, dict) and key in printed:
        values["value"] = text(printed[key])
        if violation.span == clue.measure.span and not (clue.among or grid.genre.move):
            with suppress(PzError):  # it needs a layer that is open
                if (measured := evaluation.measure(whole, key)) is not None:
                    values["found"] = text(measured)
    return values


def _marks(violation: Violation) -> Iterator[tuple[str, Value]]:
    """The culprits, if any of them is a place; otherwise where the rule or clue applies."""
    for value in [x for x in violation.culprits if places_in(x)] or [violation.key]:
        if type(value) is tuple and value and type(value[0]) is GridName:
            yield f"{value[0].name}.", value[1:]
        else:
            yield violation.name, value
