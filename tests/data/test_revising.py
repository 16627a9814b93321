"""A change in place keeps every byte that it need not touch."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from pzc.analysis.editing import Site, edited, printed
from pzc.analysis.verdict import decide
from pzc.compiler.data import read_puzzle, write_puzzle, writer
from pzc.compiler.data.revising import revised
from pzc.compiler.data.splicing import Edit, edited_bytes
from pzc.compiler.load import open_text
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import PzError
from pzc.grammar.source import Source
from pzc.grammar.text import decode
from pzc.outputs.saving import with_pin

CORPUS = sorted(Path(__file__).parents[2].glob("corpus/*/*.pz"))
BEFORE = """\
# Round 1 – “tested”
pz 1

# The opening.
puzzle "A" is slitherlink:   # easy
    number:   # a pair
        | 3 3
    # closing words

# About B.
puzzle “B” is nurikabe:
    number: not even read
"""
PIN = "    solution:\n        loop:\n            | ┌ ─ ┐\n            | └ ─ ┘\n"
AFTER = BEFORE.replace("words\n", "words\n" + PIN)
SPELLINGS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "two spaces": lambda text: text.replace("    ", "  ").encode(),
    "invisible signs": lambda text: text.replace("3 3", "3\u200b\xa03\u2060").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


def changed(content, change, tidy=False):
    document = open_text(decode(content))
    old = read_puzzle(document.draft(0))
    return revised(content, document.source, [(old, change(old))], "", tidy)


def pinned(puzzle):
    return with_pin(puzzle, decide(puzzle).solutions[0])


def without(name, *cells):
    sites = [Site(name, Place(row - 1, column - 1)) for row, column in cells]
    return lambda puzzle: edited(puzzle, {}, sites)


def block(body, change, head="puzzle is nurikabe:\n", tidy=False):
    return changed(f"pz 1\n{head}{body}".encode(), change, tidy).decode().split(head)[1]


@pytest.mark.parametrize("form", SPELLINGS)
def test_a_pin_is_added_in_the_file_s_own_spelling(form):
    before, after = map(SPELLINGS[form], (BEFORE, AFTER))
    assert changed(before, pinned) == after
    assert changed(after, pinned) == after


def test_edits_find_their_bytes_past_signs_that_are_not_read():
    content = "\ufeffa\u200bb “c”\r\nd\n".encode()
    source = Source("", decode(content))
    edits = [Edit(7, 8, "x\ny"), Edit(0, 0, "!"), Edit(4, 5, "1\n2")]
    assert edited_bytes(content, source, edits).decode() == "\ufeff!a\u200bb “1\r\n2”\r\nx\ny\n"


def test_a_file_that_was_saved_meanwhile_is_left_alone():
    with pytest.raises(PzError, match="E0704"):
        edited_bytes(b"new", Source("a.pz", "old"), [])


def test_only_the_entry_that_changes_is_rewritten_and_its_comments_stay():
    body = (
        "    board: 2x3\n    number:  R1C1   2   # stays\n"
        "    number:  # top\n        # why\n        r1c3 1  # gone\n        r2c2 3\n"
    )
    assert block(body, without("number", (1, 3))) == (
        "    board: 2x3\n    number:  R1C1   2   # stays\n"
        "    # why\n    # gone\n    number: r2c2 3  # top\n"
    )


def test_the_size_is_stated_when_the_picture_that_told_it_goes():
    body = "    # clue\n    number:\n        | 1 .\n"
    assert block(body, without("number", (1, 1))) == (
        "    board: square 1x2\n    # clue\n    number: .\n"
    )


def test_a_clue_that_the_genre_supplies_is_overridden():
    head = "genre g extends nurikabe:\n    board: 1x3\n    number: r1c1 1; r1c3 1\npuzzle is g"
    assert block("\n", without("number", (1, 1)), head) == (":\n    number:\n        | . . 1\n")


def test_grids_are_pinned_with_or_without_a_block_and_right_pins_stay():
    head = (
        "genre one:\n    board: 1x1\n    answer s: cell -> bool\n    rule r: s == cells\n"
        "genre three:\n    grid a is one\n    grid b is one\n    grid c is one\npuzzle is three:\n"
    )
    pin = "        solution:\n            s:\n                | #\n"
    assert block("    grid a  # bare\n    solution:\n        c.s: R1C1\n", pinned, head) == (
        f"    grid a:  # bare\n{pin}    solution:\n        c.s: R1C1\n    grid b:\n{pin}"
    )


def test_a_pin_goes_below_pasted_rows_that_are_empty():
    body = "    number:\n        1\t\n        \t\n"
    assert block("    board: 2x2\n" + body, pinned).startswith(
        f"    board: 2x2\n{body}    solution:"
    )


def test_tidying_keeps_comments():
    body = "    board: 1x2\n    number: r1c1 1  # theme\n"
    assert block(body, lambda puzzle: puzzle, tidy=True) == (
        "    board: 1x2\n    number:  # theme\n        | 1 .\n"
    )


@pytest.mark.parametrize("path", Random(1).sample(CORPUS, 40), ids=lambda path: path.stem)
def test_puzzles_of_the_corpus_can_be_changed_in_place(path):
    def thinner(puzzle):
        return replace(edited(puzzle, {}, list(printed(puzzle))[::2]), solution=None)

    content = path.read_bytes()
    assert changed(content, lambda puzzle: puzzle) == content
    whole, thin = (
        read_puzzle(open_text(decode(each)).draft(0))
        for each in (content, changed(content, thinner))
    )
    assert printed(thin) == printed(thinner(whole)) and not thin.solution


LINKED = """pz 1
def few = 2
genre g extends nurikabe:
    rule short "Short": size(shaded) < few
puzzle "T":
    grid a is g:
        number:
            | 1 .
        solution:
            shaded:
                | . #
"""


@pytest.mark.parametrize(
    ("right", "wrong", "part"),
    [
        ("few = 2", "few = 3", "rules"),
        ("< few", "> few", "rules"),
        ('"Short"', '"Long"', "rules"),
        ('"T"', '"U"', "title"),
        ("square 1x2", "hex 1x2", "board in the grid `a`"),
        ("| 1 .", "| 2 .", "`number` in the grid `a`"),
        ("| . #", "| # .", "`solution:`"),
        ("| 1 .", "| 1 . .", "would not open"),
    ],
)
def test_a_slip_of_the_writer_is_refused(monkeypatch, right, wrong, part):
    puzzle = read_puzzle(open_text(LINKED).draft(0))
    read_back = writer.read_back
    monkeypatch.setattr(
        writer, "read_back", lambda text, *rest: read_back(text.replace(right, wrong), *rest)
    )
    with pytest.raises(PzError, match=f"E0714.*{part}"):
        write_puzzle(puzzle)
