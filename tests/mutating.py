"""Slips in real puzzles, genres and links, followed as far as a formula and a picture."""

import re
from contextlib import contextmanager, suppress
from pathlib import Path

from front_end import assert_authors_mistake

from pzc.analysis.pipeline import build_graph
from pzc.compiler.data import read_puzzle, write_puzzle
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import library_path, open_text
from pzc.encoders import Encoding
from pzc.formats.puzzlink import read_url, write_url
from pzc.grammar.diagnostics import PzError
from pzc.outputs.drawing import draw_svg, draw_text

CORPUS = sorted(
    path
    for path in (Path(__file__).parents[1] / "corpus").glob("*/*.pz")
    if path.parent.name != "rounds"
)
BUDGET = 300_000
_TOKEN = re.compile(r'\w+|"[^"\n]*"|\s+|[=<>!-][=>]|\.\.|.')
_ODD = ("", "0", "-1", "99", "?", "_", "-", "#", "none", "true", "[]", '""', "r9c99", "cells", "²")


def with_its_genre(path):
    """A corpus file after its genre's text, so that a slip may fall in either."""
    text = path.read_text(encoding="utf-8")
    source = library_path(path.stem)
    rules = Path(source).read_text(encoding="utf-8") if source else "pz 1\n"
    return re.sub(r"(?m)^ *# .*\n", "", rules + "\n" + re.sub(r"(?m)^pz 1$", "", text))


def mutated(text, random):
    if random.random() < 0.15:
        lines = text.splitlines(keepends=True)
        lines[random.randrange(len(lines))] = random.choice(["", random.choice(lines)])
        return "".join(lines)
    tokens = _TOKEN.findall(text)
    solid = [at for at, token in enumerate(tokens) if token.strip()]
    words = [at for at in solid if tokens[at][0].isalnum()]
    for _ in range(random.choice((1, 1, 2))):
        # A word for a word keeps the syntax, so that the later stages get their share.
        places = random.choice((words, words, solid))
        other = tokens[random.choice(places)]
        tokens[random.choice(places)] = random.choice((other, other, random.choice(_ODD)))
    return "".join(tokens)


def mutated_link(link, random):
    start = link.index("?") + 1 if random.random() < 0.2 else link.index("/", link.index("?"))
    at = random.randrange(start, len(link))
    signs = random.choices("0123456789abcdefghijklmnopqrstuvwxyzAZ-+=%*$@._/:é ", k=2)
    return link[:at] + "".join(signs[: random.randrange(3)]) + link[at + random.randrange(3) :]


@contextmanager
def refusals():
    try:
        yield
    except PzError as refusal:
        assert_authors_mistake(refusal)


def follow(puzzle):
    """A stage may refuse the puzzle. Any other exception is a fault."""
    for stage in (write_puzzle, write_url):
        with refusals():
            stage(puzzle)
    for draw in (draw_text, draw_svg):
        with refusals():
            draw(puzzle, [puzzle.solution] if puzzle.solution else [])
    if puzzle.solution:
        with refusals():
            Evaluation(puzzle, puzzle.solution).violations()
    Encoding(build_graph(puzzle, BUDGET), True)


def text_is_grounded(text):
    try:
        document = open_text(text)
        for number in range(min(1, len(document.titles))):
            follow(read_puzzle(document.draft(number)))
    except PzError as refusal:
        assert_authors_mistake(refusal)
        return False
    return True


def link_is_grounded(link):
    try:
        follow(read_url(link))
    except PzError as refusal:
        assert_authors_mistake(refusal)
        return False
    return True


def links_of(paths):
    for path in paths:
        with suppress(PzError):
            yield write_url(read_puzzle(open_text(path.read_text(encoding="utf-8")).draft(0)))
