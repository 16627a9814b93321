import pytest

from pzc.compiler.data import load_puzzles
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import PzError
from pzc.grammar.parser import parse
from pzc.grammar.source import Source


def items(text):
    return parse(Source("t.pz", "pz 1\n" + text))


def pattern(p):
    return p.name or f"({' '.join(map(pattern, p.parts))})"


def shown(e):
    """The tree with every bracket written out."""
    match e:
        case ex.Const():
            return repr(e.value)
        case ex.Name():
            return e.name
        case ex.Not():
            parts = ["not", e.operand]
        case ex.And() | ex.Or():
            parts = [type(e).__name__.lower(), *e.operands]
        case ex.Binary():
            parts = [e.operator, e.left, e.right]
        case ex.If():
            parts = ["if", e.condition, e.then, e.otherwise]
        case ex.Let():
            parts = ["let", pattern(e.pattern), e.value, e.body]
        case ex.Index():
            parts = ["at", e.base, e.key]
        case ex.ListOf():
            parts = ["list", *(shown(x) + (f"?{shown(c)}" if c else "") for x, c in e.items)]
        case ex.Comprehension():
            parts = ["each", e.item]
            for g in e.generators:
                parts += [pattern(g.pattern), g.source, *([g.condition] if g.condition else [])]
        case ex.Lambda():
            parts = ["=>", *map(pattern, e.parameters), e.body]
        case ex.Call():
            parts = ["." * e.dotted + e.function.name, *e.arguments]
            parts += [f"{key}:{shown(value)}" for key, value in e.keywords.items()]
        case ex.Obeys():
            parts = ["obeys", e.genre_name, *e.without, e.cells]
    return f"({' '.join(part if isinstance(part, str) else shown(part) for part in parts)})"


@pytest.mark.parametrize(
    ("text", "tree"),
    [
        ("a or b and not c == d", "(or a (and b (not (== c d))))"),
        ("x in 1..n-1", "(in x (.. 1 (- n 1)))"),
        ("a - b - c * -d // 2", "(- (- a b) (// (* c (- 0 d)) 2))"),
        ("1 <= x < y", "(and (<= 1 x) (< x y))"),
        ("a not in not b", "(not (in a (not b)))"),
        ("f(a).g.h(1, k: 2)[3]", "(at (.h (.g (f a)) 1 k:2) 3)"),
        ("if a then b else if c then d else e or f", "(if a b (if c d (or e f)))"),
        ("[a, b if c,]", "(list a b?c)"),
        ("((a), (b,), [])", "(list a (list b) (list))"),
        ("f(x for x, (y, _) in s if y for z in x, k: 1)", "(f (each x (x (y _)) s y z x) k:1)"),
        ("scan(s, 0, ((a, b), x) => a + x)", "(scan s 0 (=> (a b) x (+ a x)))"),
        ("obeys 4-in-a-row without A-b.r, s on x or y", "(obeys 4-in-a-row a-b.r s (or x y))"),
        ("at + show[grid] - look(row).on", "(- (+ at (at show grid)) (.on (look row)))"),
        ("leta + orb", "(+ leta orb)"),
        ('"a # \\"b\\""  # c', "'a # \"b\"'"),
        ("2 × größe − 1", "(- (* 2 größe) 1)"),
        ("f(a,\nb)\n  + c", "(+ (f a b) c)"),
    ],
)
def test_expressions(text, tree):
    assert shown(items(f"def x = {text}")[0].body) == tree


@pytest.mark.parametrize(
    ("lines", "tree"),
    [
        (["a", "let b, c = d", "e", "f"], "(and a (let (b c) d (and e f)))"),
        (["for a in b if c for d in a: e"], "(all (each e a b c d a))"),
        (["if a: b"], "(if a b True)"),
        (["if a: b else: c"], "(if a b c)"),
        (["if a: if b: c", "else: d"], "(if a (if b c True) d)"),
        (["if a:", "  b", "else if c: d", "else:", "  e", "f"], "(and (if a b (if c d e)) f)"),
        (["if a then b else c", "show[grid]", "rule"], "(and (if a b c) (at show grid) rule)"),
        (["a", "  # note", "", "   and b"], "(and a b)"),
    ],
)
def test_statements(lines, tree):
    assert shown(items("def x:\n    " + "\n    ".join(lines))[0].body) == tree


