"""The text of a `lines` layer: a picture of each place's exits, or a list of paths."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import pairwise

from pzc.compiler.data.limits import MAX_TOKENS, too_large
from pzc.compiler.data.places import entrances, place_label, place_word, read_place
from pzc.compiler.data.words import Word, Words, joined
from pzc.compiler.model.boards.board import COMPASS, Board, Pair
from pzc.compiler.model.values import Drawing, Place
from pzc.grammar.diagnostics import PzError

GLYPHS = {
    "─": "e,w",
    "│": "n,s",
    "┌": "e,s",
    "┐": "s,w",
    "└": "n,e",
    "┘": "n,w",
    "┼": "n,s/e,w",
    "╵": "n",
    "╶": "e",
    "╷": "s",
    "╴": "w",
    "├": "n,e,s",
    "┤": "n,s,w",
    "┬": "e,s,w",
    "┴": "n,e,w",
    "╱": "ne,sw",
    "╲": "se,nw",
    "╳": "ne,sw/se,nw",
}
_GLYPH_OF = {exits: glyph for glyph, exits in GLYPHS.items()}
_SPELLED = GLYPHS | {"ns": "n,s", "ew": "e,w", "-": "e,w", "|": "n,s", "+": "n,s/e,w"}


def separated(row: Words) -> Words:
    """Line characters need no spaces between them."""
    words: Words = []
    for word in row:
        if len(word.text) > 1 and all(sign in GLYPHS or sign in "._" for sign in word.text):
            if len(words) + len(word.text) > MAX_TOKENS:
                raise too_large(word.span)
            for at, sign in enumerate(word.text, word.span.start):
                words.append(Word(sign, word.span._replace(start=at, end=at + 1)))
        else:
            words.append(word)
    return words


def _exits(board: Board, place: Place) -> dict[str, Place]:
    found = {}
    with suppress(PzError):  # the board has no directions here, or no outside
        steps = {way: board.step(place, way) for way in board.ways_at(place)}
        found = {way: ahead for way, ahead in steps.items() if ahead}
        found |= {
            way: side
            for way in steps
            if (side := entrances(board).get((place, way))) and way not in found
        }
    return found


def _link(a: Place, b: Place) -> Pair:
    return (a, b) if a < b else (b, a)


def read_drawing(
    board: Board,
    tokens: Iterable[tuple[Place, Word]],
    paths: list[Words],
    stubs: list[tuple[Place, ...]] | None = None,
) -> Drawing:
    """With `stubs`, an exit that nothing meets is noted there, and lines may meet unpaired."""
    exits: dict[tuple[Place, Place], Word] = {}
    through: dict[Place, tuple[Place, Place]] = {}
    for place, word in tokens:
        passes = _SPELLED.get(word.text.lower(), word.text.lower()).split("/")
        for ways in (text.split(",") for text in passes):
            if not set(ways) <= set(COMPASS) or (len(passes) > 1 and len(ways) != 2):
                message = f"expected a line's exits, such as `┌` or `e,s`, but found `{word.text}`"
                raise word.refused("E0213", message)
            ends = []
            for way in ways:
                ahead = _exits(board, place).get(way)
                if ahead is None and stubs is not None:
                    stubs.append((place,))
                    continue
                if ahead is None:
                    message = f"no line can go {way} from {place_label(board, place)}"
                    raise word.refused("E0213", message)
                exits[place, ahead] = word
                ends.append(ahead)
            if len(ends) == 2:
                through[place] = (ends[0], ends[1])
    for (place, ahead), word in list(exits.items()):
        if ahead.kind != "side" and (ahead, place) not in exits:
            if stubs is not None:
                stubs.append((place, ahead))
                del exits[place, ahead]
                continue
            here, there = place_label(board, place), place_label(board, ahead)
            raise word.refused("E0213", f"the line from {here} to {there} is not met there")
    links = {_link(*pair): word for pair, word in exits.items()}
    for item in paths:
        word = joined(item, " ")
        texts = re.split(r"[-−–]", word.text)
        steps = [read_place(board, Word(text.strip(), word.span)) for text in texts]
        path = [place for place in steps if isinstance(place, Place)]
        if len(path) < max(2, len(steps)):
            raise word.refused("E0213", "a path needs two places or more, as in `r1c1-r1c2`")
        for a, b in pairwise(path):
            if a == b or _link(a, b) in links:
                here, there = place_label(board, a), place_label(board, b)
                raise word.refused("E0213", f"this path repeats itself from {here} to {there}")
            links[_link(a, b)] = word
        path += path[1:2] if path[0] == path[-1] else []
        through |= {place: (a, b) for a, place, b in zip(path, path[1:], path[2:])}
    return Drawing(frozenset(links), frozenset(_joins(board, links, through, stubs is None)))


def _joins(
    board: Board, links: dict[Pair, Word], through: dict[Place, Pair], strict: bool
) -> Iterable[Pair]:
    for place, around in _neighbours(links).items():
        if len(around) != 4 or not (strict or place in through):
            continue
        if place not in through:
            message = f"four links meet at {place_label(board, place)}: say which pairs join"
            advice = "write `┼` or `n,e/s,w`, or run one path through it"
            raise links[_link(place, around[0])].refused("E0213", message, advice)
        pair = through[place]
        first = pair if around[0] in pair else [other for other in around if other not in pair]
        yield place, max(first)


def _neighbours(links: Iterable[Pair]) -> dict[Place, list[Place]]:
    found: dict[Place, list[Place]] = {}
    for a, b in sorted(links):
        found.setdefault(a, []).append(b)
        found.setdefault(b, []).append(a)
    return found


def _passes(drawing: Drawing) -> dict[Place, list[list[Place]]]:
    partners = dict(drawing.joins)
    passes = {}
    for place, around in _neighbours(drawing.links).items():
        passes[place] = [around]
        if len(around) == 4 and partners.get(place) in around[1:]:
            first = [around[0], partners[place]]
            passes[place] = [first, [other for other in around if other not in first]]
    return passes


def exit_tokens(board: Board, drawing: Drawing) -> dict[Place, str] | None:
    """None if some link is not a step in a direction."""
    tokens = {}
    for place, passes in _passes(drawing).items():
        if place.kind == "side":
            if any(other.kind == "side" for ends in passes for other in ends):
                return None
            continue
        ways = {ahead: way for way, ahead in _exits(board, place).items()}
        if not all(other in ways for ends in passes for other in ends):
            return None
        numbers = sorted(sorted(COMPASS.index(ways[other]) for other in ends) for ends in passes)
        text = "/".join(",".join(COMPASS[number] for number in ends) for ends in numbers)
        tokens[place] = _GLYPH_OF.get(text, text) if len(board.directions) == 4 else text
    return tokens


def path_texts(board: Board, drawing: Drawing) -> list[str]:
    onward = {
        (before, place): after
        for place, passes in _passes(drawing).items()
        for ends in passes
        if len(ends) == 2
        for before, after in (ends, ends[::-1])
    }
    steps = sorted(step for a, b in drawing.links for step in ((a, b), (b, a)))
    left = set(drawing.links)
    texts = []
    for a, b in sorted(steps, key=lambda step: step[::-1] in onward):  # loose ends first
        path = [a]
        while _link(a, b) in left:
            left.remove(_link(a, b))
            path.append(b)
            a, b = b, onward.get((a, b), a)
        if len(path) > 1:
            texts.append("-".join(place_word(board, place) for place in path))
    return texts
