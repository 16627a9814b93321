"""Each module has its own server and browser: their threads must not outlive it."""

from itertools import count
from textwrap import dedent

import pytest
from needs import need_module, need_program
from studio.driving import LAPTOP, QUIET, Setter
from studio.running import studio_on

_NUMBERS = count(1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("contest")


@pytest.fixture(scope="module")
def url(folder):
    need_module("aiohttp")
    with studio_on(folder) as running:
        yield running.url


@pytest.fixture(scope="module")
def window():
    need_module("playwright")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need_program("chromium"), args=QUIET)
        yield browser.new_context(viewport=LAPTOP)
        browser.close()


@pytest.fixture
def setter(url, window):
    setter = Setter(window.new_page(), url)
    yield setter
    setter.page.close()
    assert setter.complaints == []


@pytest.fixture
def draft(folder, setter):
    """Saves a file with this text after its `pz 1`, opens it, and gives its path."""

    def opened(text):
        path = folder / f"draft-{next(_NUMBERS)}.pz"
        path.write_text(f"pz 1\n{dedent(text)}", encoding="utf-8")
        setter.open(path.name)
        return path

    return opened
