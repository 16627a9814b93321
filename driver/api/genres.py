"""The genres of the library or of a file, described as plain data."""

import os
from dataclasses import asdict, dataclass
from pathlib import Path
from zlib import crc32

from pzc.compiler.load import library_names, library_path
from pzc.compiler.model import genre as model
from pzc.grammar.cache import cached
from pzc.grammar.expressions import Const
from pzc.grammar.recursion import room_to_recurse
from pzc.inputs.genres import find_genres
from pzc.version import VERSION

BUILDING_BLOCKS = "common"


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
    declarations: dict[str, str]  # of each given, answer and clue: where it stands, and its type
    other_names: tuple[str, ...] = ()  # from `aka`, and its puzz.link ids


@room_to_recurse()
def list_genres() -> list[Genre]:
    """The genres of the library, by name."""
    names = [name for name in library_names() if _family(name) != BUILDING_BLOCKS]
    # Loading every genre takes seconds, so the list is kept until one of its sources changes.
    sources = [__file__, *filter(None, map(library_path, library_names()))]
    key = repr([VERSION, *((path, crc32(Path(path).read_bytes())) for path in sources)])
    fields = cached("genres", key, lambda: [asdict(describe_genre(name)) for name in names])
    return [Genre(**each) for each in fields]


@room_to_recurse()
def describe_genre(name: str | os.PathLike[str]) -> Genre:
    """`name` is one of the library's, `FILE.pz:NAME`, or `FILE.pz` for its last genre."""
    return described(find_genres(os.fspath(name))[-1])


def described(genre: model.Genre) -> Genre:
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
        family="" if genre.span.source.folder else _family(genre.name),
        description=genre.description,
        extends=genre.parents,
        givens=layers("given"),
        answers=layers("answer"),
        rules={p + name: rule.sentence for p, part in parts for name, rule in part.rules.items()},
        clues={p + name: _sentences(c) for p, part in parts for name, c in part.clues.items()},
        declarations={
            prefix + name: _declaration(item)
            for prefix, part in parts
            for name, item in (part.layers | part.clues).items()
            if not (isinstance(item, model.Layer) and item.role == "hidden")
        },
        other_names=_other_names(genre),
    )


def _other_names(genre: model.Genre) -> tuple[str, ...]:
    links = [x for x in genre.annotations if x.kind == "puzzlink" and x.genre == genre.name]
    ids = [head.value for link in links for head in link.heads if isinstance(head, Const)]
    names = [*genre.other_names, *(each for each in ids if isinstance(each, str))]
    return tuple(name for name in dict.fromkeys(names) if name != genre.name)


def _declaration(item: model.Layer | model.Clue) -> str:
    written, domain = item.type, item.domain
    plain = written.kind == "int" and not written.optional  # a clue may leave this type unsaid
    kind = "int" if plain else " ".join(written.span.text.split())
    if domain is None:
        return kind
    keys = " ".join(domain.source.span.text.split()) if domain.source else domain.kind
    return f"{keys}{', dir' if domain.aimed else ''} -> {kind}"


def _family(name: str) -> str:
    return Path(library_path(name) or "").parent.name


def _sentences(clue: model.Clue) -> str:
    readings = [each.sentence for each in (clue.decode, clue.read, clue.blank) if each]
    return "; ".join(filter(None, [clue.sentence, *readings]))
