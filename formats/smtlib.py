"""The same formula as an SMT-LIB 2 script, and a solver's answer to it."""

import io
import re

from pzc.formats.dimacs import Query, comment_text
from pzc.grammar.diagnostics import error

_VALUE = re.compile(r"\bx([0-9]+)\s+(?:\(\)\s+Bool\s+)?(true|false)\b")


def write_smtlib(query: Query) -> str:
    """Variable n is `xn`. pysmt's own writer would nest a `let` for each clause."""
    try:
        from pysmt.environment import Environment
        from pysmt.smtlib import commands
        from pysmt.smtlib.script import SmtLibScript
    except ImportError:
        advice = "install the `smt` extra, or `pip install pysmt`"
        raise error("E0721", "writing SMT-LIB needs pysmt", None, advice) from None

    text = io.StringIO()
    text.writelines(f"; {comment_text(remark)}\n" for remark in query.remarks)
    text.writelines(f"; x{n} {comment_text(name)}\n" for n, name in sorted(query.names.items()))
    text.write(" ".join(["; show", *(f"x{n}" for n in query.shown)]) + "\n")
    with Environment() as environment:
        formulas = environment.formula_manager
        symbols = [formulas.Symbol(f"x{n}") for n in range(1, query.variable_count + 1)]
        script = SmtLibScript()
        script.add(commands.SET_OPTION, [":produce-models", "true"])
        script.add(commands.SET_LOGIC, ["QF_UF"])
        for symbol in symbols:
            script.add(commands.DECLARE_FUN, [symbol])
        for clause in query.clauses:
            terms = [symbols[n - 1] if n > 0 else formulas.Not(symbols[-n - 1]) for n in clause]
            script.add(commands.ASSERT, [formulas.Or(terms)])
        script.add(commands.CHECK_SAT, [])
        script.add(commands.GET_MODEL, [])
        script.serialize(text, daggify=False)
    return text.getvalue()


def is_smt_answer(text: str) -> bool:
    return text.split(maxsplit=1)[:1] in (["sat"], ["unsat"], ["unknown"])


def read_smt_answer(text: str) -> list[int] | None:
    """The literals of a model, or None for `unsat`; ValueError if the text says neither."""
    verdict = text.split(maxsplit=1)[0]
    if verdict == "unsat":
        return None
    if verdict != "sat":
        raise ValueError("it holds no verdict")
    if "(" not in text or text.count("(") != text.count(")"):
        raise ValueError("its model is missing or cut short")
    return [int(n) if value == "true" else -int(n) for n, value in _VALUE.findall(text)]
