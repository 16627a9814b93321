"""The page that steps through a solve, from paths that are made up here."""

import re
from dataclasses import replace
from html.parser import HTMLParser

from sketches import cell, sketch

from pzc.pictures.layout.film import CITED, NEW
from pzc.publish.path import PathStep, path_html


class Page(HTMLParser):
    """Each element, with the attributes that it has or inherits, and its text."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], [{}]
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append(self._open[-1] | dict(attributes) | {"tag": tag, "text": ""})
        if tag not in ("meta", "input"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        self._open[-1]["text"] = self._open[-1].get("text", "") + data

    def at(self, frame, tag, **attributes):
        def shows(element):
            spans = (span.split("-") for span in element.get("data-in", str(frame)).split())
            return any(int(span[0]) <= frame <= int(span[-1]) for span in spans)

        wanted = (attributes | {"tag": tag}).items()
        return [each for each in self.elements if wanted <= each.items() and shows(each)]

    def texts(self, frame, tag="text", **attributes):
        return sorted(each["text"] for each in self.at(frame, tag, **attributes))


def test_each_frame_has_the_board_as_it_stands_and_its_own_highlights():
    puzzle = sketch("1x2", "answer digit: cell -> 1..3", "answer total: 1..2")
    start = {"digit": {cell(11): [1, 2, 3], cell(12): [1, 2, 3]}, "total": {None: [1, 2]}}
    steps = [
        PathStep("No 2.", [("rule", [cell(12)])], {"digit": {cell(11): [1, 3]}}),
        PathStep("The total.", [], {"total": {None: [2]}}),
        PathStep("So 3.", [("rule", [cell(11), cell(12)])], {"digit": {cell(11): [3]}}),
    ]
    page = Page(path_html(puzzle, start, steps, "Logic ends here."))
    frames = range(4)
    assert [page.texts(n) for n in frames] == [[], ["1", "2", "3"], ["1", "3"], ["3"]]
    assert page.texts(1, fill="#d33") == ["2"]
    assert [len(page.at(n, "path", fill=CITED)) for n in frames] == [0, 1, 0, 2]
    assert [len(page.at(n, "path", stroke=NEW)) for n in frames] == [0, 1, 0, 1]
    assert page.texts(1, "p", id="unplaced") == ["total: 1 or 2"]
    assert page.texts(2, "p", id="unplaced") == ["total: 2"]
    assert page.texts(0, "li") == ["No 2.", "So 3.", "The start.", "The total."]
    assert page.texts(0, "p", id="remark") == ["Logic ends here."]


def test_a_clue_turns_white_once_its_cell_is_shaded():
    items = "answer shaded: cell -> bool", "given number: cell -> int"
    puzzle = sketch("1x1", *items, data={"number": {cell(11): 7}})
    step = PathStep("Shade it.", [], {"shaded": {cell(11): [True]}})
    page = Page(path_html(puzzle, {"shaded": {cell(11): [False, True]}}, [step]))
    assert [[each["fill"] for each in page.at(n, "text")] for n in (0, 1)] == [["#000"], ["#fff"]]


def test_a_cited_place_is_in_the_grid_of_its_rule():
    before = "genre inner:\n    answer shaded: cell -> bool\n"
    puzzle = sketch("1x1", "grid west is inner", "grid east is inner", before=before)
    start = {f"{grid}.shaded": {cell(11): [False, True]} for grid in ("west", "east")}
    step = PathStep("Across.", [("west.rule", [cell(11)])], {"east.shaded": {cell(11): [True]}})
    page = Page(path_html(puzzle, start, [step]))
    (cited,), (new,) = page.at(1, "path", fill=CITED), page.at(1, "path", stroke=NEW)
    left = [int(re.search(r"\d+", each["transform"])[0]) for each in (cited, new)]
    assert left[0] < left[1]


def test_text_is_escaped_and_nothing_is_fetched():
    odd = "</svg></script><b id='x'>&"
    items = "given word: symbol", f'answer pick: ["{odd}", "y"]'
    puzzle = replace(sketch("1x1", *items, data={"word": odd}), title=odd)
    html = path_html(puzzle, {"pick": {None: [odd, "y"]}}, [PathStep(odd, [], {})], odd)
    page = Page(html)
    assert not page.at(0, "b", id="x") and len(page.at(0, "script")) == 1
    assert odd in page.texts(0, "li") and page.texts(0, "h1") == [odd]
    assert not re.search(r"src=|href=|url\(|@import", html)


def test_a_long_path_on_a_large_board_is_small():
    puzzle = sketch("17x17", "answer loop: lines(cells)")
    links = puzzle.board.adjacent
    steps = [
        PathStep("A step.", [("rule", link)], {"loop": {link: [number % 2 == 0]}})
        for number, link in enumerate(links[:500])
    ]
    html = path_html(puzzle, {"loop": dict.fromkeys(links, (False, True))}, steps)
    assert len(html) < 100_000
    assert len(Page(html).at(500, "path", stroke="#27c")) == 250
