"""The library reads well: in its files, in `pzc genres` and in explanations."""

import pytest
from library import FAMILY, ROOT

from pzc.compiler.load import open_file

COLUMNS = 100


def test_lines_fit_the_page():
    too_long = [
        f"{path.name}:{number}"
        for path in sorted(ROOT.glob("genres/**/*.pz"))
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > COLUMNS
    ]
    assert too_long == []


def without_a_sentence(genre):
    items = [*genre.rules.items(), *genre.clues.items()]
    for name, clue in genre.clues.items():
        items += [(f"read {name}", clue.read), (f"blank {name}", clue.blank)]
    return [name for name, item in items if item is not None and not item.sentence]


@pytest.mark.parametrize("name", FAMILY)
def test_everything_is_said_in_words(name):
    for genre in open_file(ROOT / "genres" / FAMILY[name] / f"{name}.pz").genres.values():
        assert genre.description, genre.name
        assert without_a_sentence(genre) == [], genre.name
