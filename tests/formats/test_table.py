"""A record in the table of formats is all that the commands need."""

import pytest
from commands import LINK, UNIQUE, document, write

import pzc
from pzc.formats.table import FORMATS, WRITTEN, Format, Puzzles, link_format, text_format
from pzc.grammar.source import Source
from pzc.grammar.text import read_text
from pzc.outputs.files import check_output


@pytest.mark.parametrize("name", WRITTEN)
def test_what_is_written_is_recognised_and_kept_from_being_replaced(name, tmp_path):
    text = pzc.convert("https://puzz.link/p?sudoku/4/4/1u", name)
    found = link_format(text) if FORMATS[name].is_link else text_format(Source("a", text))
    assert found.name == name
    with pytest.raises(pzc.PzError, match="E0706"):
        check_output(str(write(tmp_path / "a.txt", text)), force=False)


def test_a_link_with_no_reader_is_named(monkeypatch):
    monkeypatch.setitem(FORMATS, "penpa", FORMATS["penpa"]._replace(read=None))
    with pytest.raises(pzc.PzError, match=r"E0601.*a Penpa\+ link, which pzc does not read"):
        pzc.load(pzc.convert(LINK, "penpa"))


def test_a_new_record_is_read_from_files_and_folders(tmp_path, monkeypatch):
    def read(given):
        titles = tuple(read_text(given.name).split()[1:])
        texts = [document(UNIQUE.replace("one", title)) for title in titles]
        return Puzzles(titles, lambda position: pzc.loads(texts[position])._model)

    record = Format("names", "names", lambda s: s.text.startswith("names:"), False, "^names:", read)
    monkeypatch.setitem(FORMATS, "names", record)
    path = write(tmp_path / "set.dat", "names: left right\n")
    for given in (path, tmp_path):
        assert [puzzle.title for puzzle in pzc.load_all(given)] == ["left", "right"]
