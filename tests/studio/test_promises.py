"""What the studio promises beyond its tools, in a real browser."""

import json
import signal
import time
from textwrap import dedent

import pytest
from needs import need_module
from studio.driving import Setter, expect
from studio.running import studio_on

import pzc

pytestmark = pytest.mark.xdist_group("studio-promises")

SUDOKU = """
    puzzle "Four" is sudoku:  # for the first round
        number:
            | 1 . . .
            # the break-in
            |  . . 2 .
            | . 3 . .
            | . . . .
"""
SOLVED = SUDOKU.replace("| . . . .", "| . . . 4")
# A pigeonhole: no solver shows in a lifetime that it has no solution.
HARD = """
    puzzle "Hard":
        given mark: cell -> int or none
        answer pigeon: cell -> bool
        rule housed: for r in rows: any(pigeon[r])
        rule alone: for c in columns for a in c for b in c if a < b: not (pigeon[a] and pigeon[b])
        board: 21x20
"""


def eventually(is_true):
    deadline = time.monotonic() + 60
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def result(setter):
    return setter.page.locator(".result").inner_html()


class Relay:
    """Stands between the page and its server, and holds back the kinds of message in `held`."""

    def __init__(self, page):
        self.page, self.held, self.waiting = page, set(), []
        page.route_web_socket("**/socket?*", self._connect)

    def _connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self._pass_on)

    def _pass_on(self, text):
        (self.waiting.append if json.loads(text)["kind"] in self.held else self.socket.send)(text)

    def wait_for(self, part):
        eventually(lambda: self.page.wait_for_timeout(5) or any(part in x for x in self.waiting))


def test_the_start_page(setter, folder):
    page, asked = setter.page, []
    page.on("request", lambda request: asked.append(request.url))
    (folder / "a.pz").write_text("pz 1\n" + dedent(SUDOKU + SOLVED))
    (folder / "b.pz").write_text("pz 1\npuzzle is nonsense:\n")
    (folder / "c.pz").write_text('pz 1\ngenre house extends masyu "Our own rules."\n')
    page.goto(setter.url)
    verdicts = ["Several", "Unique", "Needs mending", "Rules"]
    expect(page.locator('.puzzle:not([href*="draft"]) .verdict')).to_have_text(verdicts)
    page.fill("#search", "akari")
    expect(page.locator("button.genre").first).to_have_text("Akari")
    page.wait_for_selector('[data-genre="akari"] img')
    page.click('[data-genre="akari"]')
    expect(page.locator("#new-rules")).to_contain_text("bulb")
    page.fill("#new-title", "First light")
    page.fill("#new-rows", "3")
    page.fill("#new-columns", "5")
    setter.press_button("Start empty")
    setter.verdict("multiple")
    assert pzc.load(folder / "first-light.pz").size == (3, 5)
    page.click(".brand")
    page.click('[data-genre="house"]')
    setter.press_button("Start empty")
    setter.click("r1c1")
    setter.saved()
    assert pzc.load(folder / "house.pz").entries == {"pearl": {"r1c1": "white"}}
    assert all(address.startswith(setter.url) for address in asked)


def test_pasting_a_link_or_a_grid(setter):
    page = setter.page
    page.goto(setter.url)
    page.fill("#pasted", "https://puzz.link/p?nurikabe/5/5/j2g2o6h3k")
    setter.press_button("Open")
    setter.verdict("unique")
    page.goto(setter.url)
    page.fill("#pasted", "1...\n..2.\n.3..\n...4")
    setter.press_button("Open")
    expect(page.locator("#paste-problem")).to_contain_text("choose its genre")
    page.fill("#pasted-genre", "Sudoku")
    setter.press_button("Open")
    setter.verdict("unique")


def test_each_verdict_and_its_marks(setter, draft):
    draft(SUDOKU)
    setter.verdict("multiple")
    pictures = [result(setter)]
    for name in ("Solution 1", "Solution 2", "Clues only"):
        setter.press_button(name)
        pictures.append(result(setter))
    assert len(set(pictures)) == 4 and pictures[-1] == ""
    setter.press_button("Forced")
    setter.write("r4c4", "4")
    setter.verdict("unique")
    assert setter.page.locator(".result text").count() == 16
    setter.write("r1c4", "1")
    setter.verdict("none")
    expect(setter.page.locator("#details li").first).to_contain_text("number 1 at r1c4")
    assert result(setter)


