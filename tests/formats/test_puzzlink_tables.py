"""Tables, split numbers and the rarer spellings, each against a body worked out by hand."""

from random import Random

import pytest
from link_samples import ROOMS, sample

import pzc
from pzc.compiler.model.values import Place
from pzc.formats.puzzlink import write_url
from pzc.formats.puzzlink.address import parse_address
from pzc.formats.puzzlink.notation import forms_of
from pzc.formats.puzzlink.reader import read_form, read_url
from pzc.grammar.diagnostics import PzError

WALLS = (
    'table(token("[0-4]", number), token("x", wall), token("y[0-4]", number, wall), '
    'blanks("[a-c]"))'
)
LONG = (
    'table(token("[0-9]", number(plus: 1)), token("-[0-f][0-f]", number), blanks("n"), '
    'blanks("i[0-f]", from: 0))'
)
TWO = (
    'table(token("[1-2] [0-f]", colour("white", "black", from: 0), number(from: 1)), '
    'blanks("[.k-z]"))'
)
RUNS = 'table(run("[0-2]", wall), token(".", number(unknown)), blanks("[a-z]"))'
SPLIT = "number16(split(5, [number(unknown, code: 1), number(from: 2, minus: 2)], across(from: 1)))"
BESIDE = (
    'number16(split(3, bar(beside: "e", code: 1), bar(beside: "s", code: 1)), '
    'on: "cells but the last")'
)
PAIRS = "pairs16(wall, first: across, second: down, lone: [holes(code: 0), number])"
SKIPPED = 'optional(bits(wall), otherwise: "/"), number16(number)'

RIM = "r1c1/n; r1c2/n; r1c3/n; r2c1/s; r2c2/s; r2c3/s; r1c1/w; r2c1/w; r1c3/e; r2c3/e"
CASES = [
    (WALLS, "number: r1c1 2; r2c3 1\nwall: r2c2; r2c3", "2cxy1"),
    (WALLS, "wall: r2c3", "cbx"),
    (LONG, "number: r1c1 10; r1c3 26", "9n-1ai3"),
    (TWO, "colour: r1c2 black; r1c3 white\nnumber: r1c3 12", ".201cl"),
    (RUNS, "wall: r1c1; r1c2; r1c3; r2c1\nnumber: r2c2 ?", "20.a"),
    (SPLIT, "number: r1c1 ?; r1c2 1\nacross: r1c2 2; r1c3 4", "5-114i"),
    ("number16(split(5, arrow, aim))", "arrow: r1c1 2>", "ek"),
    (BESIDE, "bar: r1c1/r1c2; r1c1/r2c1; r2c2/r2c3", "4i3"),
    ('number16(letter("A", "B", codes: "gh"), number, blanks: "i")', "letter: r1c2 B", "ihl"),
    ("bits(wall), number16(number, only: wall)", "wall: r1c2; r2c3\nnumber: r2c3 7", "8gg7"),
    ("number10or16(number)", "number: r1c2 9", "a9d"),
    ("number10or16(number)", "number: r1c2 10", "-gaj"),
    ("open_gaps(wall)", "wall: r1c2; r1c3", "10"),
    ("digit_lists(ring)", "ring: r1c1 1,2; r1c2 3; r2c2 ?", "12a3c0b"),
    ("digit_lists(ring)", "ring: r2c3 4", "e4"),
    ("closed_digit_lists(ring), bits(wall)", "ring: r2c3 4\nwall: r1c1", "o4/g0"),
    ("arrow_lists16(aims)", "aims: r1c2 (2,?)v", "g-dcj"),
    (PAIRS, "wall: r1c1; r1c2\nacross: r1c1 1\ndown: r1c1 2\nnumber: r1c3 3", "12.g3.l"),
    ("edge_bits(bar)", "bar: r1c1/r1c2", "g0"),
    ("edge_bits(bar)", "bar: r1c1/n; r2c3/e", "0408"),
    ("clear_edge_bits(bar)", "bar: r1c1/r1c2; r1c1/n; r2c3/e", "frvg"),
    ("clear_edge_bits(bar)", f"bar: r1c1/r1c2; {RIM}", "fo"),
    (
        'circle3(letter("h", "v")), number16(number, only: letter, bars: true)',
        "letter: r1c1 h; r1c2 h; r1c3 v; r2c2 v; r2c3 v\nnumber: r1c1 1; r2c2 2",
        "e81g2",
    ),
    ("amounts(sizes)", "sizes: 1 2 3", "//3"),
    ("amounts(sizes)", "sizes: 1 2 3 4 5 6 7 8 9", "//i"),
    ("amounts(sizes)", "sizes: 2 2 11", "/3/2/2/11"),
    ("bits(wall), cell_number(goal)", "goal: r2c2", "00/4"),
    (SKIPPED, "number: r1c1 1", "/1k"),
    (SKIPPED, "wall: r1c1", "g0l"),
]


def read(codecs, body, data=""):
    form = forms_of(sample(f": {codecs}", data).genre)[0]
    return read_form(form, parse_address(f"puzz.link/p?x/3/2/{body}"))


@pytest.mark.parametrize(("codecs", "data", "body"), CASES)
def test_a_body_is_written_and_read(codecs, data, body):
    puzzle = sample(f": {codecs}", data)
    assert write_url(puzzle) == f"https://puzz.link/p?x/3/2/{body}"
    returned = read(codecs, body)
    assert {name: returned.data[name] for name in puzzle.data} == puzzle.data
    assert returned.warnings == ()


