"""What the library's `turnable` lines vouch for, as far as a puzzle's own rules leave it intact."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.turning.carrying import Carrier
from pzc.compiler.load import library_genre, library_path
from pzc.compiler.load.equality import alike
from pzc.compiler.model.genre import Clue, Def, Genre, Layer
from pzc.compiler.model.usage import expressions_of, reached
from pzc.grammar import expressions as ex


class Vouched(NamedTuple):
    """Items of the puzzle's genre that need no proof, on the word of the library's `genre`."""

    genre: Genre
    rules: set[str]
    clues: set[str]
    layers: set[str]
    hidden: set[str]  # of those, the ones whose values do not turn, so no other item may use them


def turnable_names(genre: Genre) -> set[str]:
    """Those in the genre's own `turnable` lines."""
    notes = [x for x in genre.annotations if x.kind == "turnable" and x.genre == genre.name]
    return {head.name for note in notes for head in note.heads if isinstance(head, ex.Name)}


def vouched(carrier: Carrier) -> Iterator[Vouched]:
    """The names come from the library's own text, since only that is held by tests."""
    own = carrier.puzzle.genre
    for source in dict.fromkeys(x.genre for x in own.annotations if x.kind == "turnable"):
        if library_path(source) is None:
            continue
        genre = library_genre(source)
        names = turnable_names(genre)
        clues = names & genre.clues.keys()
        if _is_intact(genre, clues, own) and _carries_alike(genre, carrier):
            bodies = [rule.body for name, rule in genre.rules.items() if name in names]
            rules = {k for k, rule in own.rules.items() if any(alike(rule.body, x) for x in bodies)}
            solved = {name for name, layer in genre.layers.items() if layer.role != "given"}
            layers = (names & solved) - genre.rules.keys()  # a rule may share a layer's name
            hidden = {name for name in layers if genre.layers[name].role == "hidden"}
            yield Vouched(genre, rules, clues, layers, hidden)


def _is_intact(genre: Genre, clues: set[str], own: Genre) -> bool:
    """Every rule must stay, not only those named: one may be symmetric only given the others."""
    pending = [rule.body for rule in genre.rules.values()]
    if not all(any(alike(x, rule.body) for rule in own.rules.values()) for x in pending):
        return False
    names, seen = clues | {k for k, x in genre.layers.items() if x.role != "given"}, set[str]()
    while names or pending:
        by_room = False
        for name in names:
            item = _member(genre, name)
            if item is None or not alike(item, _member(own, name)):
                return False
            pending += expressions_of(item)
            domain = None if isinstance(item, Def) else item.domain
            by_room = by_room or (domain is not None and domain.kind == "room")
            if isinstance(item, Clue):
                pending += [x.body for x in (item.decode, item.read, item.blank) if x]
        seen |= names
        used = [x.function if isinstance(x, ex.Call) else x for x in reached(pending, [genre])]
        names = {x.name for x in used if isinstance(x, ex.Name) and x.scope == "member"}
        names = (names | {"rooms"} if by_room else names) - seen
        pending = []
    return True


def _member(genre: Genre, name: str) -> Layer | Clue | Def | None:
    return genre.layers.get(name) or genre.clues.get(name) or genre.defs.get(name)


def _carries_alike(genre: Genre, carrier: Carrier) -> bool:
    """A variant's looks and accepts may change how the same data is carried."""
    usual = Carrier(replace(carrier.puzzle, genre=genre), carrier.motion)
    changed = (usual.top_left ^ carrier.top_left) | (usual.signs ^ carrier.signs)
    return usual.symbols == carrier.symbols and changed.isdisjoint(genre.clues)
