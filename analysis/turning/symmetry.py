"""Turns a puzzle, if the result is provably the same puzzle.

The rules are read twice: on the board as it is, and on the moved board. Both readings are put in
terms of the first board, so on a quarter turn `rows` reads as its columns and "e" as its "n". If
they give the same terms, the motion carries each solution of one puzzle to one of the other. The
proof is sound but not complete: some symmetric rules are written so that it fails. The library
names those of its own in `turnable` lines, which `declared.py` reads.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from pzc.analysis.turning.boxes import with_boxes_turned
from pzc.analysis.turning.carrying import SIGNS, Carrier, symbols_in
from pzc.analysis.turning.declared import Vouched, vouched
from pzc.analysis.turning.forms import THING, Form
from pzc.analysis.turning.known import Known
from pzc.analysis.turning.motion import STILL, Motion
from pzc.analysis.turning.operators import equal
from pzc.analysis.turning.reading import Frame, Reader
from pzc.analysis.turning.sum_cells import reseated, sum_cells
from pzc.analysis.turning.terms import Cause, Term, Terms
from pzc.analysis.turning.vocabulary import Vocabulary
from pzc.compiler.data.rereading import reread
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model.boards.board import opposite
from pzc.compiler.model.boards.square import SquareBoard
from pzc.compiler.model.genre import Clue, Puzzle, Reading
from pzc.compiler.model.usage import enforced_texts, reached
from pzc.compiler.model.values import Drawing
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Span

NOT_TURNABLE = "E0790"
_ONE_WAY = "may treat some directions, rows or columns unlike the others"


def turned(puzzle: Puzzle, motion: Motion) -> Puzzle:
    """The puzzle after the motion, with its pin. Raises `PzError` if it may be another puzzle."""
    if motion == STILL:
        return puzzle
    moved = equivalent(puzzle, motion)
    try:
        moved = reread(moved)
    except PzError as problem:
        refusal = _refusal("its genre does not take the data that way round", puzzle.span)
        raise PzError(*refusal.diagnostics, *problem.diagnostics) from None
    is_whole = (moved.solution or {}).keys() == (puzzle.solution or {}).keys()
    if is_whole and obeys_pin(puzzle) and not obeys_pin(moved):
        raise RuntimeError("a turned puzzle is not solved by its turned solution")
    return moved


def obeys_pin(puzzle: Puzzle) -> bool:
    """False if the pin leaves out a layer, since the evaluator needs them all."""
    pin, layers = puzzle.solution or {}, puzzle.genre.layers
    is_whole = all(name in pin or layer.role == "given" for name, layer in layers.items())
    return is_whole and Evaluation(puzzle, pin).holds()


def equivalent(puzzle: Puzzle, motion: Motion) -> Puzzle:
    """As `turned`, but the result may hold data that its genre would not `accept`."""
    if puzzle.grids:
        raise _refusal("it has linked grids", puzzle.span)
    if puzzle.board.kind != "square":
        raise _refusal(f"it is on a {puzzle.board.kind} board, not a square one", puzzle.span)
    if puzzle.genre.move:
        raise _refusal("its clues `move`", puzzle.genre.move.span)
    carrier = Carrier(puzzle, motion)
    for name, symbol in carrier.doubtful():
        raise _refusal(f'the "{symbol}" in `{name}` may be a direction or a label', puzzle.span)
    trusted = list(vouched(carrier))
    moved = _carried(carrier, trusted)
    try:
        _Proof(carrier, moved, trusted).check()
    except PzError:
        upright = with_boxes_turned(carrier, moved) if motion.swaps else moved
        if upright is moved:
            raise
        _Proof(carrier, upright, trusted).check()
        return upright
    return moved


def _carried(carrier: Carrier, trusted: Sequence[Vouched]) -> Puzzle:
    moved = carrier.carried()
    if names := next(filter(None, map(sum_cells, trusted)), None):
        seated = reseated(moved, carrier.motion, names)
        if seated is None:
            raise _refusal("its sums cannot all move to the start of their words", moved.span)
        moved = seated
    unturned = {name for each in trusted for name in each.hidden}
    pin = moved.solution and {k: x for k, x in moved.solution.items() if k not in unturned}
    return replace(moved, solution=pin)


def _refusal(cause: str, span: Span | None, *advice: str) -> PzError:
    message = f"this puzzle cannot be turned or mirrored that way: {cause}"
    return error(NOT_TURNABLE, message, span, *advice)


class _Proof:
    def __init__(self, carrier: Carrier, moved: Puzzle, trusted: Sequence[Vouched]) -> None:
        self.trusted_rules = {name for each in trusted for name in each.rules}
        self.trusted_clues = {name for each in trusted for name in each.clues}
        self.unturned = {name for each in trusted for name in each.hidden}
        self.trusted_layers = {name for each in trusted for name in each.layers}
        self.carrier, self.puzzle, self.genre = carrier, carrier.puzzle, moved.genre
        self.terms, self.known = Terms(), Known(carrier, moved)
        self.barred = dict(self._barred())
        self.readers = self._readers(carrier.symbols)

    def _readers(self, symbols: Mapping[str, str]) -> list[Reader]:
        motion = self.carrier.motion
        both = (Vocabulary(self.terms, motion, x, symbols, self.barred) for x in (False, True))
        return [Reader(self.genre, words, self.known, symbols, self.unturned) for words in both]

    def _barred(self) -> Iterator[tuple[str, str]]:
        # Which pass through a crossing is the first depends on reading order.
        crosses = any(isinstance(x, Drawing) and x.joins for x in self.puzzle.data.values())
        options = [layer.type.options for layer in self.genre.layers.values()]
        twice = [self.known.values(each["twice"]) for each in options if "twice" in each]
        if crosses or any(not values or values[0] for values in twice):
            slanted = ("straight", "turns") if any("by" in each for each in options) else ()
            for name in ("passes", "links", "exits", *slanted):
                yield name, "tells apart the two passes through a crossing"
        texts = [expr for each in enforced_texts(self.genre) for expr in each]
        constants = [x.value for x in reached(texts, [self.genre]) if isinstance(x, ex.Const)]
        words = symbols_in((*constants, *self.puzzle.data.values()))
        if any(
            len(word) > 1 and not self.carrier.symbols.keys().isdisjoint(word) for word in words
        ):
            yield "letters", "has words whose letters may be directions"

    def check(self) -> None:
        terms, genre = self.terms, self.genre
        for name, layer in genre.layers.items():
            terms.span = layer.span
            if name in self.trusted_layers:
                continue
            if layer.role != "given":
                self._compare(name, layer.span, *(x.declaration(layer) for x in self.readers))
            elif layer.domain and (layer.domain.source or self.puzzle.data.get(name)):
                self._compare(name, layer.span, *(x.keys(layer.domain) for x in self.readers))
        # One rule may turn into another, as one about rows does into one about columns.
        before, after = (
            {
                part: rule
                for name, rule in genre.rules.items()
                if name not in self.trusted_rules
                for part in terms.operands("and", reader.read(rule.body, {}).name)
            }
            for reader in self.readers
        )
        for part, rule in (before | after).items():
            if (part not in before or part not in after) and part != terms.true.name:
                raise self._failure(rule.name, rule.span, part)
        for name, clue in genre.clues.items():
            if name in self.trusted_clues:
                continue
            if clue.enforced and (self.puzzle.data.get(name) or clue.blank):
                terms.span = clue.span
                self._check_clue(clue)

    def _compare(self, name: str, span: Span, before: Term, after: Term) -> None:
        if before.name != after.name or before.name in self.terms.causes:
            raise self._failure(name, span, before.name, after.name)

    def _failure(self, name: str, span: Span, *parts: int) -> PzError:
        causes = [self.terms.causes[part] for part in parts if part in self.terms.causes]
        words, where = causes[0] if causes else Cause(_ONE_WAY, span)
        advice = "pzc turns a puzzle only if it can prove that the rules then mean the same"
        return _refusal(f"`{name}` {words}", where or span, advice)

    def _check_clue(self, clue: Clue) -> None:
        for readers, keys, is_reversed in self._cases(clue):
            found = (self._demand(clue, x, key, is_reversed) for x, key in zip(readers, keys))
            self._compare(clue.name, clue.span, *found)

    def _cases(self, clue: Clue) -> Iterator[tuple[list[Reader], list[Term], bool]]:
        """The readers, the key as each sees it, and whether a written list is reversed.

        The `case` of an outside position is the way it faces. That of an edge says whether its
        cells have traded places in reading order.
        """
        terms, carrier, motion = self.terms, self.carrier, self.carrier.motion
        domains = [reader.keys(clue.domain) for reader in self.readers]
        self._compare(clue.name, clue.span, *domains)
        key = terms.term(domains[0].form.member, "key")
        if clue.name in carrier.top_left:
            for way in SquareBoard.directions:
                crosses, sides = motion.reverses(way), [key, key]
                if crosses:
                    sides = [terms.term(THING, "either end", end) for end in ("near", "far")]
                ways = way, motion.direction(opposite(way) if crosses else way)
                yield self.readers, [x._replace(case=y) for x, y in zip(sides, ways)], crosses
        elif clue.domain.kind == "edge" and not clue.domain.aimed:
            kept = key._replace(case="kept")
            for flips in {motion.reverses("e"), motion.reverses("s")}:
                has_signs = flips and clue.name in carrier.signs
                readers = self._readers(carrier.symbols | SIGNS) if has_signs else self.readers
                yield readers, [kept, key._replace(case="flipped") if flips else kept], False
        else:
            yield self.readers, [key, key], False

    def _demand(self, clue: Clue, reader: Reader, key: Term, is_reversed: bool) -> Term:
        """Names all that a clue demands at one key."""
        terms = self.terms

        def reading(how: Reading, written: Term, actual: Term) -> Term:
            frame = {0: written, 1: actual}
            return reader.bound([how.pattern], [key], frame, lambda f: reader.read(how.body, f))

        def demand(frame: Frame) -> Term:
            when = reader.read(clue.when, frame) if clue.when else terms.true
            if when.name == terms.false.name:
                return when
            measured = reader.read(clue.measure, frame)
            form = reader.values(clue.type, frame).form
            if is_reversed and clue.type.kind == "list":
                form = Form("along", form.item)
            written = terms.term(form, "written")
            if clue.decode:
                written = reading(clue.decode, written, measured)
            actual = terms.term(measured.form.member, "actual") if clue.among else measured
            truthful = (
                reading(clue.read, written, actual)
                if clue.read
                else equal(terms, "matches", written, actual)
            )
            blank = reading(clue.blank, written, measured) if clue.blank else terms.true
            source = terms.bag(measured) if clue.among else measured.name
            return terms.term(THING, "clue", when.name, source, truthful.name, blank.name)

        return reader.bound([clue.domain.pattern], [key], {}, demand)
