"""DIMACS CNF, with the answer's variables listed and named."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pzc.backends.dimacs_text import write_formula

_SHOWN_A_LINE = 16


class Query(NamedTuple):
    """A complete formula. Its models, projected on `shown`, are the solutions that it asks for."""

    clauses: Sequence[Sequence[int]]
    variable_count: int
    shown: Sequence[int]
    names: Mapping[int, str]
    remarks: Sequence[str] = ()


def write_dimacs(query: Query) -> str:
    lines = [f"c {comment_text(remark)}" for remark in query.remarks]
    lines += [f"c var {n} {comment_text(name)}" for n, name in sorted(query.names.items())]
    formula = write_formula(query.clauses, query.variable_count)
    header, _, body = formula.partition("\n")
    lines.append(header)
    # With no list, a counter would project on every variable. Older ones read only `c ind`, and
    # take an empty list for none; variable 1 is always true, so it adds no model.
    lines += [*_listing("c p show", query.shown), *_listing("c ind", query.shown or [1])]
    return "\n".join(lines) + "\n" + body


def _listing(opening: str, variables: Sequence[int]) -> Iterator[str]:
    for start in range(0, len(variables) or 1, _SHOWN_A_LINE):
        yield " ".join([opening, *map(str, variables[start : start + _SHOWN_A_LINE]), "0"])


def comment_text(text: str) -> str:
    """One line of ASCII, so that a title can never become a clause."""
    return text.encode("unicode_escape").decode("ascii")
