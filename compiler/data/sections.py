"""Splits an entry into picture rows and list items, and later fits the rows to the board."""

from collections.abc import Iterator
from dataclasses import dataclass

from pzc.compiler.data import habits
from pzc.compiler.data.declared import COLLECTIONS, Target
from pzc.compiler.data.drawings import separated
from pzc.compiler.data.places import MARGINS, looks_like_place, with_numbered_places
from pzc.compiler.data.spreadsheet import Sheet, bare_rows, read_sheet
from pzc.compiler.data.words import Word, Words, counted, row_words, scan
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Clue, Entry
from pzc.compiler.model.values import Place
from pzc.grammar.diagnostics import Diagnostic, PzError, error
from pzc.grammar.expressions import Name
from pzc.grammar.source import Span

_LINE_SIDES = {"side": MARGINS, "row": ("left", "right"), "column": ("top", "bottom")}


@dataclass(slots=True)
class Section:
    """A split entry. `layout` is what `rows` stand on: "cell", "vertex", "fine" or a margin."""

    entry: Entry
    target: Target | None  # None for the board
    items: list[Words]
    rows: list[Words]
    layout: str
    sheet: Sheet | None = None
    face: str = ""
    is_full_paste: bool = False  # clues in every cell, so empty ones may have been trimmed off

    @property
    def label(self) -> str:
        modifier = self.entry.modifier
        return self.entry.name + (
            " fine" if modifier == "fine" else "." * bool(modifier) + modifier
        )

    def extent(self, cells: int) -> int:
        """How many tokens span that many cells."""
        return {"fine": 2 * cells + 1, "vertex": cells + 1}.get(self.layout, cells)

    def cells_in(self, tokens: int) -> int:
        return {"fine": tokens // 2, "vertex": tokens - 1}.get(self.layout, tokens)


def picture_layout(target: Target) -> str:
    """What a plain picture of this layer stands on, or "" if it has none."""
    kind = target.type
    if target.domain is not None:
        source, name = target.domain.source, target.domain.kind
    elif kind.kind in ("partition", "lines"):
        source, name = kind.source, "listed"
    else:
        source, name = None, kind.parts[0].kind if kind.kind in COLLECTIONS else ""
    if name == "vertex" or (isinstance(source, Name) and source.name == "vertices"):
        return "vertex"
    return "cell" if name in ("cell", "room", "listed", "point") else ""


def cut(entry: Entry, target: Target | None) -> Section:
    body = scan(entry.body)
    domain = target.domain.kind if target and target.domain else ""
    modifier = entry.modifier.lower()
    items = [item for item in body.items if [word.text for word in item] != ["."]]
    section = Section(entry, target, items, body.rows, picture_layout(target) if target else "cell")
    listed = bool(items) and looks_like_place(with_numbered_places(items[0])[0].text)
    row_spans = body.row_spans
    if domain in _LINE_SIDES:
        if modifier and modifier not in _LINE_SIDES[domain]:
            raise _bad_modifier(section, [f"{entry.name}.{side}" for side in _LINE_SIDES[domain]])
        if modifier or (domain != "side" and (body.rows or (items and not listed))):
            section.layout = modifier or _LINE_SIDES[domain][0]
            section.rows = [[word for row in body.items + body.rows for word in row]]
            section.items = []
            assert target is not None
            habits.check_comments(body, target)
            if len(body.items) + len(body.rows) == 1:
                line = row_spans or [_line_of(body.items[0][0].span, entry.body)]
                section.sheet = read_sheet(line)
            return section
    elif modifier == "fine":
        if not section.layout and domain != "edge":
            raise _bad_modifier(section, [entry.name])
        section.layout = "fine"
    elif modifier:
        if section.layout != "cell":
            raise _bad_modifier(section, [entry.name])
        section.face = modifier
    may_be_bare = domain != "listed" or (len(items) > 1 and len(items[0]) > 2)
    if target and section.layout and may_be_bare and not body.rows and not listed:
        if not any(item[0].text[0] in "[({" for item in items):
            row_spans = bare_rows(entry.span, entry.body)
        if row_spans:
            section.rows, section.items = [row_words(row) for row in row_spans], []
    if target and not (row_spans and not body.rows):
        habits.check_comments(body, target)
    is_keyed = domain in ("cell", "vertex", "point", "room") or section.layout == "fine"
    has_keys = listed or body.rows or any(_may_be_key(item, is_keyed) for item in items)
    if target and (is_keyed or target.type.kind == "partition") and section.items and not has_keys:
        habits.check_bars(body, target)
    if section.face and (section.items or not section.rows):
        raise _bad_modifier(section, [entry.name])
    if section.rows and not section.layout:
        advice = {"edge": f"write `{entry.name} fine:`", "side": f"write `{entry.name}.top:`"}
        message = f"`{entry.name}` cannot be written as a plain picture"
        raise error("E0209", message, entry.span, advice.get(domain, "write it as a list"))
    section.sheet = read_sheet(row_spans, barred=bool(body.rows))
    if isinstance(target, Clue) and section.sheet is None:
        has_tabs = any("\t" in row.text.strip() for row in row_spans)
        section.is_full_paste = has_tabs and all(w.text != "." for r in section.rows for w in r)
    section.rows = habits.without_closing_bars(section.rows, target)
    if target and section.sheet is None:
        habits.check_separators(section.rows, target)
    if target and target.type.kind == "lines":
        section.rows = [separated(row) for row in section.rows]
    for row, span in zip(section.rows, row_spans):
        if not row and section.sheet is None:
            raise error("E0204", f"this row of `{section.label}` is empty", span)
    return section


def _may_be_key(item: Words, is_keyed: bool) -> bool:
    """A part in brackets, or the name of a cell on a graph."""
    first = item[0].text
    is_name = first[0].isalpha() and len(item) < 3 and len(first) < 16
    return first[0] in "[({" or (is_keyed and is_name)


def _line_of(word: Span, body: Span) -> Span:
    text = body.source.text
    start = max(body.start, text.rfind("\n", 0, word.start) + 1)
    line = text[start : body.end].split("\n")[0].split("#")[0]
    return Span(body.source, start, start + len(line))


def _bad_modifier(section: Section, forms: list[str]) -> PzError:
    advice = "write " + " or ".join(f"`{form}:`" for form in forms)
    message = f"`{section.entry.name}` has no form `{section.label}`"
    return error("E0209", message, section.entry.span, advice)


def fit(section: Section, height: int, width: int, origins: tuple[Span, Span]) -> None:
    """Checks the rows against the board's size, which was set at `origins`."""
    if not section.rows:
        return
    label = section.label
    if section.layout in MARGINS:
        across = section.layout in ("top", "bottom")
        length, noun = (width, "column") if across else (height, "row")
        if section.sheet:
            section.rows = section.sheet.fitted(label, length)
        if len(section.rows[0]) != length:
            found = counted(len(section.rows[0]), "item")
            message = f"`{label}` has {found}, but the board has {counted(length, noun)}"
            advice = ("write `.` where there is no clue",) * (len(section.rows[0]) < length)
            raise _misfit(message, section.entry.span, origins[across], advice)
        return
    if section.sheet:
        section.rows = section.sheet.fitted(label, section.extent(width))
    rows = section.rows
    unsure = section.target and section.layout == "cell" and section.target.type.kind == "lines"
    if unsure and (len(rows), len(rows[0])) == (height + 1, width + 1):
        section.layout = "vertex"
    tall, wide = section.extent(height), section.extent(width)
    whole = "its face" if section.face else "the board"
    needs = f"{whole} is {{}}" if section.layout == "cell" else f"{whole} needs it {{}}"
    if len(rows) != tall:
        message = f"`{label}` has {counted(len(rows), 'row')}, but {needs.format(tall)} high"
        raise _misfit(message, section.entry.span, origins[0])
    noun = "cell" if section.layout == "cell" else "item"
    for number, row in enumerate(rows, 1):
        if len(row) == wide:
            continue
        everywhere = len(rows) > 1 and all(len(other) == len(row) for other in rows)
        which = "every row" if everywhere else f"row {number}"
        message = (
            f"{which} of `{label}` has {counted(len(row), noun)}, but {needs.format(wide)} wide"
        )
        span = section.entry.span if everywhere else row[min(wide, len(row) - 1)].span
        raise _misfit(message, span, origins[1], _row_advice(row, wide))


def _row_advice(row: Words, wide: int) -> tuple[str, ...]:
    if len(row) > wide:
        return ("a picture row cannot hold a comment",) * (row[wide].text == "#")
    advice = ["write `.` for an empty cell"]
    if sum(word.text.count(",") + 1 for word in row) == wide:
        advice.append("part the cells with spaces, not commas")
    if sum(len(word.text) for word in row) == wide:
        spaced = " ".join("".join(word.text for word in row))
        advice.append(f"if each character is a cell, put spaces between them: `{spaced}`")
    return tuple(advice)


def _misfit(message: str, span: Span, origin: Span, advice: tuple[str, ...] = ()) -> PzError:
    related = ((origin, "the size is set here"),) * (origin != span)
    return PzError(Diagnostic("E0204", message, span, related=related, help=advice))


def tokens(section: Section, board: Board) -> Iterator[tuple[Place, Word]]:
    """Each token of a fitted picture but `.`, with the place where it stands."""
    if section.rows and section.layout != "cell" and board.fine_place(0, 0) is None:
        message = f"a {board.kind} board has no picture of its edges and vertices"
        raise error("E0209", message, section.entry.span, "write it as a list")
    top, left = board.faces[section.face][:2] if section.face else (0, 0)
    scale = 2 if section.layout == "vertex" else 1
    for r, row in enumerate(section.rows):
        for c, word in enumerate(row):
            if word.text == ".":
                continue
            if section.layout == "cell":
                yield Place(top + r, left + c), word
            elif place := board.fine_place(scale * r, scale * c):
                yield place, word
