"""All the words that a book adds to its puzzles. The editor's file may replace each of them."""

import re
from collections.abc import Mapping

WORDS = {
    "instructions": "Instructions",
    "puzzles": "Puzzles",
    "solutions": "Solutions",
    "round": "Round {number}",
    "titled_round": "Round {number}: {title}",
    "point": "{number} point",
    "points": "{number} points",
    "minute": "{number} minute",
    "minutes": "{number} minutes",
    "by": "by {author}",
    "for_one": "Puzzle {number}",
    "for_several": "Puzzles {number}",
    "example": "Example",
    "in_example": "In the example: {rules}",
    "solution": "Solution",
    "continued": "continued",
    "answer_key": "Answer key",
    "solver": "Name",
    "team": "Team",
    "page": "{number} / {last}",
    "blank_page": "This page is blank.",
    "total": "Total",
    "round_column": "Round",
    "start_column": "Start",
    "minutes_column": "Minutes",
    "count_column": "Puzzles",
    "puzzle_column": "Puzzle",
    "author_column": "Author",
    "points_column": "Points",
    "page_column": "Page",
    "score_column": "Score",
}
_BLANK = re.compile(r"\{([^{}]*)\}")


def blanks_in(text: str) -> list[str]:
    return _BLANK.findall(text)


class Wording:
    def __init__(self, own: Mapping[str, str]) -> None:
        # An editor who words only the plural must not get English for the number 1.
        singulars = {name[:-1]: own[name] for name in ("points", "minutes") if name in own}
        self._words = WORDS | singulars | dict(own)

    def __call__(self, name: str, **values: object) -> str:
        """The phrase. A blank with no value stays as it is."""
        return _BLANK.sub(lambda blank: str(values.get(blank[1], blank[0])), self._words[name])

    def counted(self, plural: str, number: int | None) -> str:
        if number is None:
            return ""
        return self(plural[:-1] if number == 1 else plural, number=number)
