import pytest

from pzc.compiler.load import open_file
from pzc.compiler.load.equality import alike
from pzc.grammar.diagnostics import Diagnostic, PzError
from pzc.grammar.source import Source, Span
from pzc.grammar.text import MAX_BYTES, clean, decode, read_text

CLEAN = """pz 1
genre small extends sudoku "Ünïcode 数独":
    rule corner "A corner":
        digit[first(cells)] * 2 > 2
puzzle "Café" is small:
    number:
        | 1 .
        | . .
"""
FORMS = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16-le": CLEAN.encode("utf-16-le"),
    "utf-16-be": CLEAN.encode("utf-16-be"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "cr": CLEAN.replace("\n", "\r").encode(),
    "tabs": CLEAN.replace("    ", "\t").encode(),
    "some tabs": CLEAN.replace("    ", "\t", 2).encode(),
    "padding": ("\n \n" + CLEAN.replace("\n", "  \n\n")).encode(),
    "no final newline": CLEAN.rstrip().encode(),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0").encode(),
    "curly quotes": CLEAN.replace(' "', " “").replace('"', "”").encode(),
    "times": CLEAN.replace("*", "×").encode(),
    "case": CLEAN.replace("sudoku", "SuDoku").replace("is small", "is SMALL").encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_input_as_it_comes(form, tmp_path):
    (tmp_path / "clean.pz").write_text(CLEAN, encoding="utf-8")
    (tmp_path / "énigme 数.pz").write_bytes(FORMS[form])
    expected, found = (open_file(tmp_path / name).draft(0) for name in ("clean.pz", "énigme 数.pz"))
    assert (found.title, found.genre.description) == ("Café", "Ünïcode 数独")
    assert alike(found.genre.rules, expected.genre.rules)
    assert alike(found.entries, expected.entries)


def test_curly_quotes_inside_straight_ones_stay():
    assert clean('"the “odd” one" “b”\t') == '"the “odd” one" "b"\t'


def test_another_encoding_is_named():
    with pytest.raises(PzError) as caught:
        decode("pz 1\n# café!".encode("latin-1"), "t.pz")
    assert str(caught.value) == (
        "error[E0101]: t.pz is not UTF-8 or UTF-16 text\n"
        "  --> t.pz:2:6\n"
        "   |\n"
        " 2 | # caf\ufffd!\n"
        "   |      ^\n"
        "   |\n"
        "   = help: save the file as UTF-8"
    )


def test_a_large_file_is_refused():
    with pytest.raises(PzError) as caught:
        decode(b" " * (MAX_BYTES + 1), "t.pz")
    assert str(caught.value) == (
        "error[E0102]: t.pz is larger than the limit of 8 MB\n   = help: split it into files"
    )


@pytest.mark.parametrize(
    ("name", "reason"), [("gone.pz", "no such file or directory"), (".", "it is a folder")]
)
def test_unreadable_files(name, reason, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(PzError) as caught:
        read_text(name)
    assert str(caught.value) == f"error[E0701]: cannot read {name}: {reason}"


def test_marks_go_by_display_width():
    source = Source("t.pz", "board 5\n\n\t数e\u0301 \x1b 独独!")
    found = Diagnostic(
        "E0000", "odd", Span(source, 16, 18), "here", ((Span(source, 6, 7), "set"),), ("mend it",)
    )
    assert found.render().split("\n") == [
        "error[E0000]: odd",
        "  --> t.pz:3:8",
        "   |",
        " 1 | board 5",
        "   |       - set",
        "...",
        " 3 |     数e\u0301 \ufffd 独独!",
        "   |           ^^^^ here",
        "   |",
        "   = help: mend it",
    ]
    place = {"file": "t.pz", "line": 3, "column": 8, "end_line": 3, "end_column": 10}
    assert found.to_json()["place"] == {**place, "label": "here"}
    assert found.to_json()["related"][0]["line"] == 1


def test_a_long_line_is_cut_round_its_mark():
    source = Source("t.pz", "a" * 5000 + "!" + "b" * 5000)
    *_, line, marks = Diagnostic("E0000", "odd", Span(source, 5000, 5001)).render().split("\n")
    assert len(line) < 140
    assert line.index("!") == marks.index("^")
