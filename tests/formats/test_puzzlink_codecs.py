"""Each codec against a body worked out from the format, and what writing refuses."""

import pytest
from link_samples import ROOMS, sample

from pzc.analysis.verdict import count_solutions
from pzc.compiler.data import load_puzzles
from pzc.formats.puzzlink import read_url, write_url
from pzc.formats.puzzlink.address import parse_address
from pzc.formats.puzzlink.notation import forms_of
from pzc.formats.puzzlink.reader import read_form
from pzc.grammar.diagnostics import PzError


@pytest.mark.parametrize(
    ("codecs", "data", "body"),
    [
        ("number16(number)", "number: r1c1 15; r1c2 16; r2c1 ?; r2c3 300", "f-10g.g+12c"),
        ("number16(number)", "number: r1c1 4097; r1c2 8192; r1c3 13000", "=001@000*02f8i"),
        ("number16(letter)", "letter: r1c2 C", "g3j"),
        ("number16(wall(code: 0), number(from: 1, minus: 1))", "wall: r1c1\nnumber: r1c2 0", "01j"),
        ('number16(wall(code: "+"), number)', "wall: r1c2", "g+j"),
        ('number16(ways(bits: ["n", "s", "w", "e"]))', "ways: r1c1 n,e", "9k"),
        ("number16(number, total)", "total: bottom 1 7", "o7l"),
        ("number10(number)", "number: r1c3 9", "b9c"),
        ("number4(number)", "number: r1c1 1; r1c2 2; r2c1 3", "17d"),
        ('number32(total, on: "top and left")', "total.top: 1 32 0\ntotal.left: 31 2", "1-100v2"),
        ("number36(number)", "number: r1c1 35; r1c2 36; r2c3 ?", "z-10...@/"),
        ('circle3(colour("white", "black"))', "colour: r1c1 black; r2c3 white", "i1"),
        ("bits(wall)", "wall: r1c1; r1c3; r2c3", "kg"),
        ("clear_bits(wall)", "wall: r1c1; r1c3; r2c3", "b0"),
        ("marks(wall)", "wall: r1c3; r2c2", "j11"),
        ("gaps(post)", "post: r1c2.nw; r2c2.nw", "136"),
        ('dots2(dot("white", "black"))', "dot: r1c1 white; r1c1/r1c2 black", "0fl"),
        ('dots3(dot("black", "grey", "white"))', "dot: r1c1 white; r1c1/r1c2 black", "dm"),
        ("arrows16(arrow)", "arrow: r1c1 2^; r1c3 17>; r2c1 ?v", "12a9112.b"),
        (
            'tinted16(number, tint: colour("white", "black", from: 0))',
            "colour: r1c1 white; r1c2 black\nnumber: r1c2 3",
            "07j",
        ),
        (
            'tinted_arrows16(arrow, tint: colour("white", "black"))',
            "colour: r1c1 white; r1c2 black\narrow: r1c2 3<",
            "10.233d",
        ),
        ("four16(arrow, mark: wall)", "wall: r1c1; r1c2\narrow: r1c2 1v,2>", ".....1.2j"),
        ("short_lists(ring)", "ring: r1c1 1,1,1,1; r1c2 1,2; r1c3 ?", "9a8.i"),
        ("long_lists(ring)", "ring: r1c1 1,2; r1c2 1,1,1", "aa+2lj"),
        ("borders(rooms), number16(count)", ROOMS + "\ncount: r2c3 4", "k0g4"),
        ("borders(bar)", "bar: r1c2/r2c2", "08"),
        ("edge_arrows(flow)", "flow: r1c1/r1c2 w; r1c3/r2c3 s", "066"),
        ("outside16(total, other)", "total: top 2 1\nother: left 1 2", "h1j2h"),
        ("outside_lists16(runs)", "runs: left 1 1,2", "i21h"),
        (
            "sums(wall, across, down, total)",
            "wall: r1c1\nacross: r2c1 20\ntotal: top 2 3",
            ".l-Al3-/",
        ),
        ('header(stars), "=", position(goal)', "goal: r2c3", "1/=32"),
        ("gate(start)", "start: right2", "/9"),
        ("optional(bits(wall)), pieces(bank)", "bank: tetrominoes", "//t"),
        ("pieces(bank, bars: true)", 'bank: 3 * "#"; 2 * "##"; "###"', "//c"),
        ("pieces(bank)", 'bank: "##/##"', "/1/22u"),
        ("words(words)", "words: UP; ON", "/2/UP/ON"),
        ("drawings16(figure, borders: bar)", "figure: r1c1 (1,1,e),(1,2,s)", "0k/2/2/90"),
    ],
)
def test_a_codec_writes_and_reads_its_body(codecs, data, body):
    puzzle = sample(f": {codecs}", data)
    url = f"https://puzz.link/p?x/3/2/{body}"
    assert write_url(puzzle) == url
    returned = read_form(forms_of(puzzle.genre)[0], parse_address(url))
    assert {name: returned.data[name] for name in puzzle.data} == puzzle.data
    assert returned.warnings == ()


