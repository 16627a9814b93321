"""Clauses as SMT-LIB 2 commands, in which variable n is `xn`."""

import io
from collections.abc import Iterable, Sequence

from pysmt.environment import Environment
from pysmt.smtlib import commands
from pysmt.smtlib.script import SmtLibScript


def write_commands(new_variables: Iterable[int], clauses: Iterable[Sequence[int]]) -> str:
    """A declaration for each new variable, and an assertion for each clause."""
    # An environment of its own, never made the current one, which all threads share.
    formulas = Environment().formula_manager
    script, text = SmtLibScript(), io.StringIO()
    for n in new_variables:
        script.add(commands.DECLARE_FUN, [formulas.Symbol(f"x{n}")])
    for clause in clauses:
        symbols = ((formulas.Symbol(f"x{abs(n)}"), n > 0) for n in clause)
        terms = [symbol if is_true else formulas.Not(symbol) for symbol, is_true in symbols]
        script.add(commands.ASSERT, [formulas.Or(terms)])
    script.serialize(text, daggify=False)  # or it would nest a `let` for each term
    return text.getvalue()
