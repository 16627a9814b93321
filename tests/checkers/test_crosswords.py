from checkers.comparison import Case, Genre, assert_same_solutions, by_cell, listed, some, values_of
from checkers.crosswords import BLACK, letter_fragment_crossword, read_words
from checkers.plain import one_group, rectangle


def fragments(random):
    board = rectangle(4, 4)
    letters = {cell: random.choice("AAABC") for cell in sorted(some(random, board, 0.5))}
    words = [word for word, _ in read_words(letters)]
    completions = random.choice([["B"], ["C"], ["B", "C"], ["A", BLACK], ["A", "B", BLACK]])
    shown = {cell for cell in board if letters.get(cell, BLACK) in completions}
    if not one_group(set(letters)) or not 3 <= len(words) <= 5:
        return None
    entries = {
        "words": listed(words),
        "completions": f"(P,[{','.join(completions).replace(BLACK, 'black')}])",
        "fragment": by_cell(dict.fromkeys(shown, "P")),
    }
    return Case(board, entries, letter_fragment_crossword(board, words, shown, completions))


def test_letter_fragment_crossword():
    genre = Genre("letter-fragment-crossword", fragments, lambda x: values_of(x["letter"]))
    assert_same_solutions(genre, "replace blank fragment: true", "drop joined")
