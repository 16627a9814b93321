"""A `weak` item gives up its name, so that adding one breaks nobody's variant."""

import pytest
from library import FAMILY

import pzc
from pzc.compiler.load import library_genre, open_text

HOUSE = """pz 1
genre house:
    answer shaded: cell -> bool
    weak given wall: cell -> bool
    weak def most = 1
    weak rule few: size(shaded) <= most
    rule walls: disjoint(wall, shaded)
genre other:
    given wall: int = 1
    def most = 5
"""


@pytest.mark.parametrize(
    ("parents", "items", "count"),
    [
        ("house", ["wall: r1c1"], 3),
        ("house", ["given wall: int", "wall: 2"], 4),
        ("house", ["given wall: int = 2", "base_wall: r1c1"], 3),
        ("house", ["given wall: int = 2", "def base_wall = 0", "base_wall_: r1c1"], 3),
        ("house", ["def most = 0", "rule some: size(shaded) > most"], 3),
        ("house", ["rule few: size(shaded) >= 1"], 3),
        ("house", ["replace def most = 2"], 7),
        ("house", ["drop few"], 8),
        ("house, other", ["rule some: size(shaded) == wall and most == 5"], 3),
        ("other, house", ["rule some: size(shaded) == wall and most == 5"], 3),
    ],
)
def test_a_variant_keeps_its_name_and_both_items_apply(parents, items, count):
    body = "".join(f"    {item}\n" for item in items)
    text = f"{HOUSE}genre mine extends {parents}:\n{body}puzzle is mine:\n    board: 1x3\n"
    puzzle = pzc.loads(text)
    assert pzc.count(puzzle) == count == pzc.count(pzc.loads(pzc.convert(puzzle, "pz")))


def test_without_weak_the_names_clash():
    with pytest.raises(pzc.PzError, match="wall"):
        open_text(HOUSE.replace("weak ", "") + "genre mine extends house:\n    given wall: int\n")


@pytest.mark.parametrize("item", ["given {}: int = 7", "def {} = 7"])
def test_no_weak_name_of_the_library_is_in_an_author_s_way(item):
    names = [(g, name) for g in FAMILY for space, name in library_genre(g).weak if space == "value"]
    assert ("heyawake", "inner_border") in names
    for parent, name in names:
        own = f"    {item.format(name)}\n    rule own: {name} == 7\n"
        genre = open_text(f"pz 1\ngenre mine extends {parent}:\n{own}").genres["mine"]
        assert f"base_{name}" in genre.layers | genre.defs


def test_a_host_that_obeys_a_genre_need_not_know_its_weak_layers():
    rules = "    answer shaded: cell -> bool\n    rule r: obeys house on cells\n"
    assert pzc.count(pzc.loads(f"{HOUSE}puzzle:\n    board: 1x3\n{rules}")) == 4


@pytest.mark.parametrize("word", ["weak", "accept", "capitals", "moved", "both_ways"])
def test_a_new_word_is_still_a_name(word):
    items = f"given {word}: int\n    rule {word}: size(s) == {word}\n    {word}: 1"
    text = f"pz 1\npuzzle:\n    board: 1x3\n    answer s: cell -> bool\n    {items}\n"
    assert pzc.count(pzc.loads(text)) == 3
