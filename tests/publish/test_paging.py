"""Whatever the sizes, every picture gets a place on a page, with cells that are large enough."""

from random import Random

import pytest

from pzc.publish.book.figures import Figure, Picture
from pzc.publish.book.paging import Card, Cells, Heights, paginate

A4 = (210, 297)
CELLS = Cells(least=6.5, usual=7.5, abreast=9.5, most=13, columns=2)


def card(number, *sizes, head=25, whole=None):
    pictures = tuple(Picture(f"{number}.{i}", *size) for i, size in enumerate(sizes))
    figure = Figure((Picture("whole", *whole),), pictures) if whole else Figure(pictures)
    return Card(number, figure, [Heights(head, 10, 9), Heights(2 * head, 20, 9)])


def random_card(number, rng):
    def size():
        return rng.choice([4, 7, 11, 19, 40]), rng.choice([4, 7, 11, 19, 40])

    head = rng.choice([10, 25, 60, 300])
    if rng.random() < 0.7:
        return card(number, size(), head=head)
    return card(number, *(size() for _ in range(rng.randint(2, 9))), head=head, whole=(90, 90))


@pytest.mark.parametrize("seed", range(20))
def test_every_picture_is_placed_once_and_fits(seed):
    rng = Random(seed)
    cards = [random_card(number, rng) for number in range(12)]
    shown, scales = {}, {}
    for page in paginate(cards, A4, CELLS):
        if any(part.lines for row in page.rows for part in row.parts):
            assert page.holds(page.rows)
        for row in page.rows:
            assert row.is_within(page.sheet)
            assert 6.49 < row.cell < 13.01
            for part in row.parts:
                shown.setdefault(part.card.number, []).extend(
                    x for line in part.lines for x in line
                )
                scales.setdefault(part.card.number, set()).add(row.cell)
                is_whole = part.is_first and part.is_last
                assert is_whole or part.card.figure.pieces or part.card.heights[0].head == 300
    assert list(shown) == list(range(12))
    assert all(tuple(shown[each.number]) in each.figure for each in cards)
    assert all(len(cells) == 1 for cells in scales.values())


def test_small_puzzles_share_a_page():
    (page,) = paginate([card(n, (5, 5), head=15) for n in range(4)], A4, CELLS)
    assert [len(row.parts) for row in page.rows] == [2, 2]


@pytest.mark.parametrize(
    ("size", "sheet"),
    [((26, 33), A4), ((38, 18), (297, 210)), ((38, 50), (297, 420)), ((256, 256), (2376, 3360))],
)
def test_a_giant_gets_the_smallest_sheet_that_will_do(size, sheet):
    (page,) = paginate([card(0, size)], A4, CELLS)
    assert page.sheet == sheet
