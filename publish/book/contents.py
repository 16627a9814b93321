"""What a book holds, once everything is proved and drawn."""

from typing import NamedTuple

from pzc.publish.book.figures import Figure


class Question(NamedTuple):
    """All of a puzzle that a solver may see. It is made without the solution."""

    genre: str
    title: str
    author: str
    points: int | None
    rules: tuple[str, ...]
    key_instruction: str
    figure: Figure


class Answer(NamedTuple):
    figure: Figure
    key: str


class Solved(NamedTuple):
    question: Question
    answer: Answer


class Lesson(NamedTuple):
    """An entry of the instructions, for all the puzzles that have these rules."""

    genre: str
    rules: tuple[str, ...]
    example: Solved | None
    differences: str = ""  # what the example's own rules say otherwise, such as its range of digits


class Problem(NamedTuple):
    question: Question
    lesson: int  # its position among the book's lessons


class Round(NamedTuple):
    title: str
    minutes: int | None
    start: str
    introduction: tuple[str, ...]
    problems: tuple[Problem, ...]

    @property
    def points(self) -> int | None:
        return total([problem.question.points for problem in self.problems])


def total(numbers: list[int | None]) -> int | None:
    """None if none is known."""
    known = [number for number in numbers if number is not None]
    return sum(known) if known else None
