"""Rules that wait for data which a puzzle does not have, and so are no part of it."""

from pzc.compiler.model.genre import Puzzle, Rule
from pzc.grammar.expressions import Call, Comprehension, Const, Expr, If, Name


def is_idle(rule: Rule, puzzle: Puzzle) -> bool:
    """Whether the whole rule is under `if GIVEN` or `for x in GIVEN`, and that is off or empty."""
    match rule.body:
        case If(implication=True, condition=subject):
            return _is_unused(subject, puzzle)
        case Call(statement=True, arguments=(Comprehension(generators=generators),)):
            return _is_unused(generators[0].source, puzzle)
    return False


def _is_unused(subject: Expr, puzzle: Puzzle) -> bool:
    match subject:
        case Call(function=Name(name="placed", scope="builtin"), arguments=(inner,)):
            return _is_unused(inner, puzzle)
        case Name(name=name, scope="member") if layer := puzzle.genre.layers.get(name):
            if layer.role != "given" or puzzle.data.get(name):
                return False
            usual = layer.default
            return (
                usual is None
                or (isinstance(usual, Const) and usual.value is False)
                or (layer.domain is None and name in puzzle.data)
            )
    return False