def test_a_stroke_shows_at_once_and_an_old_result_never(setter, draft):
    relay = Relay(setter.page)
    draft(SUDOKU)
    setter.verdict("multiple")
    relay.held = {"view", "live"}
    setter.write("r4c4", "4")
    assert setter.page.locator("text.ghost").all_text_contents() == ["4"]
    assert result(setter) == ""
    relay.wait_for('"end"')
    late, relay.waiting = relay.waiting, []
    setter.keys("Delete")
    relay.wait_for('"end"')
    newest = next(text for text in relay.waiting if '"kind": "view"' in text)
    old_results = [text for text in late if '"kind": "live"' in text]
    assert any('"unique"' in text for text in old_results)
    for text in [*late, newest, *old_results]:
        relay.socket.send(text)
        setter.page.wait_for_timeout(10)
        assert setter.page.get_attribute("#verdict", "data-status") == "working"
        assert result(setter) == ""
    setter.saved()


def test_a_hard_puzzle_blocks_nothing_and_a_job_can_be_cancelled(setter, draft):
    path, page = draft(HARD), setter.page
    for number in range(1, 4):
        setter.write(f"r1c{number}", "7")
        setter.saved()
        expect(page.locator(".printed text")).to_have_count(number)
    assert page.get_attribute("#verdict", "data-status") == "working"
    before = path.read_bytes()
    setter.tab("Assist")
    page.click('[data-job="spare"]')
    expect(page.locator("#stage-words")).to_have_text("Solving")
    setter.press_button("Cancel")
    expect(page.locator("#progress")).to_be_hidden()
    assert path.read_bytes() == before


def test_the_text_and_the_board_follow_each_other(setter, draft):
    path, page = draft(SUDOKU), setter.page
    before = path.read_text()
    setter.write("r4c4", "4")
    assert setter.text == path.read_text() == before.replace("| . . . .", "| . . . 4")
    expect(page.locator("#coloured .comment").first).to_have_text("# for the first round")
    page.fill("#text", before.replace("1 . . .", "1 x . ."))
    expect(page.locator("#coloured .wrong")).to_have_text("x")
    expect(page.locator("#problems")).to_contain_text("Line 5")
    setter.verdict("error")
    assert "1 x" in path.read_text()
    page.evaluate("text.setSelectionRange(...[0, 1].map(n => text.value.indexOf(' x') + 1 + n))")
    setter.keys("4")
    expect(page.locator(".printed text")).to_have_count(4)
    assert pzc.load(path).entries["number"]["r1c2"] == 4


def test_typing_keeps_a_files_encoding_and_line_ends(setter, folder):
    text = "pz 1\r\npuzzle is shikaku:  # café\r\n    board: 1x1\r\n"
    (path := folder / "draft-windows.pz").write_bytes(text.encode("utf-16"))
    setter.open(path.name)
    setter.page.focus("#text")
    setter.keys("Control+End", "#", "Enter")
    setter.saved()
    assert path.read_bytes() == f"{text}#\r\n".encode("utf-16")


def test_the_assistants(setter, draft):
    path, page = draft(SOLVED), setter.page
    setter.write("r1c2", "2")
    setter.verdict("unique")
    setter.tab("Assist")
    page.click('[data-job="steps"]')
    expect(page.locator("#grade")).to_contain_text("Grade")
    expect(page.frame_locator("#path iframe").locator("svg").first).to_be_visible()
    page.click("#path .close")
    page.click('[data-job="spare"]')
    expect(page.locator("#outcome")).to_contain_text("number 2 at r1c2 can go")
    for job, notice in [("minimize", "removed: 1"), ("generate", "Generated"), ("pin", "pinned")]:
        page.click(f'[data-job="{job}"]')
        expect(page.locator("#notice")).to_contain_text(notice)
        setter.verdict("unique")
    assert pzc.check(pzc.load(path)).matches_pinned


