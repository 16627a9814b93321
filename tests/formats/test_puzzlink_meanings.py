"""What the rarer marks of a link do to its solutions."""

import pytest

import pzc

# Each count is also that of the answers which the checker of pzprjs accepts.
COUNTS = {
    "heyawake/3/2/00g": 11,
    "heyawake/3/2/o0g": 6,
    "lits/3/2/00": 8,
    "lits/3/2/g0": 4,
    "maxi/3/2/g06": 1,
    "maxi/2/2/g04": 1,
    "maxi/3/2/g0g": 1,
    "maxi/3/2/gg6g": 0,
    "maxi/4/2/800g": 1,
    "maxi/4/2/4107": 0,
    "tontonbeya/3/2/k0f": 9,
    "tontonbeya/3/2/kg1e": 2,
    "tontonbeya/3/2/k81e": 3,
    "magnets/a/2/2/n0o": 7,
    "numlin/2/2/..11": 1,
    "numlin/2/2/.1.1": 1,
    "numlin/2/2/.11.": 0,
    "bdblock/2/1/121/.1": 1,
    "bdblock/2/1/121/..": 0,
    "bdblock/2/1/6/..": 1,
    "firefly/2/2/4.0.b": 1,
    "firefly/2/2/4302b": 0,
    "firefly/2/2/4002b": 1,
    "myopia/f/2/1/h": 1,
    "myopia/f/2/2/j": 0,
    "lineofsight/f/3/3/i": 6,
    "easyasabc/2/2/1/n.i": 1,
    "easyasabc/2/2/1/n.1h": 1,
    "easyasabc/2/2/1/n.g1g": 1,
    "easyasabc/2/2/1/n.h1": 0,
    "hitori/2/2/@@11": 2,
}


@pytest.mark.parametrize("link", COUNTS)
def test_a_link_has_as_many_solutions_as_on_puzz_link(link):
    assert pzc.count("https://puzz.link/p?" + link) == COUNTS[link]
    try:
        assert (
            pzc.count(pzc.loads(pzc.convert("https://puzz.link/p?" + link, "pz"))) == COUNTS[link]
        )
    except pzc.PzError as refusal:  # as text, an impossible clue counts as typed
        assert "E0217" in str(refusal) and COUNTS[link] == 0


def test_an_impossible_clue_is_a_verdict():
    assert pzc.check("https://puzz.link/p?slither/2/1/44").status == "none"
    assert pzc.check("https://puzz.link/p?sudoku/4/4/7u").status == "none"


def test_heyawake_counts_borders_across_the_seam_of_a_torus():
    def count(row):
        rows = f"        | {row}\n" * 3
        text = f"pz 1\npuzzle is heyawake:\n    board: torus 3x5\n    rooms:\n{rows}"
        return pzc.count(pzc.loads(text))

    assert count("A B B C C") == count("C A B B C") == 6


def test_inner_borders_do_not_keep_a_genre_off_a_board_without_edges():
    board = "    board: graph\n        A; B; C\n        A-B-C-A\n"
    text = f"pz 1\npuzzle is maxi-loop:\n{board}    rooms: [A B]; [C]\n    number: A 2\n"
    assert pzc.count(pzc.loads(text)) == 1


def test_a_hungarian_numberlink_may_hide_a_number():
    text = "pz 1\npuzzle is numberlink-hungarian:\n    number:\n        | ? . {}\n"
    assert [pzc.count(pzc.loads(text.format(n))) for n in "012"] == [1, 1, 0]


@pytest.mark.parametrize("link", ["bosanowa/2/2/0j", "starbattle/2/2/0/00"])
def test_a_board_or_given_that_the_genre_does_not_accept_is_refused(link):
    with pytest.raises(pzc.PzError, match="E0215"):
        pzc.load(f"https://puzz.link/p?{link}")
