import runpy

import pytest
from library import ROOT

from pzc.compiler.data import load_puzzles
from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model.styles import COLOURS, SIZES, STYLES, Style, read_labels, read_looks
from pzc.grammar.diagnostics import PzError


def looks(*items):
    text = "pz 1\npuzzle is akari:\n    board: 2x2\n" + "".join(f"    {item}\n" for item in items)
    return read_looks(load_puzzles(text)[0].genre)


@pytest.mark.parametrize("name", library_names())
def test_library_looks_name_what_their_genre_has(name):
    for genre in (library_genre(name), *library_genre(name).grids.values()):
        own = {
            n.heads[0].name for n in genre.annotations if n.kind == "look" and n.genre == genre.name
        }
        assert own <= read_looks(genre).keys() | read_labels(genre).keys()


def test_a_later_look_wins():
    assert looks()["bulb"] == (Style("bulb"),)
    assert looks("look bulb: star(red, small, ne)")["bulb"] == (Style("star", "red", 0.6, "ne"),)


def test_an_inherited_look_may_name_something_dropped():
    assert "bulb" in looks("replace def white = not wall", "drop number")


@pytest.mark.parametrize(
    ("line", "code", "blamed", "message", "help"),
    [
        ("bulb: cirle", "E0390", "cirle", "`cirle` is not a style", "did you mean `circle`?"),
        (
            "blub: star",
            "E0390",
            "blub",
            "`blub` is not a layer, clue, show or value of this genre",
            "did you mean `bulb`?",
        ),
        (
            "bulb: fill(bleu)",
            "E0390",
            "bleu",
            "`bleu` is not a colour, a size or a direction",
            "did you mean `blue`?",
        ),
        (
            "board: star",
            "E0390",
            "star",
            "`star` is not a style of board (solid, dashed, dots, plain, diagonals, spaced)",
            "",
        ),
        ("bulb: 3", "E0391", "3", "expected a style, such as `circle` or `fill(blue)`", ""),
        (
            "grids: 2",
            "E0391",
            "2",
            "expected the name of one `def` of a number",
            "for example `def abreast = 2` and `look grids: abreast`",
        ),
        ("bulb: hidden(red)", "E0391", "red", "`hidden` takes no arguments", ""),
        ("bulb: item(0, dot)", "E0391", "0", "`item` needs a position, counted from 1", ""),
        (
            "bulb: when(x, dot)",
            "E0391",
            "x",
            "expected a number, a word in quotes or `unknown`",
            "",
        ),
        (
            "bulb: when(1)",
            "E0391",
            "when(1)",
            "`when` needs a value and then a style",
            "for example `when(1, circle)`",
        ),
    ],
)
def test_a_bad_look_is_blamed_at_its_place(line, code, blamed, message, help):
    with pytest.raises(PzError) as caught:
        looks("look " + line)
    (found,) = caught.value.diagnostics
    assert (found.code, found.span.text, found.message) == (code, blamed, message)
    assert "".join(found.help) == help


def test_the_reference_page_is_up_to_date():
    script = runpy.run_path(str(ROOT / "docs" / "make_styles.py"))
    page = script["PAGE"].read_text(encoding="utf-8")
    assert script["updated"](page) == page, "run docs/make_styles.py"
    assert [word for word in (*STYLES, *COLOURS, *SIZES) if f"`{word}`" not in page] == ["gray"]
