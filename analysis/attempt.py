"""A limited try at a solution, which a search makes before it settles down to the whole formula."""

from typing import NamedTuple


class Attempt(NamedTuple):
    assumptions: list[int]
    conflicts: int  # in each round
    rounds: int  # of cuts
