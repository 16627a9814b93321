"""Letters the marks that only their hue tells apart, for a printer that has none."""

import re
from collections.abc import Iterator
from itertools import combinations, count
from typing import NamedTuple

from pzc.compiler.model.values import Value
from pzc.pictures.colours import PAINTS, grey_level, hue_of, paint
from pzc.pictures.likeness import nested_styles, printed_colour
from pzc.pictures.marks import Caption, Entry, Mark, Panel

# The least difference in grey that shows: between two areas, and between two thin strokes.
_AREAS_APART, _STROKES_APART = 70, 130


class _Hue(NamedTuple):
    """One name's marks of one colour."""

    name: str
    colour: str


def lettered_hues(panel: Panel) -> tuple[dict[Mark, str], list[Caption]]:
    """The letter of each mark that needs one, and the key to them."""
    hued = [mark for mark in panel.marks if mark.kind != "pencil" and _hue_word(mark)]
    if not hued:
        return {}, []
    doubtful = set(_alike_in_grey(panel))
    hued = [m for m in hued if _Hue(m.name, m.colour) in doubtful or _tells_a_value(panel, m)]
    words = _words(panel, hued)
    letters: dict[str, str] = {}
    for word in sorted(set(words.values())):
        letters[word] = next(x for x in _abbreviations(word) if x not in letters.values())
    key = ", ".join(f"{letter} = {word}" for word, letter in letters.items())
    found = {mark: letters[words[_Hue(mark.name, mark.colour)]] for mark in hued}
    return found, [Caption("colours", key, role=hued[0].role, label="Colours")] if hued else []


def _hue_word(mark: Mark) -> str:
    hue = hue_of(paint(mark.colour)) if mark.colour else ""
    return mark.colour if hue and mark.colour in PAINTS else hue


def _alike_in_grey(panel: Panel) -> Iterator[_Hue]:
    entries: dict[Entry, list[Mark]] = {}
    for mark in panel.marks:
        entries.setdefault(mark.entry, []).append(mark)
    rivals: dict[tuple[Value, ...], dict[_Hue, Mark]] = {}
    for marks in entries.values():
        is_text = all(mark.kind == "text" for mark in marks)
        # A value in a corner, such as a cage's total, does not say what kind of thing it is.
        telling = (mark for mark in marks if is_text or mark.kind != "text" or not mark.slot)
        whole = frozenset(_form(mark, is_text, panel.has_lanes) for mark in telling)
        for mark in marks:
            alike = rivals.setdefault((whole, _form(mark, is_text, panel.has_lanes)), {})
            alike[_Hue(mark.name, mark.colour)] = mark
    for alike in rivals.values():
        for (one, a), (two, b) in combinations(alike.items(), 2):
            if one.colour != two.colour and _is_close(a, b):
                yield from (one, two)


def _form(mark: Mark, is_text: bool, has_lanes: bool) -> tuple[Value, ...]:
    """All that shows of a mark but its colour, and the value that it happens to have."""
    form = re.sub(r"\w+", "0", mark.form) if is_text else mark.form
    size = round(mark.size * 3) * (mark.kind == "symbol")
    is_printed = mark.role == "given" or mark.kind == "fill"
    form += mark.way * (mark.form == "triangle")
    return mark.kind, form, mark.slot, size, mark.place.kind, mark.rank * has_lanes, is_printed


def _is_close(a: Mark, b: Mark) -> bool:
    is_ground = a.kind == "fill" or a.form == "band"
    one, two = (grey_level(paint(printed_colour(mark), is_ground)) for mark in (a, b))
    apart = _AREAS_APART if is_ground else _STROKES_APART
    return bool(_hue_word(a) and _hue_word(b)) or abs(one - two) < apart


def _tells_a_value(panel: Panel, mark: Mark) -> bool:
    """Then it must be named even if it is the only hue in this puzzle."""
    styles = list(nested_styles(panel.looks.get(mark.name, ())))
    own = {(x.name, x.way, x.text) for x in styles if x.colour == mark.colour}
    if not own:
        return _value_of(panel, mark) == mark.colour
    others = (x for x in styles if x.colour not in ("", mark.colour) and hue_of(paint(x.colour)))
    return any((x.name, x.way, x.text) in own for x in others)


def _value_of(panel: Panel, mark: Mark) -> Value:
    return panel.values[mark.name][1].get(mark.key) if mark.name in panel.values else None


def _words(panel: Panel, marks: list[Mark]) -> dict[_Hue, str]:
    """A colour that has only a code goes by its value, such as "cyan", or by its name's label."""
    values, hues = {}, {}
    for mark in marks:
        value, hue = _value_of(panel, mark), _Hue(mark.name, mark.colour)
        if type(value) is str and re.fullmatch("[a-z]{3,}", value) and _tells_a_value(panel, mark):
            values[hue] = value
        elif mark.colour not in PAINTS and panel.labels.get(mark.name):
            values[hue] = panel.labels[mark.name]
        else:
            hues[hue] = _hue_word(mark)
    for hue, word in hues.items():
        is_shared = any(hues[other] == word and other.colour != hue.colour for other in hues)
        label = panel.labels.get(hue.name) or hue.name.replace("_", " ")
        values[hue] = f"{word} ({label})" if is_shared else word
    return values


def _abbreviations(word: str) -> Iterator[str]:
    yield word[0].upper()
    yield from (word[0].upper() + letter for letter in word[1:] if letter.isalpha())
    yield from (f"{word[0].upper()}{number}" for number in count(2))