def test_trying_each_value_at_the_cursor(setter, draft):
    path = draft(SUDOKU)
    setter.write("r4c4", "=")
    setter.page.get_by_role("button", name="Close").wait_for()
    offers = setter.page.locator("#trials [data-status]").all()
    found = {offer.inner_text(): offer.get_attribute("data-status") for offer in offers}
    puzzle = pzc.load(path)
    true = {str(n): pzc.check(puzzle.with_entry("number", "r4c4", n)).status for n in range(1, 5)}
    assert found == {value: status for value, status in true.items() if status != "none"}
    setter.page.locator('#trials [data-status="unique"]').first.click()
    setter.verdict("unique")


def test_filling_a_theme(setter, draft):
    path = draft("puzzle is shikaku:\n    board: 3x4\n")
    for place in ("r1c1", "r2c2", "r3c4"):
        setter.write(place, "@")
    setter.verdict("theme")
    setter.tab("Assist")
    setter.page.click('[data-job="fill"]')
    setter.verdict("unique")
    assert list(pzc.load(path).entries["number"]) == ["r1c1", "r2c2", "r3c4"]


@pytest.mark.parametrize(
    ("name", "start", "module"),
    [("SVG", b"<svg", "pzc"), ("PNG", b"\x89PNG", "resvg_py"), ("PDF", b"%PDF", "typst")],
)
def test_export_as_a_file(setter, draft, name, start, module):
    need_module(module)
    draft(SOLVED)
    setter.tab("Export")
    with setter.page.expect_download() as download:
        setter.press_button(name)
    assert download.value.path().read_bytes().startswith(start)


def test_export_as_a_link(setter, draft):
    path = draft(SOLVED)
    setter.tab("Export")
    for name, form in {"puzz.link": "puzzlink", "Penpa+": "penpa"}.items():
        setter.press_button(name)
        expect(setter.page.locator("#outcome input")).to_have_value(pzc.convert(path, form))


def test_a_closed_tab_loses_no_edit(setter, draft):
    path = draft("puzzle is shikaku:\n    board: 1x9\n")
    setter.click("r1c1")
    setter.page.evaluate("""() => {
        for (const key of [..."123456789"].flatMap((digit) => [digit, "ArrowRight"]))
            stage.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }""")
    setter.page.close()
    eventually(lambda: "1 2 3 4 5 6 7 8 9" in path.read_text())


def test_a_killed_server_loses_no_edit(window, tmp_path):
    path = tmp_path / "a.pz"
    path.write_text("pz 1\npuzzle is shikaku:\n    board: 2x2\n")
    with studio_on(path) as running, window.new_page() as page:
        setter = Setter(page, running.url)
        page.goto(running.url)
        setter.write("r2c2", "4")
        setter.saved()
        running.process.send_signal(signal.SIGKILL)
        expect(page.locator("#banner")).to_contain_text("All your edits are saved")
    assert pzc.load(path).entries == {"number": {"r2c2": 4}}
    assert list(tmp_path.iterdir()) == [path]


def test_a_time_out_is_told_and_a_deleted_file_stays_deleted(window, tmp_path):
    (path := tmp_path / "a.pz").write_text("pz 1\n" + dedent(HARD))
    with (
        studio_on(tmp_path, "--no-browser", "--timeout", "0.5") as running,
        window.new_page() as page,
    ):
        setter = Setter(page, running.url)
        setter.open("a.pz")
        setter.verdict("timeout")
        path.unlink()
        expect(page.locator("#banner")).to_contain_text("no .pz file")
        setter.saved("Not saved")
        setter.write("r1c1", "1")
        path.with_name("b.pz").write_text("pz 1\ngenre house extends masyu\n")
        setter.open("b.pz")
        setter.verdict("rules")
    assert not path.exists()


def test_a_change_elsewhere_is_shown_and_never_overwritten(setter, draft):
    relay, page = Relay(setter.page), setter.page
    path = draft(SUDOKU)
    setter.write("r1c2", "2")
    setter.saved()
    path.write_text(path.read_text().replace("Four", "Theirs"))
    expect(page.locator("#title")).to_have_value("Theirs")
    expect(page.locator("#undo")).to_be_disabled()
    relay.held = {"view"}  # so the page does not learn of the next change in time
    theirs = path.read_text().replace("Theirs", "Newer")
    path.write_text(theirs)
    page.fill("#text", "pz 1\n# mine\n")
    expect(page.locator("#banner")).to_contain_text("changed elsewhere")
    setter.saved("Not saved")
    setter.write("r4c4", "4")
    expect(page.locator("#notice")).to_contain_text("this edit was not made")
    assert path.read_text() == theirs
    assert page.input_value("#text") == "pz 1\n# mine\n"


