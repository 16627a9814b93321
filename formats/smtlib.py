"""The same formula as an SMT-LIB 2 script, and a solver's answer to it."""

import re

from pzc.backends.dimacs_text import UnreadableAnswer
from pzc.formats.dimacs import Query, comment_text
from pzc.grammar.diagnostics import error

_VERDICT = re.compile(r"(?<![^\r\n])[ \t]*(sat|unsat|unknown)\b(?! *\w)")
_VALUE = re.compile(r"\bx([0-9]+)\|?\s+(?:\(\s*\)\s+Bool\s+)?(true|false)\b")
# `(get-model)` would be an error after `unsat`, and a script has no way to branch.
_OPTIONS = """; If your solver calls :dump-models unsupported, add (get-model) at the end.
(set-option :produce-models true)
(set-option :dump-models true)
(set-logic QF_UF)
"""


def write_smtlib(query: Query) -> str:
    try:
        from pzc.backends.smt_text import write_commands
    except ImportError:
        advice = "install the `smt` extra, or `pip install pysmt`"
        raise error("E0721", "writing SMT-LIB needs pysmt", None, advice) from None
    return "".join(
        [
            *(f"; {comment_text(remark)}\n" for remark in query.remarks),
            *(f"; x{n} {comment_text(name)}\n" for n, name in sorted(query.names.items())),
            " ".join(["; show", *(f"x{n}" for n in query.shown)]) + "\n",
            _OPTIONS,
            write_commands(range(1, query.variable_count + 1), query.clauses),
            "(check-sat)\n",
        ]
    )


def is_smt_answer(text: str) -> bool:
    return _VERDICT.search(text) is not None


def read_smt_answer(text: str) -> list[int] | None:
    """The literals of a model, or None for `unsat`; UnreadableAnswer if the text says neither.

    Other lines, such as `success`, may stand before and after the verdict.
    """
    verdicts = set(_VERDICT.findall(text))
    if verdicts == {"unsat"}:
        return None
    if verdicts != {"sat"}:
        raise UnreadableAnswer(
            "it holds two verdicts" if len(verdicts) > 1 else "it holds no verdict"
        )
    literals = {int(n) if value == "true" else -int(n) for n, value in _VALUE.findall(text)}
    if not literals or text.count("(") != text.count(")"):
        raise UnreadableAnswer("its model is missing or cut short")
    if any(-literal in literals for literal in literals):
        raise UnreadableAnswer("it holds more than one model")
    return sorted(literals, key=abs)
