"""A slip in a real file or link gives a result or a diagnostic, and never another exception."""

from random import Random

import pytest
from mutating import (
    CORPUS,
    link_is_grounded,
    links_of,
    mutated,
    mutated_link,
    text_is_grounded,
    with_its_genre,
)


def test_slips_in_puzzles_and_genres():
    random = Random(1)
    texts = (mutated(with_its_genre(path), random) for path in random.choices(CORPUS, k=80))
    assert set(map(text_is_grounded, texts)) == {True, False}


def test_slips_in_links():
    random = Random(1)
    links = random.choices(list(links_of(random.sample(CORPUS, 40))), k=80)
    assert {link_is_grounded(mutated_link(link, random)) for link in links} == {True, False}


SOUND = """pz 1
puzzle:
    board: 2x1
    answer shaded: cell -> bool
    rule joined: connected(shaded)
    rule seen: for c in cells: count(shaded[ray(c, "n")]) < 2
"""
PINNED = SOUND + "    solution:\n        shaded: r1c1\n"


@pytest.mark.parametrize("fault", [KeyError, AttributeError, IndexError, TypeError])
@pytest.mark.parametrize(
    ("text", "function"),
    [
        (SOUND, "pzc.grammar.tokens._Layout._mark"),
        (SOUND, "pzc.compiler.load.resolver.Resolver._find"),
        (SOUND, "pzc.compiler.check.inference.Inference.bind"),
        (PINNED, "pzc.compiler.evaluate.groups.components"),
        (SOUND, "pzc.compiler.model.boards.rectangle.RectangleBoard.ray"),
    ],
    ids=["parse", "resolve", "type", "evaluate", "ground"],
)
def test_a_fault_in_any_stage_would_be_noticed(monkeypatch, text, function, fault):
    def broken(*_, **__):
        raise fault("planted")

    assert text_is_grounded(text)
    monkeypatch.setattr(function, broken)
    with pytest.raises((fault, AssertionError), match="planted"):
        text_is_grounded(text)
