"""The limit on nesting, which lets every later stage use plain recursion."""

from collections.abc import Sequence

from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span
from pzc.grammar.walk import children

MAX_NESTING = 200  # recursion.py allows frames for this many levels


def too_deep(span: Span) -> PzError:
    return error(
        "E0109",
        f"this is nested more than {MAX_NESTING} deep",
        span._replace(end=min(span.end, span.start + 1)),
        "name a part with `def`, or write a long chain as `sum([a, b, c])`",
    )


def check_nesting(items: tuple[object, ...]) -> None:
    """Refuses a syntax tree that is nested more than `MAX_NESTING` deep."""
    pending: list[tuple[object, int]] = [(item, 0) for item in items]
    while pending:
        part, depth = pending.pop()
        if isinstance(part, ex.Expr | ex.Pattern):
            _check_tree(part)
        elif isinstance(part, Span):
            if depth > MAX_NESTING:
                raise too_deep(part)
        elif isinstance(part, tuple):
            pending += [(inner, depth + 1) for inner in part]


def _check_tree(root: ex.Expr | ex.Pattern) -> None:
    # `a < b < c` holds `b` twice, so nested chains could outgrow their text without limit.
    budget = 16 * (root.span.end - root.span.start + 1)
    level = [root]
    for _ in range(MAX_NESTING + 1):
        level = [inner for node in level for inner in _inside(node)]
        budget -= len(level)
        if not level:
            return
        if budget < 0:
            break
    raise too_deep(level[0].span)


def _inside(node: ex.Expr | ex.Pattern) -> Sequence[ex.Expr | ex.Pattern]:
    if isinstance(node, ex.Pattern):
        return node.parts
    if isinstance(node, ex.Comprehension):
        if len(node.generators) > MAX_NESTING:
            raise too_deep(node.span)
        return [*children(node), *(generator.pattern for generator in node.generators)]
    if isinstance(node, ex.Let):
        return [*children(node), node.pattern]
    if isinstance(node, ex.Lambda):
        return [node.body, *node.parameters]
    return children(node)
