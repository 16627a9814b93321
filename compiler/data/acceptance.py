"""Refuses typed data that has the right type, but cannot mean what it seems to."""

from collections.abc import Iterator
from itertools import islice, pairwise

from pzc.compiler.data.declared import Target
from pzc.compiler.data.layers import cut_off
from pzc.compiler.data.membership import in_their_case
from pzc.compiler.data.spelling import place_name, value_text
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Accept, Genre, Layer, Puzzle
from pzc.compiler.model.styles import styles_written
from pzc.compiler.model.usage import calls, enforced_texts, is_unknown, reached
from pzc.compiler.model.values import UNKNOWN, Place, Value, expect_map, expect_places
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic, raise_any
from pzc.grammar.source import Span
from pzc.grammar.walk import walk

_ONE_WAY_STYLES = {"thermometer", "arrow", "pointer"}
_LINE_STYLES = {"line", "band", "pill", *_ONE_WAY_STYLES}


def check_accepted(root: Puzzle) -> None:
    """Raises an error for each name whose data is refused."""
    problems: list[Diagnostic] = []
    for prefix, puzzle in root.with_grids():
        targets: dict[str, Target] = {**puzzle.genre.layers, **puzzle.genre.clues}
        for name in puzzle.data:
            found = [*_bad_figures(puzzle, targets[name]), *_misread(root, puzzle, targets[name])]
            problems += found[:1]
        for accept in puzzle.genre.accepts:
            problems += list(_refused(root, prefix, puzzle, accept))[:1]
    raise_any(problems)


def check_link(puzzle: Puzzle) -> None:
    """Tests the board and the givens. A clue that nobody typed is judged by the solver."""
    accepts = [accept for accept in puzzle.genre.accepts if accept.name not in puzzle.genre.clues]
    raise_any(
        [found for each in accepts for found in islice(_refused(puzzle, "", puzzle, each), 1)]
    )


def _entries(puzzle: Puzzle, name: str) -> Iterator[tuple[Value, Value, Span | None]]:
    """The key, value and place in the text of all that is written for this name."""
    item = puzzle.genre.layers.get(name) or puzzle.genre.clues[name]
    data = puzzle.data[name]
    for key, value in expect_map(data).items() if item.domain else [(None, data)]:
        yield key, value, puzzle.spans.get((name, key), puzzle.span)


def _refused(root: Puzzle, prefix: str, puzzle: Puzzle, accept: Accept) -> Iterator[Diagnostic]:
    name = accept.name
    own = name in puzzle.genre.layers or name in puzzle.genre.clues
    tests_value = any(isinstance(e, ex.Name) and e.name == "written" for e in walk(accept.body))
    cases = [
        (grid_name, holder, *entry)
        for grid_name, holder in ({"": puzzle} if own else puzzle.grids).items()
        if name in holder.data
        for entry in _entries(holder, name)
        if not (tests_value and entry[1] is UNKNOWN)
    ]
    if name == "board":
        cases = [("", puzzle, None, None, puzzle.span)]
    if not cases:
        return
    from pzc.compiler.evaluate import Evaluation

    evaluation = Evaluation(root, {})
    for grid_name, holder, key, value, span in cases:
        if not evaluation.accepts(prefix, accept, grid_name, key, value):
            what = f"{puzzle.genre.name} does not accept this board"
            if name != "board":
                where = f" at {place_name(holder.board, key)}" if key is not None else ""
                shown = "" if value is True else f" {value_text(value, holder.board)[:40]}"
                what = f"`{name}`{shown}{where} is not accepted"
            message = f"{what}: {accept.sentence}" if accept.sentence else what
            yield Diagnostic("E0215", message, span, related=((accept.span, "by this test"),))


def _bad_figures(puzzle: Puzzle, target: Target) -> Iterator[Diagnostic]:
    """Refuses a line that jumps or a cage in pieces: it would be drawn as another figure."""
    if target.domain is None or target.domain.kind != "figure" or target.domain.aimed:
        return
    board, styles = puzzle.board, _styles(puzzle.genre, target.name)
    if styles is None:
        styles = {"line" if target.type.kind == "bool" else "cage"}
    for key, _, span in _entries(puzzle, target.name):
        figure = expect_places(key)
        if styles & _LINE_STYLES:
            taken: set[frozenset[Place]] = set()
            for a, b in pairwise(figure):
                steps = f"from {place_name(board, a)} to {place_name(board, b)}"
                if frozenset((a, b)) in taken and styles & _ONE_WAY_STYLES:
                    message = f"this `{target.name}` goes back over itself {steps}"
                    yield Diagnostic("E0216", message, span, help=("write each branch apart",))
                taken.add(frozenset((a, b)))
                if b not in _near(board, a):
                    message = f"this `{target.name}` is drawn as a line, but it jumps {steps}"
                    yield Diagnostic("E0216", message, span, help=("list each cell on the way",))
        elif len(set(figure)) < len(figure) and "hidden" not in styles:
            twice = place_name(board, next(cell for cell in figure if figure.count(cell) > 1))
            yield Diagnostic("E0216", f"this `{target.name}` lists {twice} twice", span)
        elif "cage" in styles and (stray := cut_off(board, figure)):
            apart = f"{place_name(board, stray)} is cut off from the rest"
            advice = (
                f"a figure in pieces needs another look, such as `look {target.name}: tints`",
            )
            message = f"this `{target.name}` is drawn as a cage, but {apart}"
            yield Diagnostic("E0216", message, span, help=advice)


