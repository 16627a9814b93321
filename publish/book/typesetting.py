"""Sets a booklet with Typst, the `book` extra. Text reaches book.typ as JSON, never as markup."""

import json
import re
from collections.abc import Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from pzc.grammar.diagnostics import PzError, did_you_mean, error
from pzc.publish.book import paging
from pzc.publish.book.figures import Figure, Picture
from pzc.publish.book.paging import Card, Cells, Heights, Page, Row, Sheet
from pzc.publish.book.settings import PAPERS, Settings
from pzc.publish.book.tables import BAD_SETTING
from pzc.publish.book.wording import WORDS, Wording

Json = dict[str, Any]  # book.typ says what each holds
_FONT = "Libertinus Serif"  # it comes with Typst
_NOT_SHOWN = re.compile(r'the text `"(.*)"` could not be displayed|codepoint', re.DOTALL)


class Item(NamedTuple):
    """A card, before it is measured."""

    text: Json
    figure: Figure = Figure()
    chapters: tuple["Item", ...] = ()


class Section(NamedTuple):
    """It starts a new page, and has either a cover or items."""

    header: str = ""
    items: Sequence[Item] = ()
    cover: Json | None = None
    bookmark: str = ""


class Booklet(NamedTuple):
    name: str  # as in the running head
    sections: list[Section]
    cells: Cells


class Pdf(NamedTuple):
    content: bytes
    oversize: tuple[tuple[str, Sheet], ...]  # the items that need a larger sheet than the paper


def need_typst() -> None:
    if find_spec("typst") is None:
        advice = "install it with `pip install '.[book]'` in pzc's folder"
        raise error("E0791", "writing PDF needs the `book` extra", None, advice)


def check_fonts(settings: Settings) -> None:
    """Typst would pass over a font that it cannot find."""
    families = _fonts(settings).families()
    for font in settings.fonts:
        if font.text.lower() not in map(str.lower, families):
            advice = did_you_mean(font.text, families) or ("install it, or set `font_folder`",)
            raise error(BAD_SETTING, f"there is no font `{font.text}`", font.span, *advice)


def typeset(booklet: Booklet, settings: Settings) -> Pdf:
    paper, press = PAPERS[settings.paper], _Press(settings)
    listed = [item for section in booklet.sections for item in section.items]
    items = [each for item in listed for each in (item, *item.chapters)]
    language, _, region = settings.language.partition("-")
    words = Wording(settings.wording)
    data = {
        "title": settings.title,
        "name": booklet.name,
        "language": language,
        "region": region or None,
        "fonts": [*(font.text for font in settings.fonts), _FONT],
        "paper": paper,
        "two_sided": settings.two_sided,
        "words": {name: words(name) for name in WORDS},
        "spaces": paging.SPACES,
        "widths": [paging.column_width(paper, n + 1) for n in range(booklet.cells.columns)],
        "cards": [item.text for item in items],
    }
    cards = (
        Card(number, item.figure, [Heights(*each) for each in heights])
        for number, (item, heights) in enumerate(zip(items, press.measure(data)))
    )

    def card_for(item: Item) -> Card:
        return next(cards)._replace(chapters=tuple(map(card_for, item.chapters)))

    sections, pages = [], list[Page]()
    for section in booklet.sections:
        own = paging.paginate(list(map(card_for, section.items)), paper, booklet.cells)
        pages += own
        laid = [{"sheet": page.sheet, "rows": list(map(press.row, page.rows))} for page in own]
        sections.append(section._replace(items=())._asdict() | {"pages": laid})
    oversize = {
        items[page.rows[0].parts[0].card.number].text["bookmark"]: page.sheet
        for page in pages
        if sorted(page.sheet) != sorted(paper)
    }
    return Pdf(press.print(data | {"sections": sections}), tuple(oversize.items()))


class _Press:
    """Typst sees only the files that are kept here, in memory."""

    def __init__(self, settings: Settings) -> None:
        self._typst = import_module("typst")
        self._fonts = _fonts(settings)
        self._files = {"main.typ": Path(__file__).with_name("book.typ").read_bytes()}

    def measure(self, data: Json) -> list[list[list[float]]]:
        compiler = self._typst.Compiler(self._with(data), font_paths=self._fonts)
        heights: list[list[list[float]]] = json.loads(compiler.query("<heights>", "value", True))
        return heights

    def row(self, row: Row) -> list[Json]:
        return [
            {
                "card": part.card.number,
                "first": part.is_first,
                "last": part.is_last,
                "lines": [[self._picture(each, row.cell) for each in line] for line in part.lines],
            }
            for part in row.parts
        ]

    def print(self, data: Json) -> bytes:
        # PDF/A embeds every font, and refuses a character that no font has. It wants a date too,
        # which is fixed so that the same puzzles give the same bytes.
        options = {"pdf_standards": ["a-2b"], "timestamp": 0, "pdf_tags": False}
        try:
            return bytes(self._typst.compile(self._with(data), font_paths=self._fonts, **options))
        except self._typst.TypstError as problem:
            if shown := _NOT_SHOWN.search(problem.message):
                raise self._no_font(shown[1] or "", data) from None
            raise

    def _with(self, data: Json) -> dict[str, bytes]:
        text = json.dumps(data, ensure_ascii=False)
        return self._files | {"book.json": text.encode(errors="replace")}

    def _picture(self, picture: Picture, cell: float) -> Json:
        name = f"{len(self._files)}.svg"
        self._files[name] = picture.svg.encode()
        return {
            "file": name,
            "width": picture.width * cell,
            "height": picture.height * cell,
            "slot": paging.slot_width(picture, cell),
            "caption": picture.caption,
        }

    def _no_font(self, quoted: str, data: Json) -> PzError:
        text = re.sub(r"\\u\{(\w+)\}", lambda code: chr(int(code[1], 16)), quoted)
        codes = " ".join(f"U+{ord(character):04X}" for character in text)
        where = next(self._places(text, data), "the book")
        advice = "install a font that has it, such as Noto, or set `font_folder` in book.toml"
        return error("E0793", f"no font has `{quoted}` ({codes}), in {where}", None, advice)

    def _places(self, text: str, data: Json) -> Iterator[str]:
        rows = (row for each in data["sections"] for page in each["pages"] for row in page["rows"])
        for part in (part for row in rows for part in row):
            card = data["cards"][part["card"]]
            files = [self._files[each["file"]] for line in part["lines"] for each in line]
            if any(text in each for each in (*_texts(card), *map(bytes.decode, files))):
                yield f"`{card['bookmark']}`"
        yield from (f'"{each}"' for each in _texts(data) if text in each)


def _fonts(settings: Settings) -> Any:
    return import_module("typst").Fonts(font_paths=[each.text for each in settings.font_folders])


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
