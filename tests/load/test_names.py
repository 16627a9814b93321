import pytest
from front_end import codes, document, in_genre, last_genre, mistakes

from pzc.compiler.load import open_file, prelude_defs
from pzc.compiler.load.library import index_of
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import PzError
from pzc.grammar.walk import walk


def scopes(expr):
    names = [e.function if isinstance(e, ex.Call) else e for e in walk(expr)]
    return [(name.name, name.scope) for name in names if isinstance(name, ex.Name)]


def test_each_name_finds_the_nearest_meaning():
    genre = last_genre("""
        def height = 3
        genre g:
            given size: int
            def width = 1
            rule r: for rows in [1]: size(cells) + size + width + height + rows > records([1])
    """)
    assert scopes(genre.rules["r"].body) == [
        ("all", "builtin"),
        ("size", "builtin"),
        ("cells", "builtin"),
        ("size", "member"),
        ("width", "member"),
        ("height", "def"),
        ("rows", "local"),
        ("records", "def"),
    ]


def test_hiding_a_name_leaves_for_and_the_prelude_alone():
    genre = last_genre(in_genre("def all(x) = false\nrule r: for c in cells: same([c])"))
    assert scopes(genre.rules["r"].body)[0] == ("all", "builtin")
    assert scopes(prelude_defs()["same"].body)[0] == ("all", "builtin")


def test_parameters_take_the_first_slots_and_defaults_see_earlier_ones():
    f = last_genre(in_genre("def f(a, b = [x for x in a]) = [y for y, _, _ in b]")).defs["f"]
    assert f.defaults["b"].generators[0].source.target == 0
    assert f.body.generators[0].source.target == 1
    assert (f.body.item.target, f.frame) == (3, 6)
    assert codes("def f(a = b, b = 1) = a") == ["E0301"]


def test_a_reading_binds_the_key_in_its_own_frame():
    clue = last_genre("""
        genre a:
            clue n at cell, dir = row(cell)
        genre b extends a:
            decode n from [x for x in 1..row(cell)]: written + 1
            read n: written == actual or dir == "n"
    """).clues["n"]
    assert [part.slot for part in clue.domain.pattern.parts] == [0, 1]
    assert [part.slot for part in clue.read.pattern.parts] == [2, 3]
    assert (clue.read.frame, clue.type.kind, clue.frame) == (4, "among", 3)


@pytest.mark.parametrize(
    ("role", "text", "kind", "optional"),
    [
        ("answer", "1..9 or none", "among", True),
        ("answer", "set([1, 2]) or none", "among", True),
        ("given", "set(1..2)", "set", False),
        ("given", 'shape(under: "turns")', "shape", False),
        ("answer", "lines(cells, by: touching)", "lines", False),
        ("answer", "lines", "among", False),
        ("answer", "partition(rim)", "partition", False),
        ("answer", "cell or none", "cell", True),
    ],
)
def test_types(role, text, kind, optional):
    found = last_genre(in_genre(f"{role} x: {text}")).layers["x"].type
    assert (found.kind, found.optional) == (kind, optional)


@pytest.mark.parametrize(
    "text",
    [
        "def f(x) = f(x)",
        "def a = b\ndef b = a",
        "def f(x = f(1)) = x",
        in_genre("clue n at cell = n[cell]"),
        in_genre("answer x: c in x -> bool"),
        in_genre("given x: int = y\ndef y = x"),
        "genre a:\n  def x = 1\n  def y = x\ngenre b extends a:\n  replace def x = y",
        in_genre("rule r: obeys g on cells"),
        "def f(S) = obeys g on S\n" + in_genre("rule r: f(cells)"),
        in_genre("def x = a.y\ngrid a:\n  def y = x"),
    ],
)
def test_recursion_is_refused(text):
    assert set(codes(text)) == {"E0308"}


def test_what_is_printed_may_shape_the_layer_that_it_measures():
    text = "answer d: c in not placed(n) -> 1..2\nclue n at cell = sum(d[cells])"
    assert list(last_genre(in_genre(text)).clues) == ["n"]


def test_a_long_chain_of_defs_is_refused():
    text = "".join(f"def d{n} = d{n + 1}\n" for n in range(1500)) + "def d1500 = 1"
    assert codes(text) == ["E0109"]


def test_a_dotted_name_is_left_to_a_grid_only_where_there_may_be_one():
    genre = last_genre(in_genre("rule r: for g in grids: g.done and g.neighbours(1) == []"))
    assert ("done", "grid") in scopes(genre.rules["r"].body)
    assert document("def f(g) = g.done").genres == {}
    assert codes(in_genre("def f(x) = x.done")) == ["E0301"]
    assert codes(in_genre("def f(x) = x.size(1)")) == ["E0303"]


