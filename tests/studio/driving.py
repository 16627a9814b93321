"""Works the studio's pages as a setter does: with the mouse and the keys, in a real browser."""

from urllib.parse import urlencode

LAPTOP = {"width": 1366, "height": 768}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-gpu"]
PATIENCE = 60_000  # milliseconds; only a failing test waits so long


def expect(locator):
    from playwright import sync_api  # here, so that without it the tests are collected, and skip

    sync_api.expect.set_options(timeout=PATIENCE)
    return sync_api.expect(locator)


class Setter:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.complaints = []
        self.waits_for_redraw = False
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.complaints.append(str(error)))
        page.on("console", self._logged)

    def _logged(self, message):
        if message.type == "error" and "400" not in message.text:  # a refusal is no fault
            self.complaints.append(message.text)

    def open(self, file, puzzle=0):
        self.page.goto(f"{self.url}editor.html?{urlencode({'file': file, 'puzzle': puzzle})}")
        self.saved()

    def saved(self, words="Saved"):
        expect(self.page.locator("#saved")).to_have_text(words)

    def verdict(self, status=None):
        """Waits until all results for the draft are in, and gives its status."""
        self.saved()
        card = self.page.locator("#verdict")
        expect(card).to_have_attribute("aria-busy", "false")
        if status:
            expect(card).to_have_attribute("data-status", status)
        return card.get_attribute("data-status")

    def tool(self, name):
        self.page.click(f'[data-tool="{name}"]')

    def press_button(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def at(self, place, grid=""):
        """The middle of a place, on the screen."""
        if self.waits_for_redraw:
            self.saved()
        self.page.wait_for_selector(selector := _target(place, grid), state="attached")
        box = self.page.evaluate("s => document.querySelector(s).getBoundingClientRect()", selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click(self, place, grid="", button="left"):
        self.page.mouse.click(*self.at(place, grid), button=button)

    def drag(self, *places, grid="", button="left"):
        first, *others = (self.at(place, grid) for place in places)
        mouse = self.page.mouse
        mouse.move(*first)
        mouse.down(button=button)
        for point in others:
            mouse.move(*point)
        mouse.up(button=button)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def write(self, place, text, grid=""):
        self.click(place, grid)
        self.page.keyboard.type(text)

    @property
    def text(self):
        self.saved()
        return self.page.input_value("#text")


def _target(place, grid):
    return f'[data-grid="{grid}"] .target[data-place="{place}"]'
