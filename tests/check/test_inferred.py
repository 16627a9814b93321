"""The typed model: what later stages learn of each item, however it is spelled."""

import pytest
from front_end import codes, in_genre, last_genre

from pzc.compiler.check import types_of
from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model.sorts import CELL, DIRECTION, NUMBER, SIDE, TRUTH, holding, tuple_of
from pzc.grammar.expressions import Index
from pzc.grammar.walk import walk


def types(items):
    return types_of(last_genre(in_genre(items)))


def test_a_def_does_not_hide_a_type():
    found = types("""
        def spots = vertices
        def those(set) = set
        answer plain: lines(vertices)
        answer named: lines(spots)
        answer called: lines(those(spots))
    """)
    assert found["plain"] == found["named"] == found["called"]
    assert (found["named"].constructor, found["named"].value.place_kinds) == ("lines", {"vertex"})


def test_keys_and_values():
    found = types("""
        answer shaded: c in rim -> bool
        clue seen: bag(int) at side = bag([1])
        clue far at cell, dir = 1
        show twice at cell = 2 * shaded[cell]
    """)
    assert found["shaded"] == ("bool", CELL, TRUTH)
    assert found["seen"] == ("bag", SIDE, holding("bag", NUMBER))
    assert found["far"] == ("int", tuple_of(CELL, DIRECTION), NUMBER)
    assert found["twice"] == ("", CELL, NUMBER)


def test_directions_are_known_by_value_and_not_by_name():
    found = types("""
        def ways = directions + diagonals
        def no_directions = ["a", "e"]
        answer arrow: cell -> ways or none
        answer letter: cell -> no_directions
    """)
    assert [found[name].value.holds_directions for name in ("arrow", "letter")] == [True, False]


def test_a_variant_and_a_grid_have_types_of_their_own():
    parent = "genre a:\n  def spots = cells\n  answer l: lines(spots)\n"
    variant = last_genre(parent + "genre b extends a:\n  replace def spots = vertices")
    assert types_of(variant)["l"].value.place_kinds == {"vertex"}
    host = types("def spots = vertices\ngrid inner:\n  answer l: lines(spots)")
    assert host["inner.l"].value.place_kinds == {"vertex"}


def test_asking_for_types_changes_nothing():
    genre = last_genre(in_genre("answer s: cell -> bool\ndef first_row = s[rows[1]]"))
    (index, *_) = (x for x in walk(genre.defs["first_row"].body) if isinstance(x, Index))
    assert index.many
    index.many = False
    assert types_of(genre)["first_row"].value.item == TRUTH
    assert not index.many


def test_every_lines_layer_of_the_library_knows_its_places():
    for name in library_names():
        for layer, found in types_of(library_genre(name)).items():
            assert found.constructor != "lines" or found.value.place_kinds, (name, layer)


@pytest.mark.parametrize("rule", ['rule r "one kind only"', "rule kinds"])
def test_only_a_call_of_kind_excuses_a_test_on_the_wrong_places(rule):
    test = "first(cells) == first(edges)"
    assert codes(in_genre(f"{rule}: {test}")) == ["E0402"]
    assert types(f'{rule}: if kind(first(cells)) == "edge": {test}') == {}
    helper = 'def on_edge(p) = p.kind == "edge"\n'
    assert types(f"{helper}{rule}: if on_edge(first(cells)): {test}") == {}
