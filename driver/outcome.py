"""What `pzc check` finds out about one puzzle, as plain data."""

from typing import Any, NamedTuple


class Outcome(NamedTuple):
    input: str
    status: str  # unique, multiple, none, timeout or error
    genre: str | None = None
    title: str = ""
    number: int | None = None  # from 1, in a file of several puzzles
    cpu_s: float = 0.0
    error: str | None = None
    matches_pinned: bool | None = None
    warnings: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()  # other files that the result depends on
    solutions: tuple[dict[str, Any], ...] = ()
    picture: str = ""
    svg: str = ""
    explanation: tuple[str, ...] = ()
    proof: dict[str, str] | None = None  # file name -> text

    @property
    def standing(self) -> str:
        """The status, or "wrong" for a unique solution that is not the pinned one."""
        return "wrong" if self.status == "unique" and self.matches_pinned is False else self.status

    @property
    def name(self) -> str:
        number = f" #{self.number}" if self.number else ""
        return self.input + number + (f' "{self.title}"' if self.title else "")

    @property
    def complaint(self) -> str:
        """Why it did not pass; empty if it did."""
        return self.error or _COMPLAINTS.get(self.standing, "")

    def to_json(self) -> dict[str, Any]:
        fields = {
            "input": self.input,
            "genre": self.genre,
            "status": self.status,
            "solutions": list(self.solutions),
            "cpu_s": round(self.cpu_s, 6),
        }
        optional = {
            "error": self.error,
            "title": self.title or None,
            "number": self.number,
            "matches_pinned": self.matches_pinned,
            "warnings": list(self.warnings) or None,
        }
        return fields | {name: value for name, value in optional.items() if value is not None}


_COMPLAINTS = {
    "wrong": "the puzzle has one solution, but it is not the pinned `solution:`",
    "multiple": "the puzzle has more than one solution",
    "none": "the puzzle has no solution",
}
