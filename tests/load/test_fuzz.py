"""Any text gives a result or a diagnostic, and never another exception."""

import json
import re

from front_end import assert_authors_mistake
from hypothesis import given, settings
from hypothesis import strategies as st

from pzc.compiler.load import open_text
from pzc.grammar.diagnostics import PzError
from pzc.grammar.tables import tables
from pzc.grammar.text import decode

SAMPLE = """pz 1
def twice(x, by = 2) = x * by
genre a "A":
    given rooms: partition
    answer shaded: cell -> bool
    hidden tint: c in not shaded -> ["x", "y"] or none
    def tall = scan(rows, 0, (n, r) => max([n, size(r)]))
    rule r "R":
        for p, q in adjacent if shaded[p]:
            let k = [1, 2 if p < q]
            if k[1] == 1: tint[q] != "x"
            else: 0 < twice(1, by: 3) <= tall.first
    clue n: bag(int) at cell, dir when true = bag(runs(shaded[ray(cell, dir)]))
    clue m at room among [room.size]
    show s at cell = written(m)[rooms[cell]]
    look n, m: text(size: 1)
    generate:
        rule some: size(placed(n)) > 0
        hint n: few
genre b extends a, cell-loop:
    uses masyu
    drop s
    replace rule r: obeys a without n on not shaded
    decode m from symbol: size(letters(written))
    blank m: actual != [1]
    move point to point
puzzle "P" is b:
    m: r1c1 A
    grid g is a:
        rule same: shaded == g.shaded
    solution:
        shaded:
            | # .
"""
TOKENS = re.findall(r'\w+|"[^"]*"|\s+|[=<>!-][=>]|.', SAMPLE)
LINES = SAMPLE.splitlines(keepends=True)
NAMES = sorted({token for token in TOKENS if token.isidentifier()})
PIECES = sorted({*TOKENS, *tables().terminals, "\t", "“", "\0", "\ud800", "9" * 40, "٣"})
quick = settings(max_examples=200, derandomize=True, deadline=None, database=None)


def outcome(load):
    try:
        loaded = load()
        return [loaded.draft(number).title for number in range(len(loaded.titles))]
    except PzError as refusal:
        assert_authors_mistake(refusal)
        assert json.dumps([found.to_json() for found in refusal.diagnostics]) != "[]"
        return None


def edited(parts, pieces):
    def apply(edits):
        result = list(parts)
        for position, piece, inserting in edits:
            result[position] = piece + result[position] * inserting
        return "".join(result)

    edit = st.tuples(st.integers(0, len(parts) - 1), st.sampled_from(["", *pieces]), st.booleans())
    return st.lists(edit, min_size=1, max_size=3).map(apply)


@st.composite
def renamed(draw):
    """Keeps the syntax, so that the later stages get their share."""
    old, new = draw(st.sampled_from(NAMES)), draw(st.sampled_from(NAMES))
    chosen = draw(st.sampled_from([at for at, token in enumerate(TOKENS) if token == old]))
    return "".join([*TOKENS[:chosen], new, *TOKENS[chosen + 1 :]])


def test_the_sample_is_valid():
    assert outcome(lambda: open_text(SAMPLE)) == ["P"]


@quick
@given(edited(TOKENS, PIECES) | edited(LINES, LINES) | renamed())
def test_edited_files(text):
    outcome(lambda: open_text(text))


@quick
@given(st.lists(st.sampled_from(PIECES), max_size=20).map(" ".join) | st.text(max_size=40))
def test_token_soup(text):
    outcome(lambda: open_text("pz 1\ngenre g:\n    " + text))


@quick
@given(st.sampled_from([b"", b"pz 1\n", b"\xff\xfe", b"p\0"]), st.binary(max_size=30))
def test_bytes(opening, content):
    outcome(lambda: open_text(decode(opening + content)))


def test_nesting_up_to_the_limit_loads():
    for body in ("1" + " + 1" * 199, "abs(" * 199 + "1" + ")" * 199, "[" * 199 + "]" * 199):
        assert outcome(lambda body=body: open_text(f"pz 1\ndef x = {body}")) == []
