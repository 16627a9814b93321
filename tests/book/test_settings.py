"""The editor's file."""

from pathlib import Path

import pytest
from commands import MALFORMED, UNIQUE, document, tally, write

from pzc.api.book_inputs import load_settings

FILES = {
    "a.pz": document(UNIQUE),
    "more/b.pz": document(tally("full", "2 2", "2 2"), tally("half", "0 2", "1 1")),
    "x.pz": document(tally("shown", "0 0", "0 0", "    example\n")),
}
ROUND = '[[round]]\npuzzles = ["a.pz", "more"]\n'


@pytest.mark.parametrize(
    ("toml", "message", "place"),
    [
        ('# titel = 1\ntitel = "A"', "did you mean `title`?", "2:1"),
        ("title = Cup", "cannot be read as TOML", "1:9"),
        ("title = 2026", "must be text in quotes", "1:1"),
        ('paper = "A9"', 'must be one of "a5"', "1:1"),
        ('language = "German"', "must be a code", "1:1"),
        ("smallest_cell = nan", "from 3 to 20", "1:1"),
        (f'{ROUND}paper = "a4"', "move it to the top", "3:1"),
        (f'{ROUND}minutes = 5\n[[round]]\nminutes = "5"', "must be a number", "5:1"),
        (f'{ROUND}[[round]]\npuzzles = ["half"]', '#2 "half" is listed twice', "4:13"),
        (f'{ROUND}[[round]]\ntitle = "B"', "this round has no puzzles", "3:3"),
        ('[[round]]\npuzzles = ["a.pz", "full"]', "no round lists `more/b.pz#2`", "1:3"),
        ('[[round]]\npuzzles = ["more", "aa.pz"]', "did you mean `a.pz`?", "2:21"),
        ('[[round]]\npuzzles = ["x.pz"]', "is marked `example`", "2:13"),
        ('omit = ["gone.pz"]', "has no puzzle `gone.pz`", "1:10"),
        ('[wording]\npoints = "{n} P"', "has no blank `{n}`", "2:1"),
        ('[genre.taly]\nname = "T"', "did you mean `tally`?", "1:8"),
        ('[puzzle."c.pz"]\nname = "T"', "has no puzzle `c.pz`", "1:10"),
        ('fonts = ["No Such Face"]', "there is no font", "1:11"),
        ('font_folder = "type"', "there is no folder", "1:16"),
    ],
)
def test_a_mistake_is_told_with_its_place(book, toml, message, place):
    errors = book(FILES | {"book.toml": toml}, status=2).errors
    assert message in errors and f"book.toml:{place}\n" in errors, errors


def test_it_chooses_the_rounds_their_order_and_the_paper(book):
    toml = """paper = "Letter"
omit = ["drafts", "full"]
[[round]]
title = "First"
puzzles = ['more\\b.pz#2', "a"]
[puzzle."a.pz"]
rules = "Only here."
"""
    printed = book(FILES | {"drafts/c.pz": document(MALFORMED), "Book.toml": toml})
    cover, page = printed.pages("puzzles")
    assert "First" in cover and cover.index("half") < cover.index("one") and "full" not in cover
    assert page.count("Only here.") == page.count("Shade cells") == 1
    assert b"[0 0 612 792]" in printed.bytes("puzzles")


@pytest.mark.parametrize(
    "saved",
    [
        'title = "Café"\r\n'.encode("utf-8-sig"),
        'Title = "Café"\r'.encode("utf-16"),
        "title\u00a0= “Café”".encode(),
    ],
)
def test_it_is_read_as_people_save_it(tmp_path, saved):
    path = write(tmp_path / "book.toml", "")
    path.write_bytes(saved)
    assert load_settings(str(path)).title == "Café"


def test_its_text_keeps_its_quotes_and_hard_spaces(tmp_path):
    path = write(Path(tmp_path, "book.toml"), 'introduction = """\n„A“\u00a0!\nB\n\nC"""')
    assert load_settings(str(path)).introduction == ("„A“\u00a0! B", "C")
