"""What `pzc check` finds out about one puzzle, as plain data."""

from collections.abc import Mapping
from typing import NamedTuple

from pzc.compiler.model.genre import NO_CONTEST, Contest

# The statuses of a file with no puzzle, by what it does hold. These are never printed.
RULES, IMPORTS = "rules", "imports"


class Repeat(NamedTuple):
    """The puzzle that another one repeats."""

    input: str
    number: int | None
    title: str
    turned: bool  # or mirrored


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
    unlike_pin: tuple[str, ...] = ()  # the pinned layers that the first solution does not have
    unpinned: tuple[str, ...] = ()  # the answer layers that are to be pinned, but are not
    written: tuple[str, ...] = ()  # those that `pzc pin` has just pinned
    can_hold_pin: bool = True
    solutions: tuple[Mapping[str, object], ...] = ()  # as JSON
    picture: str = ""
    svg: str = ""
    explanation: tuple[str, ...] = ()
    proof: dict[str, str] | None = None  # file name -> text
    fingerprints: tuple[str, ...] = ()
    same_as: Repeat | None = None
    contest: Contest = NO_CONTEST

    @property
    def standing(self) -> str:
        """The status; or "error" if it has one; or for a unique puzzle, what its pin is like."""
        if self.error and self.status != "timeout":
            return "error"
        if self.unpinned or self.written:
            return "unpinned" if self.unpinned else "pinned"
        return "wrong" if self.status == "unique" and self.matches_pinned is False else self.status

    @property
    def name(self) -> str:
        number = f" #{self.number}" if self.number else ""
        return self.input + number + (f' "{self.title}"' if self.title else "")

    @property
    def complaint(self) -> str:
        """Why it did not pass; empty if it did."""
        if self.standing == "unpinned":
            if not self.can_hold_pin:
                return "only a .pz file can hold a `solution:`; `pzc convert --to pz` makes one"
            layers = ", ".join(f"`{name}`" for name in self.unpinned)
            return f"no `solution:` pins {layers}; `pzc pin` writes it"
        if self.error or not self.unlike_pin:
            return self.error or _COMPLAINTS.get(self.status, "")
        if self.status == "multiple":
            return "the puzzle has more than one solution, and the pinned one is none of them"
        layers = ", ".join(f"`{name}`" for name in self.unlike_pin)
        return f"the puzzle has one solution, but it is not the pinned `solution:`; see {layers}"

    def to_json(self) -> dict[str, object]:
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
            "unpinned": list(self.unpinned) or None,
            "written": list(self.written) or None,
            "same_as": self.same_as and self.same_as._asdict(),
            "warnings": list(self.warnings) or None,
            **self.contest.stated(),
        }
        return fields | {name: value for name, value in optional.items() if value is not None}


_COMPLAINTS = {
    "multiple": "the puzzle has more than one solution",
    "none": "the puzzle has no solution",
}