def test_keywords_may_be_names():
    (genre,) = items(
        "genre genre extends extends:\n"
        "    given at: at in grid or look -> from = to\n"
        "    clue when: among at cell, dir when when among among\n"
        "    show show at row = at\n"
    )
    given, clue, show = genre.items
    assert (genre.name.text, genre.parents[0].text) == ("genre", "extends")
    assert [shown(e) for e in (given.domain.source, given.type, given.default)] == [
        "(or grid look)",
        "from",
        "to",
    ]
    assert (shown(clue.when), clue.among, shown(clue.measure)) == ("when", True, "among")
    assert (show.domain.pattern.name, shown(show.body)) == ("row", "at")


def test_data_is_kept_whole():
    rows = '\n        | # "\t\t(\n\n# aside\n          | . 3\n        #\t.'
    (puzzle,) = items(
        f"puzzle is x:\n    rule:{rows}\n\n    seen.top: 1 2\n    dot fine: .\n"
        "    solution:\n        grid: 3\n"
    )
    *entries, solution = puzzle.items
    assert [(e.name.text, e.modifier, e.body.text) for e in (*entries, *solution.items)] == [
        ("rule", "", rows),
        ("seen", "top", " 1 2"),
        ("dot", "fine", " ."),
        ("grid", "", " 3"),
    ]


def test_notes():
    (genre,) = items(
        "genre g:\n    look a, b: x, y(z: 1)\n"
        '    puzzlink "id", flag("f"):\n        p, q,\n        r\n'
    )
    assert [([*map(shown, n.heads)], [*map(shown, n.body)]) for n in genre.items] == [
        (["a", "b"], ["x", "(y z:1)"]),
        (["'id'", "(flag 'f')"], ["p", "q", "r"]),
    ]


def test_spans_cover_their_text():
    body = items("def x:\n    (a + b) * c  # note\n    f(d)\n\n")[0].body
    assert [line.span.text for line in body.operands] == ["(a + b) * c", "f(d)"]


@pytest.mark.parametrize(
    "body",
    [
        "= " + "1 + " * 201 + "1",
        "= " + "(" * 20000 + "1" + ")" * 20000,
        "= " + "[" * 202 + "]" * 202,
        "= " + "1+" * 1_000_000,
        "= " + "not " * 5000 + "a",
        "= a" + ".f" * 5000,
        "= " + "0 < (" * 40 + "1" + ") < 2" * 40,
        "= f(1 " + "for a in b " * 300 + ")",
        "= f(" + "[" * 1400 + "a" + "]" * 1400 + " => 1)",
        ":\n" + "    let a = 1\n" * 300 + "    a",
    ],
    ids=range(10),
)
def test_deep_nesting_is_refused(body):
    with pytest.raises(PzError, match="E0109"):
        items(f"def x {body}")


def test_long_flat_text_is_not_nesting():
    (item,) = items("def x = [" + "1, " * 2000 + "] " + "or a " * 500)
    assert len(item.body.operands) == 501


def test_a_sentence_may_run_over_several_lines():
    (puzzle,) = load_puzzles(
        'pz 1\ngenre g "One"\n    "two.":\n    rule r "Three"\n        "four": true\n'
        "puzzle is g:\n    board: 1x1\n"
    )
    assert (puzzle.genre.description, puzzle.genre.rules["r"].sentence) == (
        "One two.",
        "Three four",
    )


def test_implies_and_elif_are_still_names():
    text = "pz 1\npuzzle:\n    board: 1x1\n    answer implies: bool\n    answer elif: bool\n"
    (puzzle,) = load_puzzles(text + "    rule r:\n        elif\n        implies implies elif\n")
    assert list(puzzle.genre.layers) == ["implies", "elif"]


@pytest.mark.parametrize("test", ["x", "not x", "(x)", "1 < 2"])
def test_elif_is_told_its_spelling(test):
    with pytest.raises(PzError) as caught:
        load_puzzles(f"pz 1\npuzzle:\n    rule r:\n        if x: y\n        elif {test}: z\n")
    assert caught.value.diagnostics[0].help == ("write `else if` for `elif`",)
