"""The values that the marks at a place may stand for: the way back from pictures/styles.py.

These are only suggestions. Too many cost time, and too few leave a mark unread.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product
from string import ascii_uppercase

from pzc.compiler.data.declared import COLLECTIONS, collect
from pzc.compiler.evaluate.scope import Scope
from pzc.compiler.model.boards.board import COMPASS
from pzc.compiler.model.genre import Clue, Layer, Type
from pzc.compiler.model.styles import Look
from pzc.compiler.model.values import UNKNOWN, Place, Value
from pzc.pictures.likeness import nested_styles
from pzc.pictures.marks import Mark
from pzc.pictures.printed import options_at
from pzc.pictures.styles import SIGNS
from pzc.pictures.wording import ARROWS, places_in

_MOST_TUPLES = 2000
_MOST_SHARED = 6
_PLAIN = {printed: plain for plain, printed in (*SIGNS.items(), *ARROWS.items())} | {"×": "x"}
_WORD = re.compile(r"-?[0-9]+|[^\W\d]+|[^\s,()]")
# The words that draw a symbol, beside its own name, colour and direction.
_SPELLINGS = {"waves": ("water",), "inequality": ("<", ">"), "slash": ("/", "\\")}
_SPELLINGS |= {"bar": ("h", "v", "+")}


def values_in(
    scope: Scope, target: Layer | Clue, look: Look, key: Value, marks: Sequence[Mark]
) -> list[Value]:
    """Values of the target's type that might be drawn as some of these marks."""
    kind, styles = target.type, list(nested_styles(look))
    alphabets = [style.text or ascii_uppercase for style in styles if style.name == "letters"]
    zeros = [style.text or "0" for style in styles if style.name == "zero"]
    named = [value for style in styles if style.name == "when" for value in style.values]
    found: list[Value]
    if kind.kind == "among" and (options := options_at(scope, target, key)) is not None:
        found = list(options)
    elif kind.kind == "cell":
        found = [x for at in places_in(key) for x in scope.puzzle.board.surrounding.get(at, ())]
    else:
        joined = any(style.name == "joined" and not style.text for style in styles)
        found = [*_Suggester(marks, alphabets, zeros, joined).values(kind), *named]
    if kind.kind != "bool" or kind.optional or isinstance(target, Clue):
        found += [UNKNOWN, None] if kind.optional else [UNKNOWN]
    return list(dict.fromkeys(found))


class _Suggester:
    def __init__(
        self, marks: Sequence[Mark], alphabets: list[str], zeros: list[str], joined: bool
    ) -> None:
        self.marks, self.alphabets, self.zeros, self.joined = marks, alphabets, zeros, joined

    def values(self, kind: Type) -> Iterator[Value]:
        if kind.kind == "bool":
            yield True
        elif kind.kind == "dir":
            yield from COMPASS
        elif kind.kind in COLLECTIONS:
            for words in self._sequences():
                yield from (
                    collect(kind, x) for x in self._each([kind.parts[0]] * len(words), words)
                )
        elif kind.kind == "tuple":
            for words in self._sequences():
                if len(words) == len(kind.parts):
                    yield from self._each(kind.parts, words)
            parts = (dict.fromkeys([*self.values(part), UNKNOWN]) for part in kind.parts)
            yield from islice(product(*parts), _MOST_TUPLES)
        else:
            yield from (value for word in self._words() for value in self._read(kind, word))

    def _each(self, kinds: Sequence[Type], words: Sequence[str]) -> Iterator[tuple[Value, ...]]:
        return islice(product(*map(self._read, kinds, words)), _MOST_TUPLES)

    def _read(self, kind: Type, word: str) -> list[Value]:
        """What one word may mean as an item of this type."""
        if word == "?":
            return [UNKNOWN]
        if kind.kind == "tuple":
            words = _WORD.findall(word)
            return list(self._each(kind.parts, words)) if len(words) == len(kind.parts) else []
        numbers: list[Value] = [int(word)] if re.fullmatch(r"-?[0-9]{1,99}", word) else []
        numbers += [x.index(word) + 1 for x in self.alphabets if len(word) == 1 and word in x]
        numbers += [0] * (word in self.zeros)
        symbols: list[Value] = list(dict.fromkeys((_PLAIN.get(word, word), word)))
        if kind.kind in ("symbol", "dir"):
            return symbols
        return numbers if kind.kind == "int" else numbers or symbols

    def _words(self) -> Iterator[str]:
        """Each word that may be a whole value, or one item of a tuple."""
        for mark in self.marks:
            words = [mark.form, mark.colour, mark.way, *mark.items, *_SPELLINGS.get(mark.form, ())]
            if mark.kind == "text":
                words += _WORD.findall(mark.form)
            elif mark.form == "half":
                words += "1234"
            yield from filter(None, words)

    def _sequences(self) -> Iterator[Sequence[str]]:
        """Each run of words that may be the items of a list."""
        yield ()
        texts = [mark for mark in self.marks if mark.kind == "text"]
        for mark in self.marks:
            if mark.items or (mark.kind == "symbol" and mark.way):
                yield mark.items or [mark.way]
        yield [way for mark in self.marks if mark.form == "spoke" for way in mark.items]
        for mark in texts:
            whole, apart = [mark.form], list(mark.form)
            yield from (apart, whole) if self.joined else (whole, apart)
            yield _WORD.findall(mark.form)
            yield re.findall(r"\w+|\?", mark.form)  # `joined`, with anything between
        in_slot = {mark.slot: mark.form for mark in texts}
        yield [in_slot.get(way, "?") for way in "nesw"]
        if texts and texts[0].place.kind == "side":
            yield from _runs(texts[0].place, texts)


def _runs(side: Place, texts: list[Mark]) -> Iterator[list[str]]:
    """Outside the board, several names may share a stack: so each part, in reading order."""
    before = side.row < 0 or side.column < 0
    stack = [mark.form for mark in sorted(texts, key=lambda mark: mark.rank, reverse=before)]
    ends = range(len(stack) + 1)
    # Trying every part of a long stack would be slow, so only a few items are left to others.
    return (stack[i:j] for i, j in combinations(ends, 2) if len(stack) - (j - i) <= _MOST_SHARED)