def test_long_runs_of_blanks():
    assert write_url(sample(": number16(number)", "number: r7c7 1", "7x7")).endswith("/zzn1")
    assert write_url(sample(": gaps(wall)", "wall: r7c7", "7x7")).endswith("/.c")
    assert write_url(sample(": marks(wall)", "wall: r1c1", "7x7")).endswith("/hzu")


def test_rooms_are_cut_round_holes_that_come_later():
    form = forms_of(sample(": borders(rooms), bits(holes)", ROOMS).genre)[0]
    puzzle = read_form(form, parse_address("puzz.link/p?x/3/1/08"))
    assert [len(room) for room in puzzle.data["rooms"].parts] == [1, 1]
    assert write_url(puzzle).endswith("/o8")


def test_a_variant_inherits_the_line_that_is_written():
    text = 'pz 1\ngenre mine extends lits:\n    puzzlink "lits", flag("x"): inherited\n'
    [puzzle] = load_puzzles(text + "puzzle is mine:\n    rooms:\n        | A B\n")
    assert write_url(puzzle).endswith("?lits/x/2/1/g")


def test_a_flag_sets_a_given():
    line = ', flag("s", strict: true): bits(wall)'
    assert write_url(sample(line, "strict: true")).endswith("?x/s/3/2/00")
    assert write_url(sample(line, "")).endswith("?x/3/2/00")
    with pytest.raises(PzError, match="this value of `strict`"):
        write_url(sample(", sets(strict: true): bits(wall)", ""))


def test_data_in_the_genre_fills_what_the_link_lacks():
    puzzle = sample(": bits(wall)\n    stars: 4\n    wall: r1c1", "")
    returned = read_form(forms_of(puzzle.genre)[0], parse_address("puzz.link/p?x/3/2/00"))
    assert returned.data == {"stars": 4}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (": number17(number)", "no codec `number17`"),
        (": number16(nobody)", "`nobody` is no given or clue"),
        (": number16(shaded)", "`shaded` is no given or clue"),
        (": number16(stars)", "needs a domain"),
        (": header(wall)", "without a domain"),
        (': number16(number, on: "moon")', "no order of places"),
        (": bits(wall, blanks: 3)", "no option `blanks`"),
        (': number16(number, most: "a")', "wrong kind of value for `most`"),
        (": inherited", "no `puzzlink` line to inherit"),
        (', flag("ab"): bits(wall)', "one letter"),
    ],
)
def test_mistakes_in_the_line(line, words):
    with pytest.raises(PzError, match=words) as caught:
        write_url(sample(line, ""))
    assert caught.value.diagnostics[0].code == "E0610"


def library_puzzle(genre, *lines):
    return load_puzzles(f"pz 1\npuzzle is {genre}:\n" + "".join(f"    {x}\n" for x in lines))[0]


