"""Rules as a booklet prints them."""

import textwrap

import pytest

from pzc.compiler.data import read_puzzle
from pzc.compiler.load import open_text
from pzc.formats.prose import puzzle_rules
from pzc.grammar.diagnostics import PzError
from pzc.publish.rules import genre_title, rule_paragraphs

HOUSE = """
genre house-rule "Fill the grid.":
    given most "The largest number": int = 3
    given strict: bool = false
    answer digit: cell -> 1..most
    rule latin "no number repeats in a row": for line in rows: distinct(digit[line])
    rule rising "Numbers rise to the right": if strict: for line in rows: increasing(digit[line])
    clue total "A number outside is the sum of its line" at side = sum(digit[ray(side)])
    clue odd "A circle is odd": bool at cell = digit[cell] % 2 == 1
"""
PLAIN = "Fill the grid. Use the numbers from 1 to 3. No number repeats in a row."


def puzzle_of(text, genres=HOUSE):
    return read_puzzle(open_text(f"pz 1\n{genres}\n{textwrap.dedent(text)}", "a.pz").draft(0))


def house(*lines, genre="house-rule", genres=HOUSE):
    body = "".join(f"    {line}\n" for line in ("board: 3x3", *lines))
    return puzzle_of(f"puzzle is {genre}:\n{body}", genres)


def paragraph(*lines, **how):
    [text] = rule_paragraphs(house(*lines, **how))
    return text


def refusal(*lines):
    with pytest.raises(PzError) as caught:
        paragraph(*lines)
    [found] = caught.value.diagnostics
    return found


def test_an_authors_genre_needs_only_its_sentences():
    assert paragraph() == f"{PLAIN} The largest number: 3."


def test_options_and_clues_are_told_when_they_are_used():
    assert paragraph("strict: true", "most: 4", "odd: r1c1") == (
        "Fill the grid. Use the numbers from 1 to 4. No number repeats in a row. "
        "Numbers rise to the right. A circle is odd. The largest number: 4."
    )


def test_a_clue_that_is_all_given_is_told_though_none_is_printed():
    said = paragraph('blank odd "All circles are given": not actual')
    assert "A circle is odd. All circles are given." in said


def test_a_clue_that_a_rule_measures_is_told():
    rule = 'rule level "All sums are equal": same(total[s] for s in outside)'
    assert "the sum of its line" in paragraph(rule)
    assert "the sum of its line" not in paragraph('rule few "Few": size(placed(total)) < 2')


def test_liars_and_codes_are_told():
    said = paragraph('read odd "Every circle lies": written != actual', "odd: r1c1")
    assert "A circle is odd. Every circle lies." in said
    said = paragraph('decode total "Sums are halved": 2 * written', "total.top: 3 . .")
    assert "the sum of its line. Sums are halved." in said


@pytest.mark.parametrize(
    ("line", "what"),
    [
        ("rule corner: digit[cell_at(1, 1)] == 1", "the rule `corner`"),
        ("read odd: written != actual", "`read odd`"),
        ("blank total: actual != 5", "`blank total`"),
    ],
)
def test_what_has_no_sentence_is_refused_with_its_place(line, what):
    found = refusal(line, "odd: r1c1")
    assert (found.code, found.message) == (
        "E0770",
        f"{what} has no sentence, so the rules cannot be printed",
    )
    assert found.span.source.text.splitlines()[found.span.line - 1].strip() == line


def test_an_empty_say_leaves_a_rule_out():
    assert paragraph("rule helper: true", 'say helper ""', 'say most ""') == PLAIN


def test_say_puts_values_into_words():
    said = paragraph(
        "def values = 1..most",
        "given banned: set(int)",
        "given one: int = 1",
        "banned: 4 5 9",
        'say digit "Write {values}, never {banned:or}, with {most:star} and {one:moon} {1, 2}"',
    )
    assert said.startswith("Write 1 to 3, never 4, 5 or 9, with 3 stars and 1 moon {1, 2}. No")
    assert said.endswith("in a row.")


@pytest.mark.parametrize("blank", ["{mots}", "{digit}", "{strict}", "{most:a|b}"])
def test_a_blank_that_cannot_be_filled_is_refused(blank):
    found = refusal(f'say latin "Up to {blank}"')
    assert found.code == "E0771" and blank in found.message and "say latin" in found.span.text


def test_say_chooses_words_by_an_option():
    line = 'say latin "Rows {strict:must|may} vary"'
    assert "Rows may vary." in paragraph(line)
    assert "Rows must vary." in paragraph(line, "strict: true")


def test_say_may_speak_of_how_a_clue_is_read():
    lines = ["odd: r1c1", "read odd: written != actual", 'say read odd "All lie"']
    assert "A circle is odd. All lie." in paragraph(*lines)
    assert refusal('say blank odd "All given"').message == "there is no `blank` for `odd`"


def test_a_question_mark_is_explained():
    assert paragraph("total.top: ? . .").endswith("stands for a value that is not given.")


def test_a_board_that_wraps_is_explained():
    [said] = rule_paragraphs(puzzle_of("puzzle is house-rule:\n    board: torus 3x3\n"))
    assert "left and right edges are joined, as are its top and bottom." in said