def test_grey_borders_outlast_other_edits_and_are_never_called_saved(window, tmp_path):
    path = tmp_path / "a.pz"
    path.write_text("pz 1\npuzzle is heyawake:\n    rooms:\n        | A A\n        | A A\n")
    with studio_on(path) as running, window.new_page() as page:
        setter = Setter(page, running.url)
        setter.open("a.pz")
        setter.drag("r1c1.ne", "r1c1.se")
        setter.write("r2c2", "1")
        setter.keys("Control+z")
        setter.saved("Grey borders not saved")
        page.fill("#text", path.read_text() + "# more\n")
        setter.saved("Grey borders not saved")
        assert page.locator(".loose").count() == 1
        assert not page.evaluate("dispatchEvent(new Event('beforeunload', {cancelable: true}))")
        running.process.send_signal(signal.SIGKILL)
        expect(page.locator("#banner")).to_contain_text("grey borders are not saved")


def test_the_board_keeps_its_puzzle_when_the_file_is_rearranged(setter, draft):
    path, page = draft(SUDOKU), setter.page
    mine, other = dedent(SUDOKU), dedent(SUDOKU).replace("Four", "Other")
    path.write_text(f"pz 1\n{other}{mine.replace('break-in', 'start')}")
    expect(page.locator("#puzzles option")).to_have_count(2)
    setter.write("r4c4", "4")
    assert other in setter.text and "| . . . 4" in setter.text
    page.focus("#title")
    path.write_text(path.read_text().replace("Four", "Theirs"))
    expect(page.locator("#title")).to_have_value("Theirs")


def test_a_digit_typed_straight_after_its_undo_is_kept(setter, draft):
    relay = Relay(setter.page)
    path = draft("puzzle is shikaku:\n    board: 4x4\n")
    setter.write("r1c1", "2")
    setter.saved()
    relay.held = {"view"}
    setter.keys("Control+z", "2", "ArrowRight", "3")
    eventually(lambda: "3" in path.read_text())
    assert pzc.load(path).entries == {"number": {"r1c1": 2, "r1c2": 3}}


def test_a_mistake_that_only_solving_finds_is_marked_in_the_text(setter, draft):
    draft("puzzle is slitherlink:\n    number:\n        | . .\n        | . 7\n")
    expect(setter.page.locator(".mistaken")).to_contain_text(". 7")
    setter.write("r2c2", "3")
    expect(setter.page.locator(".mistaken")).to_have_count(0)


def test_an_authors_text_stays_text(setter, draft, folder):
    markup = "<img src=x onerror=alert(1)><b id=made>"
    path = draft(f"""
        genre own extends scattered-shading "{markup}":
            given tag "{markup}": cell -> symbol or none
            given words: bag(symbol)
        puzzle "{markup}" is own:  # {markup}
            board: 2x2
            tag: r1c1 "</text>{markup}"
            words: "{markup}"
    """)
    setter.verdict()
    page = setter.page
    assert page.input_value("#title") == page.inner_text("#about span") == markup
    assert page.locator("#made, img[src=x]").count() == 0
    page.goto(setter.url)
    expect(page.locator(f'.puzzle[href*="{path.name}"] b')).to_have_text(markup)
    assert page.locator("#made, img[src=x]").count() == 0


def test_it_fits_a_laptop(setter, draft):
    draft("puzzle is variant-sudoku:\n    board: 9x9\n")
    setter.page.set_viewport_size({"width": 1366, "height": 650})  # less the browser's own bars
    overflow = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
    for selector in ("html", "#stage"):
        eventually(lambda at=selector: setter.page.locator(at).evaluate(overflow) == [0, 0])
    assert setter.at("r1c2")[0] - setter.at("r1c1")[0] >= 40