def _near(board: Board, cell: Place) -> tuple[Place, ...]:
    return (board.surrounding if board.directions else board.neighbours)[cell]


def _styles(genre: Genre, name: str) -> set[str] | None:
    """The words of the last `look` for this name."""
    written = styles_written(genre, name)
    words = (e.function if isinstance(e, ex.Call) else e for e in reached(written, []))
    return {word.name for word in words if isinstance(word, ex.Name)} if written else None


def _misread(root: Puzzle, puzzle: Puzzle, target: Target) -> Iterator[Diagnostic]:
    """Refuses what the rules would take for one more value of a given: `?`, or `Red` for "red"."""
    if not isinstance(target, Layer):
        return
    entries = list(_entries(puzzle, target.name))
    untold = [span for _, value, span in entries if _has_unknown(value)]
    symbols = {value: span for _, value, span in reversed(entries) if isinstance(value, str)}
    if not untold and not (symbols and target.type.kind == "symbol"):
        return
    named: dict[str, Span] = {}
    for text in _texts(root):
        uses = _value_uses(text, target.name)
        operands = list(_operands(text, uses))
        is_matched = not operands and any(calls(e, "matches") for e in text)
        if untold and uses and not is_matched and not any(map(is_unknown, text)):
            message = f"`{target.name}` cannot be `?`: these rules need its value"
            related = ((uses[0].span, "this has no case for `unknown`"),)
            yield Diagnostic("E0205", message, untold[0], related=related)
        for other in operands:
            items = [item for item, _ in other.items] if isinstance(other, ex.ListOf) else [other]
            constants = [item for item in items if isinstance(item, ex.Const)]
            named |= {e.value: e.span for e in constants if isinstance(e.value, str)}
    for symbol, span in symbols.items():
        if symbol not in named and (meant := in_their_case(symbol, named)) != symbol:
            message = f"`{target.name}` has `{symbol}`, but its rules spell it `{meant}`"
            yield Diagnostic("E0211", message, span, related=((named[meant], "here"),))


def _texts(root: Puzzle) -> list[list[ex.Expr]]:
    """For each rule, clue and layer that the puzzle enforces, all the expressions that it uses."""
    genres = [grid.genre for _, grid in root.with_grids()]
    texts = [list(reached(text, genres)) for genre in genres for text in enforced_texts(genre)]
    for obeyed in {e.genre for text in texts for e in text if isinstance(e, ex.Obeys)}:
        texts += [list(reached(text, [obeyed])) for text in enforced_texts(obeyed)]
    return texts


def _operands(text: list[ex.Expr], uses: list[ex.Expr]) -> Iterator[ex.Expr]:
    """What an operator sets against these uses: the `1` of `number[c] > 1`."""
    for expr in text:
        if isinstance(expr, ex.Binary):
            for one, other in ((expr.left, expr.right), (expr.right, expr.left)):
                if (one.base if isinstance(one, ex.Index) else one) in uses:
                    yield other


def _has_unknown(value: Value) -> bool:
    if isinstance(value, tuple | frozenset):
        return any(map(_has_unknown, value))
    return value is UNKNOWN


def _value_uses(text: list[ex.Expr], name: str) -> list[ex.Expr]:
    """Where the text reads this given, and not merely whether something is written."""
    harmless: set[ex.Expr] = set()
    for expr in text:
        if isinstance(expr, ex.Call) and calls(expr, "placed"):
            harmless.update(expr.arguments)
        elif isinstance(expr, ex.Binary) and expr.operator in ("==", "!="):
            for one, other in ((expr.left, expr.right), (expr.right, expr.left)):
                if (
                    isinstance(one, ex.Index)
                    and isinstance(other, ex.Const)
                    and other.value is None
                ):
                    harmless.add(one.base)
    named = ((e, e.function if isinstance(e, ex.Call) and e.dotted else e) for e in text)
    return [
        expr
        for expr, word in named
        if isinstance(word, ex.Name) and word.name == name and word.scope in ("member", "grid")
        if expr not in harmless
    ]
