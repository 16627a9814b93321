"""An example has its puzzle's rules, and gives no puzzle away."""

from pathlib import Path

import pytest
from commands import document, tally

import pzc
from pzc.api.book_examples import Secrets, find_example, from_corpus, generated
from pzc.api.book_likeness import rules_identity
from pzc.api.book_proofs import Manner, prove
from pzc.publish.book.settings import OwnWords

CORPUS = Path(__file__).parents[2] / "corpus"
MANNER = Manner("marked", {})
EXAMPLE = "    example\n"
STAIRS = tally("stairs", "3 2 0", "2 2 1")
CAPPED = """pz 1
genre capped "Shade cells.":
    given most: int = 9
    answer shaded: cell -> bool
    rule cap "No more cells are shaded than the cap": count(shaded[cells]) <= most
    clue across "A number counts its row" at row = count(shaded[row])
"""


def capped(title, rows, extra=""):
    return f'puzzle "{title}" is capped:\n    board: 2x2\n    across.left: {rows}\n{extra}'


def example_for(puzzle, supply):
    secrets = Secrets([puzzle._model], prove(puzzle._model, OwnWords(), MANNER).copies)
    return find_example(supply, MANNER, secrets, puzzle._model, OwnWords())


@pytest.mark.parametrize(
    "copy",
    [("3 2 0", "2 2 1"), ("0 2 3", "1 2 2"), ("2 2 1", "3 2 0"), ("3 2 .", "2 2 1")],
    ids=["retitled", "turned", "mirrored", "with a clue less"],
)
def test_a_copy_of_a_contest_puzzle_is_refused(book, copy):
    files = {"a.pz": document(STAIRS), "b.pz": document(tally("other", *copy, EXAMPLE))}
    assert 'has the solution of cup/a.pz "stairs"' in book(files, status=2).errors


def test_the_corpus_gives_an_example_unless_the_contest_has_that_puzzle():
    stock = pzc.load(CORPUS / "shading/nurikabe.pz")
    own = pzc.load("https://puzz.link/p?nurikabe/5/5/j2g2o6h3k")
    assert example_for(own, from_corpus).solved.question.figure.whole[0].width > 10
    for copy in (stock, stock.turned(1, mirrored=True).with_title("New")):
        assert example_for(copy, from_corpus) is None
    assert example_for(stock, generated).solved.question.figure.whole[0].width < 8


def test_a_puzzle_that_the_author_began_from_is_no_example():
    changed = pzc.load(CORPUS / "shading/nurikabe.pz").with_entry("number", "r1c4", 5)._model
    assert find_example(from_corpus, MANNER, Secrets([], set()), changed, OwnWords())
    assert not find_example(from_corpus, MANNER, Secrets([changed], set()), changed, OwnWords())


def test_a_generated_example_has_the_options_and_is_new():
    puzzle = pzc.generate("easy-as-abc", "4x4", data=["kinds: 2"])
    assert example_for(puzzle, from_corpus) is None
    example = example_for(puzzle, generated)
    assert example.rules.identity == rules_identity(puzzle._model)
    assert example.copies.isdisjoint(prove(puzzle._model, OwnWords(), MANNER).copies)


def test_an_option_counts_only_if_it_changes_something():
    plain, usual, other = (
        rules_identity(pzc.loads(CAPPED + capped("t", "2 0", line))._model)
        for line in ("", "    most: 9\n", "    most: 2\n")
    )
    assert plain == usual != other


def test_an_example_with_other_options_illustrates_nothing(book):
    text = CAPPED + capped("real", "2 0") + capped("shown", "0 0", f"    most: 2\n{EXAMPLE}")
    printed = book({"a.pz": text, "book.toml": "example_seconds = 0"})
    assert 'there is no example for `cup/a.pz #1 "real"`' in printed.errors
    assert '"shown" has the rules of no puzzle' in printed.errors
    _, first, second = printed.text("instructions").split("Shade cells.")
    assert "Example" not in first and "Example" in second
    assert "shown" not in printed.text("puzzles") + printed.text("solutions")


def test_one_text_cannot_stand_for_different_options(book):
    text = CAPPED + capped("a", "2 0") + capped("b", "0 0", "    most: 2\n")
    files = {"a.pz": text, "book.toml": '[genre.capped]\nrules = "Male."'}
    assert "has other options" in book(files, status=2).errors