def test_a_kana_that_puzzlink_lacks_is_not_written():
    def link(kana):
        return pzc.convert(
            pzc.loads(f"pz 1\npuzzle is yokeimoji-cross:\n    letter:\n        | {kana} リ\n"),
            "puzzlink",
        )

    assert link("ツ").endswith("/2/1/-3c-62")
    with pytest.raises(PzError, match="ッ"):
        link("ッ")


def test_no_link_is_written_that_would_be_refused():
    lines = ['replace accept board "Any": true', "letter:", "    | リ ."]
    text = "pz 1\npuzzle is yokeimoji-cross:\n" + "".join(f"    {line}\n" for line in lines)
    puzzle = pzc.loads(text)
    with pytest.raises(PzError, match="Every cell holds a letter"):
        pzc.convert(puzzle, "puzzlink")


def test_closed_lists_may_end_after_a_last_run_of_full_length():
    closed, bare = (read_url(f"puzz.link/p?railpool/4/4/z{end}rc0010") for end in ("/", ""))
    assert closed.data == bare.data and closed.warnings == ()


@pytest.mark.parametrize(("codecs", "data", "body"), CASES)
def test_a_damaged_body_is_refused_or_is_another_puzzle_that_can_be_written(codecs, data, body):
    rng, form = Random(body), forms_of(sample(f": {codecs}", data).genre)[0]
    for _ in range(40):
        at = rng.randrange(len(body))
        damaged = body[:at] + rng.choice(["", *"019afgkzZ.-+/!"]) + body[at + rng.randrange(2) :]
        try:
            puzzle = read_form(form, parse_address(f"puzz.link/p?x/3/2/{damaged}"))
        except PzError as error:
            assert error.diagnostics[0].span is not None
        else:
            assert read_form(form, parse_address(write_url(puzzle))).data == puzzle.data


@pytest.mark.parametrize(
    ("codecs", "body", "words"),
    [
        (WALLS, "2c", "stops before"),
        (WALLS, "2cxy5", "has no meaning"),
        (WALLS, "cc1", "goes on after"),
        (RUNS, "e1", "past the end"),
        (BESIDE, "h3h", "code 3"),
        ("digit_lists(ring)", "12b", "stops before"),
        ("arrow_lists16(aims)", "-33k", "no arrow with a list"),
        ("amounts(sizes)", "//1000", "over 999"),
        ("amounts(sizes)", "/2/1", "more numbers"),
        ("amounts(sizes)", "/1/0", "no 0"),
        ("bits(wall), cell_number(goal)", "00/6", "off the board"),
        ("edge_bits(bar)", "040", "stops before"),
        ("bricks(number)", "4/f", "has no meaning"),
    ],
)
def test_what_is_wrong_with_a_body_is_named(codecs, body, words):
    with pytest.raises(PzError, match=words):
        read(codecs, body)


@pytest.mark.parametrize(
    ("codecs", "data", "words"),
    [
        (WALLS, "number: r1c2 5", "`number` at r1c2, where it is 5"),
        (TWO, "number: r1c1 3", "at r1c1"),
        (SPLIT, "across: r1c1 5", "`across` at r1c1"),
        ("digit_lists(ring)", "ring: r1c1 10", "`ring` at r1c1"),
        ("arrow_lists16(aims)", "aims: r1c1 (1,1,1,1,1,1,1)>", "`aims` at r1c1"),
        ("bits(wall), number16(number, only: wall)", "number: r1c1 1", "`number` at r1c1"),
        ("amounts(sizes)", "sizes: 0", "this value of `sizes`"),
        ("bricks(number)", "", "a square board"),
    ],
)
def test_a_value_out_of_range_is_not_written(codecs, data, words):
    with pytest.raises(PzError, match=words):
        write_url(sample(f": {codecs}", data))


@pytest.mark.parametrize(
    ("codecs", "words"),
    [
        ('table(token("[0-4", number), blanks("a"))', "expected a pattern"),
        ('table(token("[z-a]", number), blanks("a"))', "ranges run"),
        ('table(token("[0-4] [0-4]", number), blanks("a"))', "too many numbers"),
        ('table(token("[0-4]", number))', "needs `blanks`"),
        ('table(blanks("a", from: 0))', "at least one place"),
        ("table(number)", "expected `token`"),
        ("number16(split(1, number, across))", "base of at least 2"),
        ('number16(wall(beside: "e"))', "target on edges"),
        ('number16(letter("A", codes: "gh"))', "one character for each"),
        ("number16(number, only: stars)", "with a domain"),
        ("number16(number, bars: true)", "needs `only`"),
    ],
)
def test_mistakes_in_the_line(codecs, words):
    with pytest.raises(PzError, match=words):
        write_url(sample(f": {codecs}", ""))


@pytest.mark.parametrize(
    ("body", "cells", "marked"),
    [("0/c1a", 5, (1, 0)), ("1/c1b", 6, (1, 0)), ("2/1e", 6, (0, 1)), ("3/f1", 7, (1, 3))],
)
def test_each_bond_of_bricks_is_a_hex_board(body, cells, marked):
    puzzle = read("bricks(number)", body)
    assert (puzzle.board.kind, len(puzzle.board.cells)) == ("hex", cells)
    assert puzzle.data["number"] == {Place(*marked): 1}
    assert write_url(puzzle).endswith(f"?x/3/2/{body}")


def test_rooms_are_numbered_without_the_holes_before_them():
    puzzle = read("borders(rooms), bits(holes), number16(count)", "009012", ROOMS)
    assert {min(room).column: n for room, n in puzzle.data["count"].items()} == {0: 1, 2: 2}


def test_a_table_leaves_out_an_implied_mark():
    line = ': table(token("x", wall(implied: true)), token("[0-4]", number), blanks("[a-f]"))'
    assert write_url(sample(line, "wall: r1c1; r1c2\nnumber: r1c2 3")).endswith("/x3d")
