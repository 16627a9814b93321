"""Turns the marks of an answer into a value for each answer layer."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import pairwise

from pzc.compiler.data import place_name
from pzc.compiler.data.attempts import Attempt, Flaw
from pzc.compiler.evaluate.closures import compiled
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.genre import Layer, Puzzle
from pzc.compiler.model.styles import Style, read_looks
from pzc.compiler.model.traversal import components
from pzc.compiler.model.values import UNKNOWN, Assignment, Drawing, Partition, Place, Value, ordered
from pzc.formats.penpa.answers import restates
from pzc.formats.penpa.facts import Facts, facts_of
from pzc.formats.penpa.reading.complaints import MEANINGLESS, listed, placed
from pzc.grammar.diagnostics import PzError, error
from pzc.pictures.contents import content_of
from pzc.pictures.figures import areas_within
from pzc.pictures.layer_marks import LayerMarks
from pzc.pictures.marks import Mark
from pzc.pictures.plane import Plane
from pzc.pictures.printed import (
    NeedsAnswerError,
    grid_scope,
    keys_of,
    line_places,
    options_at,
    printed_scope,
)
from pzc.pictures.reading.matching import Candidate, best_cover
from pzc.pictures.reading.resemblance import pieces_of
from pzc.pictures.wording import entries_of, place_list, places_in

# What a solver may use for a set of cells, whatever its look.
_FOR_SETS = ("fill", "ship", "circle", "star", "tent", "bulb", "mine")
_NOTES = ("cross", "dot", "waves")
# Linked grids share one grounding.
_facts_of = lru_cache(maxsize=1)(facts_of)


def answer_of(whole: Puzzle, prefix: str, marks: list[Mark], printed: list[Mark]) -> Assignment:
    """A layer with no place on the board is left out. Nobody enters what is `printed` again."""
    reader = _AnswerReader(whole, prefix, marks, printed)
    puzzle = reader.puzzle
    layers = [layer for layer in puzzle.genre.layers.values() if layer.role == "answer"]
    found = {x.name: reader.read(x) for x in sorted(layers, key=_is_set)}
    if strays := [mark for mark in reader.left if _sort_of(mark) in reader.sorts]:
        where = listed([placed(puzzle.board, mark) for mark in strays])
        raise error(MEANINGLESS, f"the answer in this Penpa+ link cannot have {where}")
    return {prefix + x.name: found[x.name] for x in layers if found[x.name] is not None}


def attempt_of(whole: Puzzle, prefix: str, marks: list[Mark], printed: list[Mark]) -> Attempt:
    """As `answer_of`, but a cell may be empty or out of range, and a stray mark is a flaw."""
    reader = _AnswerReader(whole, prefix, marks, printed, strict=False)
    layers = [layer for layer in reader.puzzle.genre.layers.values() if layer.role == "answer"]
    found, owners = dict[str, Value](), dict[str, str]()
    for layer in sorted(layers, key=_is_set):
        if (value := reader.read(layer)) is not None:
            found[prefix + layer.name] = value
        owners = dict.fromkeys(reader.sorts, prefix + layer.name) | owners
    for layer in layers:
        if prefix + layer.name not in found and layer.type.kind == "partition" and not layer.domain:
            with suppress(PzError):  # what it divides needs a layer that is not drawn
                answer = grid_scope(Scope(whole, found), prefix)
                found[prefix + layer.name] = reader.divided(layer, answer)
    flaws = [
        Flaw(owners[_sort_of(mark)], tuple(mark.places), "this mark cannot stand here")
        for mark in reader.left
        if _sort_of(mark) in owners
    ]
    return Attempt(found, flaws)


def _is_set(layer: Layer) -> bool:
    return layer.type.kind == "bool" and not layer.type.optional


def _sort_of(mark: Mark) -> str:
    return mark.form if mark.kind == "symbol" else mark.kind


class _AnswerReader:
    """Each layer takes its marks from `left`. Marks of a sort that no layer uses are notes."""

    def __init__(
        self,
        whole: Puzzle,
        prefix: str,
        marks: list[Mark],
        printed: list[Mark],
        strict: bool = True,
    ) -> None:
        self.strict = strict
        self.whole, self.puzzle = whole, dict(whole.with_grids())[prefix]
        self.board, self.scope = self.puzzle.board, printed_scope(whole, prefix)
        self.left = [m for m in pieces_of(self.board, marks) if _sort_of(m) not in _NOTES]
        self.printed = list(pieces_of(self.board, printed))
        self.marked = {place for mark in self.printed for place in mark.places}
        self.sorts: set[str] = set()

    @cached_property
    def _facts(self) -> dict[str, Facts]:
        return _facts_of(self.whole) if self.printed else {}

    def _take(self, sort: str) -> list[Mark]:
        taken = [mark for mark in self.left if _sort_of(mark) == sort]
        self.left = [mark for mark in self.left if _sort_of(mark) != sort]
        return taken

    def read(self, layer: Layer) -> Value:
        facts = self._facts.get(self.scope.prefix + layer.name, Facts())
        if layer.type.kind in ("lines", "partition"):
            read = self._lines if layer.type.kind == "lines" else self._partition
            return None if layer.domain else read(layer, facts)
        look = read_looks(self.puzzle.genre).get(layer.name, ())
        content = content_of(self.scope, layer, "answer", None)
        drawing = LayerMarks(Plane(self.board), content, look, Style("fill", "dark"))
        spots = {
            key: places
            for key in keys_of(self.scope, layer)
            if (places := [key] if isinstance(key, Place) else _places_of(drawing, key))
        }
        if not spots:
            return None
        sure = {k: x for k, x in entries_of(facts.sure).items() if self.marked & {*places_in(k)}}
        if _is_set(layer):
            return frozenset(self._set(drawing, spots)) | frozenset(sure)
        for name, clue in self.puzzle.genre.clues.items():
            told = entries_of(self.puzzle.data.get(name)) if restates(clue, layer.name) else {}
            sure |= {key: x for key, x in told.items() if x is not UNKNOWN and x is not None}
        return self._values(layer, drawing, spots, sure)

    def _lines(self, layer: Layer, facts: Facts) -> Value:
        kind = line_places(self.scope, layer)[0]
        if not kind or (kind == "vertex" and self._may_jump(layer)):
            return None
        sure = facts.sure.links if isinstance(facts.sure, Drawing) else frozenset()
        links = self._links(self._take("border" if kind == "vertex" else "link"))
        links |= self._links(self.printed) & sure
        for mark in self._take("slash") if kind == "vertex" and "by" in layer.type.options else ():
            a, b = self.board.tile_corners(mark.place)[mark.way == "ne" :: 2][:2]
            links.add((min(a, b), max(a, b)))
        around: dict[Place, list[Place]] = {}
        for a, b in sorted(links):
            around.setdefault(a, []).append(b)
            around.setdefault(b, []).append(a)
        # Penpa+ cannot show which way lines pass where four meet, so they are taken to cross.
        joins = ((place, max(near)) for place, near in around.items() if len(near) == 4)
        return Drawing(frozenset(links), frozenset(joins))

    def _may_jump(self, layer: Layer) -> bool:
        """Whether a link may pass a whole cell. Penpa+ does not show where such a one ends."""
        if by := layer.type.options.get("by"):
            with suppress(NeedsAnswerError):
                pairs = compiled(by)(self.scope, [None] * layer.frame)
                places = frozenset(line_places(self.scope, layer)[1])
                return any(
                    max(abs(a.row - b.row), abs(a.column - b.column)) > 1
                    for start, ends in self.scope.grouping.links(places, pairs).items()
                    for a in places_in(start)
                    for b in places_in(tuple(ends))
                )
        return False

    def _links(self, marks: list[Mark]) -> set[tuple[Place, Place]]:
        ends = (self.board.ends[m.place] if m.kind == "border" else m.places for m in marks)
        return {(min(pair), max(pair)) for places in ends for pair in pairwise(places)}

    def divided(self, layer: Layer, answer: Scope) -> Value:
        """A partition of cells that the other layers pick."""
        cells = place_list(frozenset(answer.type_source(layer, None)))
        facts = self._facts.get(layer.name, Facts())
        return self._partition(layer, facts, cells) or Partition(())

    def _partition(self, layer: Layer, facts: Facts, cells: tuple[Place, ...] = ()) -> Value:
        board, cells = self.board, cells or place_list(line_places(self.scope, layer)[1])
        if not cells or not board.cell_set.issuperset(cells):
            return None
        walls = {mark.place for mark in self._take("border")}
        if not walls and any(mark.kind == "text" for mark in self.left):
            return self._by_numbers(cells)
        walls |= {mark.place for mark in self.printed if mark.kind == "border"} & facts.borders
        inside = set(cells)
        walls |= {edge for edge, at in board.cells_at_edge.items() if not inside.issuperset(at)}
        return Partition.of(areas_within(board, cells, walls))

    def _by_numbers(self, cells: tuple[Place, ...]) -> Partition:
        """Each region has one number in all its cells."""
        marks = [*self.printed, *self._take("text")]
        texts = {mark.place: mark.form for mark in marks if mark.kind == "text" and not mark.slot}
        near, inside = self.board.neighbours, set(cells)
        table = {
            c: [x for x in near[c] if x in inside and texts.get(x) == texts.get(c)] for c in cells
        }
        areas = list(components(cells, table.__getitem__))
        return Partition.of(areas)

    def _set(self, drawing: LayerMarks, spots: dict[Value, list[Place]]) -> Iterator[Value]:
        first, present = next(iter(spots)), set(map(_sort_of, self.left))
        drawn = list(map(_sort_of, pieces_of(self.board, drawing.trial(first, True))))
        others = ("border", "link", "spoke") if spots[first][0].kind == "edge" else _FOR_SETS
        order = [*drawn, *others] if "fill" not in present or "circle" not in drawn else others
        sort = next((sort for sort in order if sort in present), "")
        marks = self._take(sort)
        places = {place for mark in marks for place in self._stands_for(mark)}
        yield from (key for key, own in spots.items() if places.issuperset(own))
        known = {place for own in spots.values() for place in own}
        self.left += [mark for mark in marks if not known.issuperset(self._stands_for(mark))]
        self.sorts.add(sort)

    def _stands_for(self, mark: Mark) -> list[Place]:
        """A line between centres, or from one, stands for the edge that it reaches."""
        if mark.kind == "link":
            return [self.board.edge_between.get((mark.place, mark.places[-1]), mark.place)]
        if mark.form == "spoke":
            return [self.board.sides[mark.place]["nesw".find(way)] for way in mark.items]
        return [mark.place]

    def _values(
        self,
        layer: Layer,
        drawing: LayerMarks,
        spots: dict[Value, list[Place]],
        sure: dict[Value, Value],
    ) -> Value:
        options = {key: options_at(self.scope, layer, key) or () for key in spots}
        every = ordered({value for own in options.values() for value in own})
        is_plain = all(type(x) is int or (isinstance(x, str) and len(x) == 1) for x in every)
        codes = {x: str(x) if is_plain else str(i) for i, x in enumerate(every, 1)}
        marks = [m._replace(form=m.form.upper()) if m.kind == "text" else m for m in self.left]
        candidates, found = [], dict[Value, Value]()
        for key, own in options.items():
            for value in own:
                shown = [_bare(m) for m in pieces_of(self.board, drawing.trial(key, value))]
                typed = Mark("text", (spots[key][0],), codes[value].upper())
                candidates += [Candidate(layer.name, key, value, x) for x in (shown, [typed])]
                if is_plain and all(isinstance(x, str) and x.islower() for x in every):
                    numbered = typed._replace(form=str(every.index(value) + 1))  # as links' keys do
                    candidates.append(Candidate(layer.name, key, value, [numbered]))
                if not shown and not layer.type.optional:
                    found.setdefault(key, value)
        chosen = best_cover(marks, candidates).chosen
        found |= sure | {match.candidate.key: match.candidate.value for match in chosen}
        taken = {i for match in chosen for i in match.found}
        self.sorts.update(_sort_of(marks[i]) for i in taken)
        self.left = [mark for i, mark in enumerate(self.left) if i not in taken]
        if not self.strict:
            return found | self._out_of_range(
                spots, {match.candidate.key for match in chosen}, every
            )
        if not layer.type.optional and (empty := [key for key in spots if key not in found]):
            where = place_name(self.board, empty[0])
            message = f"the answer in this Penpa+ link has no `{layer.name}` at {where}"
            raise error(MEANINGLESS, message)
        return found

    def _out_of_range(
        self, spots: dict[Value, list[Place]], read: set[Value], options: tuple[Value, ...]
    ) -> dict[Value, Value]:
        """Takes the numbers that stand where a layer of numbers has none of its own."""
        if not all(type(option) is int for option in options):
            return {}
        keys = {places[0]: key for key, places in spots.items() if key not in read}
        texts = (m for m in self.left if m.kind == "text" and m.place in keys and not m.slot)
        numbers = [m for m in texts if m.form.isdecimal() and len(m.form) < 10]
        self.left = [mark for mark in self.left if mark not in numbers]
        return {keys[mark.place]: int(mark.form) for mark in numbers}


def _bare(mark: Mark) -> Mark:
    """As a solver enters it: in the centre, and in capitals."""
    return mark._replace(form=mark.form.upper(), slot="") if mark.kind == "text" else mark


def _places_of(drawing: LayerMarks, key: Value) -> list[Place]:
    marks = drawing.trial(key, 1) if drawing.content.type and not drawing.content.is_bool else []
    return list(dict.fromkeys(p for mark in marks or drawing.trial(key, True) for p in mark.places))
