"""`pzc lsp`, driven by pygls's client. Each test waits for messages, never for the clock."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
from commands import ENDLESS, MALFORMED, MULTIPLE, NONE, PZC, RULES, UNIQUE, document, pinning, run
from needs import need_module

from pzc.compiler.load import library_path

HANG_SECONDS = 300  # only so that a fault fails the test, instead of hanging it
HOUSE = "pz 1\n" + RULES
ROUND = 'pz 1\nimport "house.pz"\n' + UNIQUE
NO_SHADING = "    rule bare: count(shaded[cells]) == 0\n"


class Editor:
    def __init__(self, folder, *options, encodings=None):
        need_module("pygls")
        from lsprotocol import types
        from pygls.lsp.client import LanguageClient

        self.lsp, self.folder, self.runner = types, folder, asyncio.Runner()
        self.client = client = LanguageClient("test", "1")
        self.inbox, self.versions, self.texts = {}, {}, {}

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def receive(params):
            self.inbox[params.uri].put_nowait(params)

        self.wait(lambda: client.start_io(*PZC, "lsp", *options))
        general = types.GeneralClientCapabilities(position_encodings=encodings)
        hello = types.InitializeParams(types.ClientCapabilities(general=general))
        self.wait(lambda: client.initialize_async(hello))
        client.initialized(types.InitializedParams())

    def wait(self, start):
        async def waiting():
            return await asyncio.wait_for(start(), HANG_SECONDS)

        return self.runner.run(waiting())

    def uri(self, name):
        return name if ":" in name else (self.folder / name).as_uri()

    def type(self, name, text):
        lsp, uri = self.lsp, self.uri(name)
        version = self.versions[uri] = self.versions.get(uri, 0) + 1
        self.texts[uri] = text
        if version == 1:
            self.inbox[uri] = asyncio.Queue()
            item = lsp.TextDocumentItem(uri, "pz", version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        else:
            self.client.text_document_did_change(
                lsp.DidChangeTextDocumentParams(
                    lsp.VersionedTextDocumentIdentifier(version=version, uri=uri),
                    [lsp.TextDocumentContentChangeWholeDocument(text)],
                )
            )

    def close(self, name):
        closed = self.lsp.TextDocumentIdentifier(self.uri(name))
        self.client.text_document_did_close(self.lsp.DidCloseTextDocumentParams(closed))

    def next(self, name):
        """The next diagnostics for the present text."""
        uri = self.uri(name)
        while (params := self.wait(self.inbox[uri].get)).version != self.versions[uri]:
            pass
        return list(params.diagnostics)

    def settled(self, name):
        while not (found := self.next(name)) or "solving" in codes(found):
            pass
        return found

    def ask(self, request, name, line, column):
        lsp = self.lsp
        params = getattr(lsp, f"{request.title()}Params")(
            text_document=lsp.TextDocumentIdentifier(self.uri(name)),
            position=lsp.Position(line, column),
        )
        return self.wait(lambda: getattr(self.client, f"text_document_{request}_async")(params))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait(lambda: self.client.shutdown_async(None))
        self.client.exit(None)
        self.wait(self.client.stop)
        process = self.client._server
        complaints = self.wait(process.stderr.read)
        self.runner.close()
        assert (process.returncode, complaints.decode()) == (0, "")


def codes(diagnostics):
    return [each.code for each in diagnostics]


def ends(span):
    return span.start.line, span.start.character, span.end.line, span.end.character


@pytest.fixture(scope="module")
def _shared(tmp_path_factory):
    with Editor(tmp_path_factory.mktemp("lsp"), "--timeout", "0") as editor:
        yield editor


@pytest.fixture
def editor(_shared, tmp_path):
    _shared.folder = tmp_path
    return _shared


def test_each_puzzle_gets_its_verdict_or_its_mistake(editor):
    wrong = UNIQUE + pinning("# #", ". #")
    text = document(UNIQUE, MULTIPLE, NONE, MALFORMED, wrong, UNIQUE + pinning("# #", "# ."))
    editor.type("a.pz", text)  # which is not on the disk
    one, two, zero, bad, unlike, pinned = editor.settled("a.pz")
    assert codes([one, two, zero, unlike]) == ["unique", "multiple", "none", "wrong"]
    assert "pinned" in pinned.message and "pinned" not in one.message
    lines = text.splitlines()
    assert lines[two.range.start.line] == 'puzzle "two" is tally:'
    line, start, _, end = ends(bad.range)
    assert (bad.code[:3], lines[line][start:end]) == ("E02", "what")


ASTRAL = '\ufeffpz 1\r\npuzzle "a\u200b 😀" is nothing-such:\r\n    board: 2x2\r\n'


def test_columns_are_those_of_the_editor(editor):
    editor.type("a.pz", ASTRAL)
    (mistake,) = editor.settled("a.pz")
    assert (mistake.code, ends(mistake.range)) == ("E0304", (1, 18, 1, 30))


def test_a_text_with_no_file(editor):
    editor.type("untitled:Untitled-1", document(UNIQUE))
    assert codes(editor.settled("untitled:Untitled-1")) == ["unique"]
    editor.type("untitled:Untitled-1", "")
    assert codes(editor.settled("untitled:Untitled-1")) == ["E0103"]


def test_an_edit_takes_the_verdict_away_at_once(editor):
    editor.type("a.pz", document(UNIQUE))
    assert codes(editor.settled("a.pz")) == ["unique"]
    editor.type("a.pz", document(MULTIPLE))
    assert [codes(editor.next("a.pz")) for _ in range(3)] == [[], ["solving"], ["multiple"]]


def test_only_what_an_edit_can_affect_is_solved_again(editor):
    editor.type("a.pz", document(UNIQUE, MULTIPLE))
    editor.settled("a.pz")
    editor.type("a.pz", document(UNIQUE, NONE))
    assert [codes(editor.next("a.pz")) for _ in range(2)] == [[], ["unique", "solving"]]
    editor.type("a.pz", document(UNIQUE, NONE).replace(RULES, RULES + NO_SHADING))
    assert [codes(editor.next("a.pz")) for _ in range(2)] == [[], ["solving", "solving"]]
    assert codes(editor.settled("a.pz")) == ["none", "none"]


def test_an_endless_search_blocks_nothing_and_is_dropped(editor):
    editor.type("a.pz", document(ENDLESS))
    assert codes(editor.next("a.pz")) == ["solving"]
    editor.type("b.pz", document(MALFORMED))
    assert codes(editor.settled("b.pz"))[0].startswith("E02")
    assert "Shade cells" in editor.ask("hover", "a.pz", 2, 8).contents.value
    editor.type("a.pz", document(UNIQUE))
    assert codes(editor.settled("a.pz")) == ["unique"]


def replace_file(path, text):
    path.with_suffix(".new").write_text(text)
    os.replace(path.with_suffix(".new"), path)


def test_the_verdict_follows_an_imported_file(editor):
    house = editor.folder / "house.pz"
    editor.type("round.pz", ROUND)
    assert codes(editor.settled("round.pz")) == ["E0309"]
    replace_file(house, HOUSE)
    assert codes(editor.settled("round.pz")) == ["unique"]
    replace_file(house, HOUSE + NO_SHADING)  # by another program
    assert [codes(editor.next("round.pz")) for _ in range(3)] == [[], ["solving"], ["none"]]
    editor.type("house.pz", HOUSE)  # in the editor, and not saved
    assert codes(editor.settled("round.pz")) == ["unique"]
    editor.close("house.pz")
    assert codes(editor.settled("round.pz")) == ["none"]


@pytest.mark.parametrize(
    ("content", "line"), [(b"pz 1\n\ndef f = nowhere\n", 2), (b"", 0), (b"pz 1\n# \xe9\n", 1)]
)
def test_a_mistake_in_an_imported_file_is_shown_at_the_import(editor, content, line):
    (editor.folder / "house.pz").write_text('pz 1\nimport "deep.pz"\n' + RULES)
    (editor.folder / "deep.pz").write_bytes(content)
    editor.type("round.pz", ROUND)
    (mistake,) = editor.settled("round.pz")
    assert ends(mistake.range) == (1, 7, 1, 17)
    assert mistake.message.startswith(f"in deep.pz, line {line + 1}: ")
    there = mistake.related_information[0].location
    assert (there.uri, there.range.start.line) == (editor.uri("deep.pz"), line)


def test_a_look_is_checked_in_a_file_of_rules(editor):
    editor.type("house.pz", HOUSE + "    look shaded: fil\n")
    (mistake,) = editor.settled("house.pz")
    assert "did you mean `fill`?" in mistake.message


def test_hover_definition_and_completion_in_a_file_that_does_not_parse(editor):
    (editor.folder / "house.pz").write_text(HOUSE)
    text = 'pz 1\nimport "house.pz"\ngenre a extends tally, sudoku:\n    rule r: count(\n'
    editor.type("a.pz", text + 'puzzle "😀" is star-b')
    assert "No number repeats in a box" in editor.ask("hover", "a.pz", 2, 25).contents.value
    assert "count(" in editor.ask("hover", "a.pz", 3, 14).contents.value
    imported, library = (editor.ask("definition", "a.pz", 2, column) for column in (18, 25))
    assert (imported.uri, ends(imported.range)) == (editor.uri("house.pz"), (1, 6, 1, 11))
    assert library.uri == Path(library_path("sudoku")).resolve().as_uri()
    offers = {each.label: each for each in editor.ask("completion", "a.pz", 4, 21)}
    assert {"a", "tally", "star-battle"} <= set(offers)
    assert ends(offers["star-battle"].text_edit.range) == (4, 15, 4, 21)
    assert editor.ask("hover", "a.pz", 0, 0) is editor.ask("definition", "a.pz", 0, 0) is None


def test_a_time_out_is_no_verdict_and_an_editor_may_count_bytes(tmp_path):
    with Editor(tmp_path, "--timeout", "0.2", encodings=["utf-8"]) as editor:
        editor.type("a.pz", document(ENDLESS))
        (late,) = editor.settled("a.pz")
        assert (late.code, late.message[:8]) == ("timeout", "time-out")
        editor.type("b.pz", ASTRAL)
        assert ends(editor.settled("b.pz")[0].range) == (1, 22, 1, 34)


def test_it_ends_in_silence_with_its_input():
    need_module("pygls")
    done = run("lsp", input="")
    assert (done.returncode, done.stdout, done.stderr) == (1, "", "")


def test_without_the_extra_it_says_what_to_install():
    code = "import sys; sys.modules['pygls'] = None; from pzc.cli.main import main; main()"
    done = run("lsp", program=[sys.executable, "-c", code], input="")
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs the `lsp` extra" in done.stderr
