"""Words what stands in the legend for a solver, who knows none of the genre's names."""

import re
from collections import Counter
from collections.abc import Mapping

from pzc.compiler.model.genre import Genre
from pzc.compiler.model.styles import BLANK, Label, Look, read_labels
from pzc.compiler.model.values import GridName, Shape, Value, ordered
from pzc.grammar.escaping import escaped
from pzc.pictures.contents import Content
from pzc.pictures.marks import Caption
from pzc.pictures.plane import Plane
from pzc.pictures.wording import in_words, members, text_of, unhyphenated

_PICTURE = re.compile(r"[#.o@]+(/[#.o@]+)*")
_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_LONGEST_ARROW = 20


def labels_of(genre: Genre) -> dict[str, str]:
    """Each name's `label`, or else the sentence of its layer."""
    found = {name: x.sentence.rstrip(".") for name, x in genre.layers.items() if x.sentence}
    found |= {name: label.words for name, label in read_labels(genre).items()}
    return {name: escaped(words) for name, words in found.items()}


def grid_label(genre: Genre, path: str) -> str:
    """What is printed over a grid of this genre. The path of a grid in a grid has a dot."""
    name, _, rest = path.partition(".")
    label = read_labels(genre).get(name, Label(in_words(name))).words
    inner = grid_label(genre.grids[name], rest) if rest else ""
    return ": ".join(filter(None, (escaped(label), inner)))


def labelled(genre: Genre, contents: list[Content]) -> list[Content]:
    labels = read_labels(genre)
    grids = tuple((name, grid_label(genre, name) or name) for name in genre.grids)
    return [x._replace(label=labels.get(x.name), grids=grids) for x in contents]


def finished_caption(caption: Caption, labels: Mapping[str, str]) -> Caption:
    """With its label, and with no character that does not print."""
    return caption._replace(
        text=escaped(caption.text),
        label=labels.get(caption.name) if caption.label is None else caption.label,
        words=caption.words and escaped(caption.words),
        pictures=tuple((escaped(label), escaped(x)) for label, x in caption.pictures),
    )


def caption_of(plane: Plane, content: Content, look: Look, value: Value) -> Caption:
    """`value` is all of the content's, or the part of it that has no place on the board."""
    styles = {style.name for style in look}
    items = members(value) or (value,)
    counted = Counter(item for item in items if isinstance(item, Shape))
    if counted.total() == len(items):
        shapes = tuple(sorted(counted.items(), key=lambda pair: -len(pair[0].points)))
        style = "ship" if "ship" in styles and plane.square else ""
        return Caption(content.name, "", shapes, content.role, style=style)
    wording = _Wording(plane, content, look)
    pairs = [(x, value[x]) for x in ordered(value)] if isinstance(value, dict) else None
    entries = pairs or [(None, item) for item in items]
    caption = Caption(content.name, text_of(value, False, plane.board), role=content.role)
    style, pictures = _pictures(plane, styles, [item for _, item in entries])
    if pictures:
        keys = (wording.spelled(key) if pairs else "" for key, _ in entries)
        return caption._replace(pictures=tuple(zip(keys, pictures)), style=style)
    if value is True and content.label and content.label.words:
        return caption._replace(words="")
    words = ", ".join(wording.entry(*entry) for entry in entries)
    return caption._replace(words=unhyphenated(words) if "unhyphenated" in styles else words)


def _pictures(plane: Plane, styles: set[str], items: list[Value]) -> tuple[str, list[str]]:
    """The style and the text of each item's picture, if all can be drawn."""
    parts = [members(item) or () for item in items]
    texts = [text_of(item, False, plane.board) for item in items]
    if all(type(x) is int for own in parts for x in own):
        if "dominoes" in styles and all(len(own) == 2 for own in parts):
            return "dominoes", texts
        is_short = all(abs(x) <= _LONGEST_ARROW for own in parts for x in own if type(x) is int)
        if "vectors" in styles and is_short and all(own and len(own) % 2 == 0 for own in parts):
            return "vectors", texts
    shapes = plane.square and all(isinstance(item, Shape) for item in items)
    if all(map(_PICTURE.fullmatch, texts)) and (shapes or "sketch" in styles):
        return "dot" * ("dot" in styles), texts
    return "", []


class _Wording:
    """Spells keys and values by the look, and puts them into the form of the label."""

    def __init__(self, plane: Plane, content: Content, look: Look) -> None:
        self.board = plane.board
        self.form = content.label.form if content.label else ""
        self.grids = dict(content.grids)
        self.spellings: dict[Value, str] = {}
        for style in look:
            if style.name == "letters":
                self.spellings.update(enumerate(style.text or _LETTERS, 1))
            for inner in style.inner if style.name == "when" else ():
                self.spellings |= dict.fromkeys(style.values, inner.text) if inner.text else {}

    def spelled(self, value: Value, nested: bool = True) -> str:
        if isinstance(value, GridName):
            return self.grids.get(value.name, value.name)
        if items := members(value):
            texts = list(map(self.spelled, items))
            return f"({' '.join(texts)})" if nested else ", ".join(texts)
        is_plain = type(value) in (int, str)
        return (is_plain and self.spellings.get(value)) or text_of(value, nested, self.board)

    def entry(self, key: Value, value: Value) -> str:
        """A form that would leave out the key or an item is not used."""
        items, blanks = members(value) or (), set(re.findall(BLANK, self.form))
        numbers = {str(i) for i in range(1, len(items) + 1)}
        has_value = blanks == {""} or (bool(numbers) and blanks == numbers)
        if not has_value or (key is not None and "{key}" not in self.form):
            return " = ".join(map(self.spelled, (value,) if key is None else (key, value)))

        def filled(blank: re.Match[str]) -> str:
            if blank[1] is None:
                return self.spelled(key)
            return self.spelled(items[int(blank[1]) - 1] if blank[1] else value, nested=False)

        return re.sub(rf"{BLANK}|\{{key\}}", filled, self.form)