def test_grids_are_declared_filled_and_added():
    loaded = document("""
        genre pair:
            given most: int = 2
            grid a is sudoku
            grid b is sudoku:
                rule low: digit[first(cells)] <= most
        puzzle is pair:
            grid b:
                number: r1c1 1
        puzzle is pair:
            grid c is masyu
            grid b:
                rule same: digit[cells] == a.digit[cells]
    """)
    plain, extended = loaded.draft(0), loaded.draft(1)
    assert plain.genre is loaded.genres["pair"]
    assert {name: len(grid.entries) for name, grid in plain.grids.items()} == {"a": 0, "b": 1}
    assert plain.genre.grids["b"].rules["low"].body.right.target == 1
    assert list(extended.grids) == list(extended.genre.grids) == ["a", "b", "c"]
    assert list(extended.grids["b"].genre.rules)[-2:] == ["low", "same"]
    assert "same" not in plain.genre.grids["b"].rules


def test_a_mistake_in_one_puzzle_leaves_the_others():
    loaded = document('puzzle "a" is nothing\npuzzle is masyu')
    assert loaded.titles == ("a", "")
    assert loaded.draft(1).genre.name == "masyu"
    with pytest.raises(PzError, match="E0304"):
        loaded.draft(0)


def test_a_broken_parent_is_reported_once():
    assert len(mistakes("genre a:\n  rule r: x\ngenre b extends a\ngenre c extends a, b")) == 1


def write(folder, **files):
    for name, text in files.items():
        (folder / f"{name}.pz").write_text(f"pz 1\n{text}\n")


def test_imports_are_followed_from_the_importing_file(tmp_path):
    (tmp_path / "in").mkdir()
    write(tmp_path, main='import "in/a.pz"\nimport "in/b.pz"\npuzzle is mine:\n  rule r: two == 2')
    write(tmp_path / "in", a='import "b.pz"\ngenre mine extends masyu', b="def two = 2")
    loaded = open_file(tmp_path / "main.pz")
    assert loaded.draft(0).genre.parents == ("mine",)
    assert sorted(loaded.imports) == [str(tmp_path.resolve() / "in" / n) for n in ("a.pz", "b.pz")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a": 'import "b.pz"', "b": 'import "a.pz"'}, "circle: a.pz -> b.pz -> a.pz"),
        ({"a": 'import "notes.txt"'}, "only a .pz file"),
        ({"a": 'import "b.pz"\nimport "c.pz"', "b": "def x = 1", "c": "def x = 2"}, "earlier"),
        ({"a" * n: f'import "{"a" * (n + 1)}.pz"' for n in range(1, 40)}, "more than 32 deep"),
    ],
)
def test_bad_imports(files, message, tmp_path):
    write(tmp_path, **files)
    with pytest.raises(PzError, match=message):
        open_file(tmp_path / "a.pz")


def test_a_genre_may_extend_the_library_genre_that_it_hides():
    loaded = document("genre masyu extends masyu:\n  rule r: true\npuzzle is masyu")
    assert list(loaded.draft(0).genre.rules) == ["one_loop", "r"]


def test_grids_within_grids_are_limited():
    text = "".join(f"genre g{n + 1}:\n  grid a is g{n}\n  grid b is g{n}\n" for n in range(40))
    assert codes("genre g0\n" + text) == ["E0109"]


def test_a_chain_of_obeyed_genres_does_not_add_up_their_nesting():
    rule = "not " * 150 + "(obeys g{} on cells)"
    text = "".join(f"genre g{n}:\n  rule r: {rule.format(n + 1)}\n" for n in range(10))
    assert len(document(text + "genre g10").genres) == 11


def test_two_library_files_of_one_name_are_an_error(tmp_path):
    for family, name in [("loops", "masyu"), ("shading", "tapa")]:
        (tmp_path / family).mkdir()
        (tmp_path / family / f"{name}.pz").touch()
    assert list(index_of(str(tmp_path))) == ["masyu", "tapa"]
    (tmp_path / "loops" / "Tapa.pz").touch()
    with pytest.raises(PzError, match=r"`tapa` twice: in .*Tapa\.pz and .*tapa\.pz"):
        index_of(str(tmp_path))


def test_other_names_are_not_inherited():
    loaded = document('genre a:\n  aka "One", "Two words"\n  aka "三"\ngenre b extends a')
    assert loaded.genres["a"].other_names == ("One", "Two words", "三")
    assert loaded.genres["b"].other_names == ()


def test_aka_is_still_free_as_a_name():
    genre = last_genre("genre aka:\n  given aka: int\n  aka: 3\n  rule aka:\n    aka == 3")
    assert list(genre.layers) == list(genre.rules) == ["aka"]


def test_other_names_belong_to_a_genre():
    assert codes('genre g:\n  generate:\n    aka "h"') == ["E0313"]
