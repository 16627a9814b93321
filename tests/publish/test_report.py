import json
import os
import re
import subprocess
from html import unescape

import pytest
from needs import need_program

from pzc.compiler.data import load_puzzles
from pzc.pictures.svg import render
from pzc.publish.report import ReportEntry, report_html

MARKUP = "<b id=\"loose\">&amp; ' #1 100%</b><script>document.title='changed'</script>"
FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
FLAGS += " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
# The report forbids scripts, so a second page looks into it.
OBSERVER = """<pre id="facts"></pre><script>
function observe(frame) {
  const page = frame.contentDocument, all = (s, f) => [...page.querySelectorAll(s)].map(f);
  document.getElementById("facts").textContent = JSON.stringify({
    title: page.title,
    headings: all("h3", e => e.textContent),
    explanations: all(".explanation", e => e.textContent),
    widths: all("img", e => e.naturalWidth),
    strays: all("script, #loose", e => e.tagName),
    overflows: page.documentElement.scrollWidth > frame.clientWidth,
  });
}
</script><iframe src="report.html" width="400" onload="observe(this)"></iframe>"""


@pytest.fixture
def entries():
    (puzzle,) = load_puzzles("pz 1\npuzzle is sudoku:\n    board: 9x9\n    number: r1c1 4\n")
    puzzle.title = MARKUP
    return [
        ReportEntry("fine", "a.pz", "unique", svg=render(puzzle)),
        ReportEntry("slow", "b.pz", "timeout"),
        ReportEntry(MARKUP, MARKUP, "multiple", MARKUP, render(puzzle), ["differ at r1c1", MARKUP]),
        ReportEntry("", "https://puzz.link/p?" + "x" * 300, "error", "no such genre"),
    ]


def test_failures_come_first_and_are_counted(entries):
    page = report_html(entries)
    assert re.findall(r'<article class="(\w+)"', page) == ["error", "multiple", "timeout", "unique"]
    assert "1 of 4 puzzles unique." in page
    assert all(x.startswith(("#", "data:")) for x in re.findall(r'(?:src|href)="([^"]*)', page))


def test_in_a_browser_pictures_load_and_text_stays_text(entries, tmp_path):
    browser = need_program("chromium")
    (tmp_path / "report.html").write_bytes(report_html(entries, MARKUP).encode("utf-8", "replace"))
    (tmp_path / "observer.html").write_text(OBSERVER)
    command = [browser, *FLAGS.split(), f"--user-data-dir={tmp_path / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    command.append((tmp_path / "observer.html").as_uri())
    dom = subprocess.run(command, capture_output=True, text=True, timeout=100, check=True).stdout
    assert json.loads(unescape(re.search(r'id="facts">(.*?)</pre>', dom, re.S)[1])) == {
        "title": MARKUP,
        "headings": ["Untitled", MARKUP, "slow", "fine"],
        "explanations": ["differ at r1c1\n" + MARKUP],
        "widths": [380, 380],
        "strays": [],
        "overflows": False,
    }
