"""A genre's rules in words, for links."""

from collections.abc import Container, Iterator

from pzc.analysis.idle import is_idle
from pzc.compiler.model.genre import Clue, Genre, Puzzle, Reading, Rule
from pzc.formats.glosses import glosses


def puzzle_rules(puzzle: Puzzle) -> Iterator[tuple[str, list[str]]]:
    """For the puzzle and then each of its grids, a heading (perhaps empty) and the rules.

    Clues and givens that the puzzle does not use are left out, with the rules that wait for them.
    A solver needs every other rule, so one without a sentence is quoted.
    """
    for prefix, part in puzzle.with_grids():
        genre = part.genre
        used = [name for name, clue in genre.clues.items() if part.data.get(name) or clue.blank]
        items = (x for x in _items(genre, used) if not (type(x) is Rule and is_idle(x, part)))
        rules = [item.sentence or " ".join(item.span.text.split()) for item in items]
        givens = (x for x in genre.layers.values() if x.sentence and part.data.get(x.name))
        rules += [f"{layer.name.replace('_', ' ')}: {layer.sentence}" for layer in givens]
        rules += list(glosses(part, " ".join([genre.description, *rules])))
        yield ": ".join(filter(None, (prefix[:-1], genre.description))), rules


def _items(genre: Genre, clues: Container[str]) -> Iterator[Rule | Clue | Reading]:
    yield from genre.rules.values()
    for name, clue in genre.clues.items():
        if name in clues:
            yield from filter(None, (clue, clue.decode, clue.read, clue.blank))