@pytest.mark.parametrize(
    ("genre", "board", "gloss"),
    [
        ("nurikabe", "hex 3x3", "all the cells that meet at a point"),
        ("nurikabe", "triangle 3x5", "all the cells that meet at a point"),
        ("nurikabe", "cube 2", "all the cells that meet at a point"),
        ("skyscrapers", "hex 3x3", "in all three directions"),
        ("hitori", "cube 2", "straight on over the folds"),
    ],
)
def test_words_for_a_square_grid_are_explained_on_another_board(genre, board, gloss):
    odd = puzzle_of(f"puzzle is {genre}:\n    board: {board}\n")
    assert gloss in rule_paragraphs(odd)[0]
    assert any(gloss in rule for _, rules in puzzle_rules(odd) for rule in rules)
    [square] = rule_paragraphs(puzzle_of(f"puzzle is {genre}:\n    board: 3x3\n"))
    assert "On this grid" not in square


def test_a_hexagon_has_no_eight_cells_round_it():
    puzzle = puzzle_of("puzzle is smullyanic-dynasty:\n    board: hex 3x3\n    number: r1c1 1\n")
    assert rule_paragraphs(puzzle)[0].endswith("means all the cells that touch it.")


@pytest.mark.parametrize("board", ["hex 3x3", "triangle 3x3", "cube 2"])
def test_a_rule_about_numbered_columns_is_left_alone(board):
    rule = 'rule first "Column 1 is shaded": for c in cells if column(c) == 1: shaded[c]'
    text = f"puzzle:\n    board: {board}\n    answer shaded: cell -> bool\n    {rule}\n"
    assert rule_paragraphs(puzzle_of(text)) == ["Column 1 is shaded."]


def test_a_rule_about_true_2x2_blocks_is_left_alone():
    rule = 'rule flat "No 2x2 block is all shaded": for b in blocks(2, 2): not all(shaded[b])'
    text = f"puzzle:\n    board: cube 2\n    answer shaded: cell -> bool\n    {rule}\n"
    assert rule_paragraphs(puzzle_of(text)) == ["No 2x2 block is all shaded."]


def test_say_needs_something_to_speak_of():
    found = refusal('say latni "Differ"')
    assert (found.code, found.help) == ("E0305", ("did you mean `latin`?",))


def test_a_say_is_inherited_until_its_item_is_replaced_or_dropped():
    genres = f'{HOUSE}genre kid extends house-rule "For authors.":\n    say latin "Rows vary"\n'
    how = {"genre": "kid", "genres": genres}
    assert paragraph(**how).startswith("Fill the grid. Use the numbers from 1 to 3. Rows vary.")
    assert "Rows" not in paragraph("drop latin", **how)
    said = paragraph('replace rule latin "Anything goes": true', **how)
    assert "Anything goes." in said and "Rows" not in said


def test_the_new_keywords_are_still_free_as_names():
    lines = ["given say: int", "given title: int", "say: 1", "title: 2"]
    assert paragraph(*lines).endswith("Say: 1. Title: 2.")


def test_a_sentence_keeps_its_own_ending():
    assert paragraph('say digit "数字を入れます。"').startswith("数字を入れます。 No number")


def test_a_linked_puzzle_tells_each_kind_of_grid_once():
    puzzle = puzzle_of("""
        puzzle:
            grid Left is house-rule:
                board: 3x3
            grid Right is house-rule:
                board: 2x3
            grid Far is house-rule:
                board: 3x3
                most: 4
            rule tied "The corners agree": same(g.digit[first(g.cells)] for g in grids)
    """)
    link, near, far = rule_paragraphs(puzzle)
    assert link == "The corners agree."
    assert near == f"House Rule (Left, Right): {PLAIN} The largest number: 3."
    assert far.startswith("House Rule (Far): Fill the grid. Use the numbers from 1 to 4.")


def test_a_genre_that_a_part_obeys_is_told_without_what_is_left_out():
    puzzle = puzzle_of("""
        puzzle:
            uses house-rule
            board: 3x3
            odd: r1c1
            rule top "The top row is a House Rule": obeys house-rule without latin on set(rows[1])
    """)
    [said] = rule_paragraphs(puzzle)
    assert "The top row is a House Rule." in said and "House Rule: " in said
    assert "A circle is odd." in said and "repeats" not in said


def test_titles():
    assert genre_title(house().genre) == "House Rule"
    assert genre_title(house('say latin "Rows vary"').genre) == "House Rule"
    assert genre_title(house("drop latin").genre) == "House Rule Variant"
    titled = f'{HOUSE}    title "HOUSE!"\ngenre king-of-hill extends house-rule\n'
    assert genre_title(house(genres=titled).genre) == "HOUSE!"
    assert genre_title(house("drop latin", genres=titled).genre) == "HOUSE! Variant"
    assert genre_title(house(genre="king-of-hill", genres=titled).genre) == "King of Hill"
    inline = puzzle_of("puzzle:\n    board: 1x1\n    answer shaded: cell -> bool\n")
    assert genre_title(inline.genre) == "Puzzle"