@pytest.mark.parametrize(
    ("genre", "lines", "words"),
    [
        ("slitherlink", ["number:", "    | 1 5"], "`number` at r1c2, where it is 5"),
        ("nurikabe", ["number:", "    | 1 _ ."], "holes at r1c2"),
        ("minesweeper", ["board: 2x2", "mines: 1"], "this value of `mines`"),
        ("skyscrapers", ["board: 2x2", "seen: right 2 -1"], "`seen` at the right of row 2"),
        ("futoshiki", ["number:", "    | . 1", "    | . ."], "`number` at r1c2"),
        ("sudoku", ["board: 4x4", "box_height: 1"], "this value of `box_height`"),
        ("tapa-like-loop", ["board: 3x3", "ring: r1c1 ?"], "this value of `lone_zero`"),
        ("voxas", ["board: 2x2", "dot: r1c1/r1c2 ?"], "`dot` at the left side of r1c2"),
        ("four-winds", ["board: 1x3", "number: r1c1 ?"], "this value of `gaps`"),
        ("sudoku", ["board: 8x8"], "not 8x8"),
        ("doppelblock", ["board: 25x25", "total: top 1 276"], "column 1, where it is 276"),
        ("skyscrapers", ["board: 2x2", "seen: top 1 256"], "where it is 256"),
        ("magnets", ["rooms:", "    | A A", "plus: left 1 256"], "where it is 256"),
        ("futoshiki", ["board: 2x2", "gap: r1c1/r1c2 256"], "where it is 256"),
        ("four-winds", ["board: 1x3", "gaps: true", "number: r1c1 256"], "where it is 256"),
        ("coral", ["board: 2x2", "lengths: top 1 0"], "`lengths` at the top of column 1"),
        ("tasquare", ["board: 2x2", "number: r1c1 0"], "where it is 0"),
        ("pentopia", ["board: 2x2", "arrows: r1c1 -"], "`arrows` at r1c1"),
        ("tents", ["board: 2x2", "total: top 1 ?"], "`total` at the top of column 1"),
        ("easy-as-abc", ["board: 3x3", "fixed: r1c1 ?"], "`fixed` at r1c1"),
        ("sudoku", ["board: 4x4", "number: r1c1 ?"], "`number` at r1c1"),
        ("nurikabe", ["board: 2x2", "rule odd: size(shaded) == 3"], "nurikabe: rule `odd`"),
        ("nurikabe", ["board: 2x2", "drop no_pools"], "dropping rule `no_pools`"),
        ("nurikabe", ["board: 2x2", "read number: written > actual"], "clue `number`"),
        ("latin-square", ["board: 2x2"], "latin-square has no form"),
    ],
)
def test_what_a_link_cannot_hold_is_named(genre, lines, words):
    with pytest.raises(PzError) as caught:
        write_url(library_puzzle(genre, *lines))
    assert words in caught.value.diagnostics[0].message


def test_a_second_line_writes_what_both_readings_agree_on():
    url = write_url(library_puzzle("tapa-like-loop", "board: 3x3", "ring: r1c1 2; r2c2 1,?"))
    assert read_url(url).data["lone_zero"]


def test_a_link_may_ask_for_more_than_its_genre_does():
    rows = ["# # . # #", "# . . . .", ". . # . .", "# . . . .", "# . . . #"]
    puzzle = library_puzzle("bunnyhop", "wall:", *(f"    | {row}" for row in rows))
    assert count_solutions(puzzle) == 1
    assert count_solutions(read_url(write_url(puzzle))) == 2  # the leans can circle the centre


def test_what_changes_no_rule_is_written():
    plain = write_url(library_puzzle("akari", "number:", "    | 1 . ."))
    assert read_url(plain).genre.name == "akari"
    for extra in ("look bulb: star", "wall: r1c1"):
        assert write_url(library_puzzle("akari", "number:", "    | 1 . .", extra)) == plain
    assert write_url(library_puzzle("sudoku", "board: 4x4", "box_height: 2")).endswith("4/4/v")
