"""Pills, and sums that point in from a corner."""

import re

import pytest

import pzc


def picture(*entries):
    lines = "".join(f" {entry}\n" for entry in entries)
    return pzc.render(pzc.loads(f"pz 1\npuzzle is variant-sudoku:\n board: 4x4\n{lines}"))


def spot(svg, text):
    tag = re.search(rf"<text[^>]*>{text}</text>", svg)[0]
    return [float(re.search(rf' {axis}="([-\d.]+)"', tag)[1]) for axis in "xy"]


def widest_line(svg):
    return max(map(float, re.findall(r'stroke-width="([\d.]+)"', svg)))


def test_a_corner_sum_lines_up_with_the_sums_at_the_sides():
    svg = picture("corner_killer: r1c1.nw 10:se", "little_killer: top 1 11:se; left 1 12:se")
    assert spot(svg, 10) == pytest.approx([spot(svg, 12)[0], spot(svg, 11)[1]], abs=0.2)


def test_a_pill_does_not_hide_a_fill():
    pill = ["pill: [r1c1 r1c2]", "pill_arrow: [r1c2 r2c2 r3c2 r4c2]"]
    assert widest_line(picture(*pill)) > 20
    assert widest_line(picture(*pill, "row_indexer: r1c1")) < 10


def test_a_pill_cannot_jump():
    with pytest.raises(pzc.PzError, match="E0216"):
        picture("pill: [r1c1 r1c3]")
