"""The library's genres, described as plain data."""

from dataclasses import dataclass
from pathlib import Path

from pzc import genres
from pzc.compiler import model
from pzc.compiler.loader import library_genre

_BUILDING_BLOCKS = "common"


@dataclass(frozen=True, kw_only=True)
class Genre:
    """The dicts take a name to its sentence, which may be empty. Inherited items are included."""

    name: str
    family: str
    description: str
    extends: tuple[str, ...]
    givens: dict[str, str]
    answers: dict[str, str]
    rules: dict[str, str]
    clues: dict[str, str]


def list_genres() -> list[Genre]:
    """The genres of the library, by name."""
    files = Path(genres.__file__).parent.glob("*/*.pz")
    names = sorted(file.stem for file in files if file.parent.name != _BUILDING_BLOCKS)
    return list(map(describe_genre, names))


def describe_genre(name: str) -> Genre:
    genre = library_genre(name)
    parts = [("", genre), *((f"{grid}.", each) for grid, each in genre.grids.items())]

    def layers(role: str) -> dict[str, str]:
        return {
            prefix + name: layer.sentence
            for prefix, part in parts
            for name, layer in part.layers.items()
            if layer.role == role
        }

    return Genre(
        name=genre.name,
        family=Path(genre.span.source.name).parent.name,
        description=genre.description,
        extends=genre.parents,
        givens=layers("given"),
        answers=layers("answer"),
        rules={p + name: rule.sentence for p, part in parts for name, rule in part.rules.items()},
        clues={p + name: _sentences(c) for p, part in parts for name, c in part.clues.items()},
    )


def _sentences(clue: model.Clue) -> str:
    readings = [each.sentence for each in (clue.decode, clue.read, clue.blank) if each]
    return "; ".join(filter(None, [clue.sentence, *readings]))
