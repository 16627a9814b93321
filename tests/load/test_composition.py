from textwrap import dedent

import pytest
from front_end import codes, document, last_genre

BASE = """
genre base:
    answer shaded: cell -> bool
    def limit = 1
    rule few: size(shaded) >= limit
    rule open: connected(not shaded)
    clue n at cell = count(shaded[neighbours(cell)])
    look shaded: fill
    puzzlink "base": numbers
    board: 3x3
genre plain extends base
genre changed extends base:
    drop open
    replace def limit = 2
    read n: written > actual
    board: 4x4
genre other:
    answer shaded "Other words": cell -> bool
    rule few: size(shaded) < 9
    clue n at cell = count(shaded[neighbours( cell )])
    blank n: actual != 4
"""


def variant(text):
    return last_genre(BASE + dedent(text))


def refusals(text):
    return codes(BASE + dedent(text))


@pytest.mark.parametrize("parents", ["plain, changed", "changed, plain"])
def test_a_hybrid_takes_what_one_parent_changed(parents):
    genre = variant(f"genre g extends {parents}")
    assert list(genre.rules) == ["few"]
    assert genre.defs["limit"].body.value == 2
    assert genre.clues["n"].read.body.operator == ">"
    assert [entry.body.text for entry in genre.entries] == [" 4x4"]
    assert [(annotation.kind, annotation.genre) for annotation in genre.annotations] == [
        ("look", "base"),
        ("puzzlink", "base"),
    ]


def test_a_variant_leaves_its_parent_alone():
    base = document(BASE).genres["base"]
    assert (list(base.rules), base.clues["n"].read) == (["few", "open"], None)


def test_alike_items_merge_and_different_rules_are_both_kept():
    genre = variant("genre g extends changed, other")
    assert [rule.name for rule in genre.rules.values()] == ["changed.few", "other.few"]
    assert genre.clues["n"].read and genre.clues["n"].blank


def test_no_rule_is_lost_when_hybrids_meet():
    genre = variant("""
        genre third:
            rule few: true
        genre h extends base, other
        genre g extends h, third, other
    """)
    assert list(genre.rules) == ["base.few", "other.few", "third.few", "open"]


def test_parent_dot_name():
    genre = variant("""
        genre h extends base, other:
            drop base.few
            replace rule other.few: false
        genre g extends base, other:
            rule r: obeys h without few, n on shaded
    """)
    obeys = genre.rules["r"].body
    assert obeys.without == ("other.few", "n")
    assert obeys.genre.rules["other.few"].body.value is False
    assert list(obeys.genre.rules) == ["other.few", "open"]


def test_alike_text_that_means_something_else_does_not_merge():
    text = "genre a:\n  def height = 2\n  def x = height\ngenre b:\n  def x = height\n"
    assert codes(text + "genre g extends a, b") == ["E0306"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("genre g extends base:\n  rule few: true", "E0302"),
        ("genre g extends base:\n  def n = 1", "E0302"),
        ("genre g extends changed:\n  read n: true", "E0302"),
        ("genre g extends base:\n  replace read n: true", "E0305"),
        ("genre g extends base, other:\n  drop few", "E0306"),
        ("genre a extends base:\n  read n: true\ngenre g extends a, changed", "E0306"),
        ("genre g extends base:\n  drop limit", "E0307"),
        ("genre g extends base:\n  replace clue n at room = 1", "E0310"),
        ("genre g:\n  rule r: obeys base on cells", "E0307"),
    ],
)
def test_refusals(text, code):
    assert refusals(text) == [code]


def test_replace_keeps_the_order_and_the_readings():
    genre = variant("""
        genre g extends other, plain:
            replace rule other.few: true
            replace clue n at cell, dir = 1
    """)
    assert list(genre.rules) == ["other.few", "plain.few", "open"]
    assert genre.clues["n"].blank.pattern.slot < genre.clues["n"].blank.frame


def test_a_replaced_function_must_fit_the_inherited_calls():
    text = (
        "genre a:\n  def f(x) = true\n  rule r: f(1)\ngenre b extends a:\n  replace def f(x, y) = x"
    )
    assert codes(text) == ["E0303"]


def test_drop_takes_the_readings_along_and_prefers_a_rule():
    genre = variant("""
        genre a extends changed:
            rule shaded: true
        genre g extends a:
            drop n, shaded
            clue n at edge = 1
    """)
    assert (genre.clues["n"].read, list(genre.rules), list(genre.layers)) == (
        None,
        ["few"],
        ["shaded"],
    )


def test_uses_enforces_nothing():
    genre = variant("genre g:\n  uses base, other")
    assert (genre.rules, genre.entries, genre.clues["n"].enforced) == ({}, (), False)
    assert ([annotation.kind for annotation in genre.annotations], list(genre.defs)) == (
        ["look"],
        ["limit"],
    )


def test_uses_does_not_weaken_a_parent():
    genre = variant("genre g extends base:\n  uses changed\n  replace def limit = 1")
    assert list(genre.rules) == ["few", "open"]
    assert (genre.clues["n"].enforced, genre.clues["n"].read) == (True, None)


def test_generate_blocks_are_inherited_as_far_as_they_apply():
    genres = document(
        BASE
        + dedent("""
        genre a extends base:
            generate:
                rule clued: size(placed(n)) > 0
                replace def limit = 3
                hint n: sparse
        genre b extends a:
            rule own: true
            generate:
                rule more: true
        genre c extends b:
            drop n
    """)
    ).genres
    assert genres["base"].generating is None
    assert list(genres["b"].rules) == ["few", "open", "own"]
    assert list(genres["b"].generating.rules) == ["few", "open", "own", "clued", "more"]
    assert list(genres["c"].generating.rules) == ["few", "open", "own", "more"]
    assert [g.defs["limit"].body.value for g in (genres["c"], genres["c"].generating)] == [1, 3]
    assert genres["c"].generating.annotations[-1].kind == "hint"


def test_only_a_puzzle_with_items_has_a_genre_of_its_own():
    loaded = document(BASE + "puzzle is base:\n  n: r1c1 1\npuzzle is base:\n  drop few")
    assert loaded.draft(0).genre is loaded.genres["base"]
    own = loaded.draft(1).genre
    assert (own.name, own.parents, list(own.rules)) == ("base (variant)", ("base",), ["open"])


def test_dropping_a_used_item_does_not_weaken_a_later_parent():
    genre = variant("genre a:\n  uses base\n  drop n\ngenre g extends a, base")
    assert genre.clues["n"].enforced


def test_uses_brings_back_a_layer_that_a_parent_dropped():
    genre = variant("""
        genre a extends base:
            drop few, open, n, shaded
        genre g extends a:
            uses base
            rule r: obeys base on cells
    """)
    assert (list(genre.layers), list(genre.rules)) == (["shaded"], ["r"])
