"""A slip in a real file or link gives a result or a diagnostic, and never another exception."""

from random import Random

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
