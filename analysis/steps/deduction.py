"""A deduction: some marks, and the argument that forces them."""

from typing import NamedTuple

from pzc.analysis.steps.grounding import Citation
from pzc.compiler.model.values import Value, expect_list

FEW = 4  # rules and clues that a person can hold in mind at once
_TRIAL_LENGTH = 20


class Link(NamedTuple):
    """One use of a premise. The last link of a refutation is the one that breaks."""

    cites: tuple[Citation, ...]
    form: str
    found: int = 0
    why: int = 0
    value: Value = None  # the value or the places that the form speaks of

    @property
    def is_free(self) -> bool:
        return self.cites[0].role == "layer"

    @property
    def move(self) -> object:
        """All that one rule makes of one mark, as round a star, is a single move."""
        cite = self.cites[0]
        is_spreading = cite.role == "rule" and self.why.bit_count() == 1 and not self.form
        return (cite.name, self.why) if is_spreading and self.found else id(self)


class Deduction(NamedTuple):
    """By `method`:

    direct: its one link forces the marks.
    chain: the opposite is supposed, and each link follows in turn until the last one breaks.
    search: with the opposite, a solver finds that the links cannot all hold.
    trial: the same, but it took all the rules.
    """

    method: str
    found: int
    why: int  # the marks that it rests on
    links: tuple[Link, ...]

    @property
    def length(self) -> int:
        """How many moves it takes."""
        used = len({link.move for link in self.links if not link.is_free})
        return _TRIAL_LENGTH if self.method == "trial" else max(1, used)

    @property
    def extent(self) -> int:
        """How many places a solver must trace to see that a group is cut off; otherwise 0."""
        last = self.links[-1]
        return len(expect_list(last.value)) if last.form in ("cut off", "closed early") else 0

    @property
    def ease(self) -> tuple[int, bool, bool]:
        """The order of deductions. One cell that is walled in is seen sooner than a whole group."""
        cited = {cite for link in self.links if not link.is_free for cite in link.cites}
        return self.length, len(cited) > FEW, self.extent > 1
