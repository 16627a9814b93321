"""Links as people paste them, and links that must be refused."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pzc.compiler.data import load_puzzles, write_puzzle
from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model.values import Place
from pzc.formats.puzzlink import read_url, write_url
from pzc.formats.puzzlink.address import format_address, parse_address
from pzc.formats.puzzlink.lookup import form_for
from pzc.formats.puzzlink.notation import forms_of
from pzc.grammar.diagnostics import PzError
from pzc.inputs.origins import is_link

FORMS = [form for name in library_names() for form in forms_of(library_genre(name))]
READABLE = [form for form in FORMS if not form.writes_only]
IDS = sorted({form.ids[0] for form in READABLE})
SITE = "https://puzz.link/p?"


def refusal(url):
    with pytest.raises(PzError) as caught:
        read_url(url)
    return caught.value.diagnostics[0]


@pytest.mark.parametrize(
    "url",
    [
        "https://puzz.link/p?mashu/3/2/9i",
        "puzz.link/p?mashu/3/2/9i",
        "http://pzv.jp/p.html?mashu/3/2/9i/",
        "HTTPS://www.PZV.jp/p?masyu/3/2/9i",
        "https://pzprxs.vercel.app/p?mashu_edit/3/2/9i&id=77",
        "pzplus.tck.mn/p.html?type=editor&masyu_play/3/2/9i/&a=b#top",
        "https://example.org:8080/games/pzpr/p.html?ref=a-b&mashu/3/2/9i?utm=1",
        "http://example.org/masyu.html?pzpr=/3/2/9i",
        "file:///home/p.html?mashu/3/2/9i//",
        " \ufeff\u00a0https://puzz.link/p?pearl/3/2/9i \r\n",
    ],
)
def test_every_spelling_gives_the_same_puzzle(url):
    assert is_link(url)
    puzzle = read_url(url)
    assert (puzzle.genre.name, puzzle.board.height, puzzle.board.width) == ("masyu", 2, 3)
    assert puzzle.data == {"pearl": {Place(0, 0): "white", Place(1, 0): "black"}}
    assert puzzle.warnings == ()
    assert write_url(puzzle) == SITE + "mashu/3/2/9i"


@pytest.mark.parametrize("text", ["puzzle.pz", "puzz.link", "pzv.jp/links.txt", "what?.pz", ""])
def test_a_path_is_no_link(text):
    assert not is_link(text)


@pytest.mark.parametrize(
    ("tail", "genre"),
    [
        ("masyu/f/3/1/0", "masyu-full"),
        ("arukone/2/1/11", "numberlink-full"),
        ("arukone/e/2/1/11", "numberlink"),
        ("yajirin/b/2/1/b", "yajilin"),
        ("yajirin/ob/2/1/b", "yajilin-outside"),
        ("yajilin-regions/o/2/1/0g", "yajilin-regional-outside"),
        ("koburin/m/2/1/h", "koburin"),
        ("koburin/om/2/1/h", "koburin-outside"),
        ("slitherlink/f/2/1/h", "slitherlink-full"),
        ("fillomino/t/2/1/h", "fillomino-small"),
        ("aqre/b/2/1/0g", "aqre-borders"),
        ("myopia/f/2/1/h", "myopia-full"),
        ("lineofsight/f/2/1/b", "line-of-sight-full"),
        ("magnets/a/2/1/l0", "magnets-anti"),
    ],
)
def test_flags_select_the_genre(tail, genre):
    assert read_url(SITE + tail).genre.name == genre


@pytest.mark.parametrize(
    ("tail", "name", "value"),
    [
        ("country/2/2/g0g", "border", {Place(0, 1, "ev")}),
        ("shimaguni/2/2/g0g", "border", {Place(0, 1, "ev")}),
        ("aqre/b/2/2/g0g", "border", {Place(0, 1, "ev")}),
        ("fillomino/2/2/jg0", "border", {Place(0, 1, "ev")}),
        ("araf/3/1/2g./", "untold", {Place(0, 2)}),
        ("numlin/2/1/../", "untold", {Place(0, 0), Place(0, 1)}),
        ("bdblock/2/1/6/.1", "untold", {Place(0, 0)}),
        ("hitori/2/1/@1", "untold", {Place(0, 0)}),
        ("lineofsight/2/1/0.a", "untold", {Place(0, 0)}),
        ("firefly/2/1/0.02", "dotless", {Place(0, 0)}),
        ("firefly/2/1/0.02", "dotless_number", {Place(0, 1): 2}),
        ("tentaisho/1/3/jf", "black_dot", {Place(2, 0)}),
        ("easyasabc/2/1/1/l.g", "fixed", {Place(0, 0): None}),
        *(
            (tail, "inner_border", {Place(0, 1, "ev")})
            for tail in """aqre/2/2/g0g heyawake/2/2/g0g lits/2/2/g0 magnets/2/2/ng0 maxi/2/2/g0g
                meander/2/2/g0j pmemory/2/2/g0l0 ripple/2/2/g0j starbattle/2/2/1/g0 suguru/2/2/g0j
                tontonbeya/2/2/g0d yajilin-regions/2/2/g0g""".split()  # noqa: SIM905
        ),
        ("koburin/m/2/1/h", "diagonal", True),
        ("koburin/om/2/1/h", "diagonal", True),
    ],
)
def test_a_rare_mark_is_read_and_written_back(tail, name, value):
    puzzle = read_url(SITE + tail)
    assert puzzle.data[name] == value
    assert write_url(puzzle) == SITE + tail


def test_rooms_may_be_spelt_as_labels():
    assert write_url(read_url(SITE + "lits/d/3/2/abbaab")) == SITE + "lits/3/2/i8"


@pytest.mark.parametrize("tail", [".", ".0", ").", ",", "%20", "。"])
@pytest.mark.parametrize(
    "link",
    [
        "mashu/3/2/9i",
        "nurikabe/2/1/1./",
        "fillomino/2/2/1i",
        "skyscrapers/2/2/1m",
        "icebarn/2/1/011/0/2",
        "statuepark/2/1/9//t",
        "statuepark/2/1/9/1/22u",
        "scrabble/2/1/1g/1/AB",
    ],
)
def test_punctuation_after_a_link_is_no_part_of_it(link, tail):
    puzzle = read_url(SITE + link + tail)
    assert write_url(puzzle) == SITE + link
    assert tail in puzzle.warnings[0]


@pytest.mark.parametrize(
    ("link", "tail"),
    [("nurikabe/2/1/1g", "zz"), ("nurikabe/2/1/1g", "/easy"), ("mashu/3/1/9", "x")],
)
def test_a_tail_that_cannot_be_marks_is_no_part_of_the_puzzle(link, tail):
    assert write_url(read_url(SITE + link + tail)) == SITE + link


@pytest.mark.parametrize(
    "link",
    [
        "sudoku/4/4/123434122143432",
        "shakashaka/2/1/./",
        "heyawake/3/3/000",
        "heyawake/3/3/0000",
        "kakuro/2/1/l3-",
        "hitori/2/1/1",
        "box/2/1/12",
        "starbattle/2/2/1/",
        "battleship/1/1/hg",
        "fillomino/2/2/jg",
        "bdblock/1/1/4",
        "icebarn/2/1/011/0",
        "lits/d/2/2/aab",
    ],
)
def test_a_link_cut_short_is_an_error(link):
    found = refusal(SITE + link)
    assert (found.code, found.message) == ("E0605", "the link stops before the board is complete")


NEVER_EMPTY = ["bosanowa", "nurimaze", "yokeimoji"]


@pytest.mark.parametrize("name", NEVER_EMPTY)
def test_a_link_with_no_body_is_refused_where_the_rules_need_a_mark(name):
    assert refusal(f"{SITE}{name}/4/4").code == "E0215"


@pytest.mark.parametrize("name", [name for name in IDS if name not in NEVER_EMPTY])
def test_a_link_with_no_body_is_an_empty_board(name):
    puzzle = read_url(f"{SITE}{name}/4/4")
    cells = {"square": 16, "quartered": 64, "hex": 18}[puzzle.board.kind]
    assert (len(puzzle.board.cells), puzzle.warnings) == (cells, ())
    assert read_url(write_url(puzzle)).data == puzzle.data


def test_a_last_run_may_overrun_the_board():
    assert read_url(SITE + "nurikabe/3/3/1z").warnings == ()


@pytest.mark.parametrize(
    ("tail", "code", "words", "marked"),
    [
        ("", "E0601", "names no genre", None),
        ("nurikabe", "E0601", "no size", ""),
        ("nurikabe/3/x/1", "E0601", "no size", "3/x/1"),
        ("nurikbe/3/3/o", "E0602", "`nurikbe`", "nurikbe"),
        ("nurikabe/v:/3/3/o", "E0603", "does not state", None),
        ("nurikabe/q/3/3/o", "E0603", "flag `q`", "q"),
        ("mashu/fq/3/3/000", "E0603", "flag `q`", "fq"),
        ("nurikabe/257/3/o", "E0604", "not 3x257", "257/3"),
        ("nurikabe/0/3/o", "E0604", "not 3x0", "0/3"),
        ("sudoku/8/8/z", "E0604", "not 8x8", None),
        ("pentominous/1/1/c", "E0604", "no cells", "c"),
        ("nurikabe/3/3/1!n", "E0605", "'!' has no meaning", "!"),
        ("nurikabe/3/3/1 n", "E0605", "cannot hold a space", " "),
        ("nurikabe/3/3/1-1", "E0605", "middle of a value", ""),
        ("nurikabe/3/3/o12", "E0605", "goes on", "12"),
        ("mashu/3/1/r", "E0605", "'r' has no meaning", "r"),
        ("nurikabe/3/3/o.g3", "E0605", "goes on", ".g3"),
        ("slither/2/1/h0", "E0605", "goes on", "0"),
        ("mashu/3/1/001", "E0605", "goes on", "01"),
        ("fillomino/2/2/j/g0", "E0605", "goes on", "/g0"),
        ("statuepark/1/1/0/1/11g/11g", "E0605", "goes on", "/11g"),
        ("nurikabe/1/1/g,puzz.link/p?tapa/1/1/g", "E0605", "second link", "?tapa/"),
        ("starbattle/2/2/x/00", "E0605", "the number `stars`", "x"),
        ("statuepark/1/1/0/1/33s", "E0605", "does not fill the 3x3", "33s"),
        ("doppelblock/1/1/+114g", "E0605", "no number over 255", "+114"),
        ("balance/1/1/.", "E0605", "'.' has no meaning", "."),
        ("battleship/1/1/hg/2/11g", "E0605", "more pieces", ""),
        ("yajilin/2/1/03a", "E0606", "(code 3) at r1c1 that lacks its arrow", "3"),
        ("nothree/2/1/1", "E0606", "(code 2) at r1c1", "1"),
        ("midloop/2/1/0", "E0606", "(code 1) at r1c1", "0"),
        ("ripple/2/1/0.g", "E0606", "(code ?) at r1c1", "."),
        ("tentaisho/2/1/eg", "E0606", "where the board has a hole", None),
    ],
)
def test_refusals(tail, code, words, marked):
    found = refusal(SITE + tail)
    assert (found.code, words in found.message) == (code, True), found.message
    assert marked is None or found.span.text == marked


def test_other_kinds_of_link_and_huge_links_are_refused():
    assert "no puzz.link address" in refusal("https://example.org/?m=solve&p=abc/def=").message
    assert "another player" in refusal("http://example.org/hitori.html?problem=1/1/1_").message
    assert refusal("https://puzz.link/rules.html?nurikabe").code == "E0601"
    assert refusal(SITE + "nurikabe/3/3/" + "z" * 10**6).code == "E0604"


def test_each_id_and_flag_leads_to_the_one_genre_that_claims_it():
    for form in READABLE:
        for name in form.ids:
            address = parse_address(format_address(name, form.required, 4, 4, ""))
            assert form_for(address).genre is form.genre
    assert set(Counter((f.ids[0], frozenset(f.required)) for f in READABLE).values()) == {1}


PIECES = [*"0123456789abcdefghijklmnopqrstuvwxyz./-+=@*$_%AZ ", "//t", "/1/", "00", "gg", "z", "é"]


@settings(derandomize=True, max_examples=600, deadline=None, database=None)
@given(
    st.sampled_from(IDS),
    st.integers(1, 4),
    st.integers(1, 4),
    st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
)
def test_any_body_is_refused_or_survives_a_round_trip(name, width, height, body):
    try:
        puzzle = read_url(f"{SITE}{name}/{width}/{height}/{body}")
    except PzError as problem:
        assert problem.diagnostics[0].code.startswith(("E06", "E0215"))
        assert str(problem)
        return
    url = write_url(puzzle)
    assert write_url(read_url(url)) == url
    try:
        text = write_puzzle(puzzle)
    except PzError as problem:  # a link may hold an impossible clue, which text may not
        assert "E0215" in str(problem)
        return
    assert write_url(load_puzzles(text)[0]) == url


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.text(max_size=20), st.sampled_from(["", "puzz.link", SITE, SITE + "tapa/"]))
def test_any_text_gives_a_puzzle_or_a_diagnostic(tail, start):
    try:
        assert read_url(start + tail).board.cells
    except PzError as problem:
        assert problem.diagnostics[0].code.startswith("E06")


def test_a_slash_may_follow_the_holes_that_it_otherwise_stands_for():
    with_slash, without = (read_url(f"{SITE}remlen/3/3/000010{x}3") for x in ("/", ""))
    assert len(with_slash.board.cells) == 8 and with_slash.data == without.data
