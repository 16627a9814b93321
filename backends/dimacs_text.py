"""The text that SAT programs read and write."""

from collections.abc import Sequence
from itertools import chain

_SATISFIABLE = ("s SATISFIABLE", "SAT", "SATISFIABLE")
_UNSATISFIABLE = ("s UNSATISFIABLE", "UNSAT", "UNSATISFIABLE")


class UnreadableAnswer(ValueError):
    """A solver's output gives no verdict, or no whole model."""


def last_variable(clauses: Sequence[Sequence[int]]) -> int:
    return max(map(abs, chain.from_iterable(clauses)), default=0)


def write_formula(clauses: Sequence[Sequence[int]], variable_count: int) -> str:
    shapes = {size: "%d " * size + "0\n" for size in set(map(len, clauses))}
    body = "".join([shapes[len(clause)] % tuple(clause) for clause in clauses])
    return f"p cnf {variable_count} {len(clauses)}\n{body}"


def write_answer(model: Sequence[int]) -> str:
    literals = [*map(str, model), "0"]
    rows = (" ".join(literals[start : start + 16]) for start in range(0, len(literals), 16))
    return "s SATISFIABLE\n" + "".join(f"v {row}\n" for row in rows)


def read_answer(text: str) -> list[int] | None:
    """The literals of a model, or None for "unsatisfiable".

    Both the `s` and `v` lines of the SAT competitions and MiniSat's result file are understood.
    """
    lines = [" ".join(line.split()) for line in text.splitlines()]
    verdicts = {line in _SATISFIABLE for line in lines if line in _SATISFIABLE + _UNSATISFIABLE}
    if len(verdicts) != 1:
        raise UnreadableAnswer("it says both SAT and UNSAT" if verdicts else "it holds no verdict")
    if not verdicts.pop():
        return None
    if "SAT" in lines:
        rows = lines[lines.index("SAT") + 1 :]
    else:
        rows = [line[1:] for line in lines if line.split()[:1] == ["v"]]
    try:
        literals = [int(word) for row in rows for word in row.split()]
    except ValueError:
        raise UnreadableAnswer("its model holds something other than numbers") from None
    if literals[-1:] == [0]:
        literals.pop()
    elif len(rows) != 1 or not literals or not text[-1].isspace():  # Z3 writes one line and no 0
        raise UnreadableAnswer("its model is missing or cut short")
    distinct = set(literals)
    if any(-literal in distinct for literal in distinct):
        raise UnreadableAnswer("it holds more than one model")
    return literals
