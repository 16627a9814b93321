"""Runs the manual. Each page has a folder of its own, in which its blocks run in order.

A `pz` block is loaded and solved, and saved first if it opens with a comment such as `# a.pz`.
In a `console` block each `$ ` line is run, and must print what follows it, if anything does.
There `...` stands for any text, and times are not compared. An `sh` block sets up a machine.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from needs import need_module, need_program

import pzc

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NOT_RUN = ("sh", "text")


def run_pz(text):
    named = re.match(r"# (\S+\.pz)\n", text)
    path = Path(named[1] if named else "unnamed.pz")
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    is_theme = re.search(r"\s@\s", text)  # the page goes on to fill it
    for puzzle in () if is_theme else pzc.loads_all(text, folder=path.parent):
        assert pzc.check(puzzle).matches_pinned is not False


def save_toml(text):
    if named := re.match(r"# (\S+\.toml)\n", text):
        Path(named[1]).write_text(text, encoding="utf-8")


def timeless(text):
    return re.sub(r"\b\d+(\.\d+)? s\b", "_ s", text).strip()


def run_console(text):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.MULTILINE):
        for program in re.findall(r"\b(?:cadical|minisat)\b", command):
            need_program(program)
        if ".png" in command:
            need_module("resvg_py")
        if command.startswith("pzc book"):
            need_module("typst")
        done = subprocess.run(
            command,
            shell=True,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PATH": path, "COLUMNS": "100"},
            timeout=300,
        )
        if shown.strip():
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            agrees = doctest.OutputChecker().check_output(
                timeless(shown), timeless(done.stdout), flags
            )
            assert agrees, f"$ {command}\n{done.stdout}"
        else:
            assert done.returncode in (0, 10, 20), f"$ {command}\n{done.stdout}"  # 10, 20: SAT


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    runners = {"pz": run_pz, "console": run_console, "python": lambda code: exec(code, names)}
    runners["toml"] = save_toml
    for language, text in FENCE.findall(page.read_text(encoding="utf-8")):
        if language not in NOT_RUN:
            assert language in runners, f"a block does not say what it is:\n{text}"
            runners[language](text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)", prose):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
