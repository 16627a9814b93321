"""A saved file while it is read: its lines, and the data found so far."""

import re
from collections import deque
from collections.abc import Callable
from itertools import islice

from pzc.compiler.model.values import Value, expect_set
from pzc.formats.puzzlink.body import BodyReader
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source, Span

USE_LINK = "open it on puzz.link, and give pzc the link from File > Export URL"
_MOST_LINES = 20_000
_LINE = re.compile(r"[^\s/][^\n/]*")  # puzz.link takes a slash for a line end
_WORD = re.compile(r"\S+")
_NOTES = re.compile(r"info:\{|history:\{|__HISTORY__|https?:|TrialData")
_HEAD = re.compile(r"(?:^|/) *(pzprv3)", re.MULTILINE)


def damaged(message: str, span: Span, *help: str) -> PzError:
    return error("E0631", message, span, *help)


def words_of(line: Span, most: int, pattern: re.Pattern[str] = _WORD) -> list[Span]:
    found = pattern.finditer(line.source.text, line.start, line.end)
    return [Span(line.source, *word.span()) for word in islice(found, most)]


class Lines(deque[Span]):
    """The lines that are not empty, up to the notes and the history of moves."""

    def __init__(self, source: Source) -> None:
        for second in islice(_HEAD.finditer(source.text), 1, 2):
            span = Span(source, *second.span(1))
            raise damaged("a second puzzle starts here", span, "save each in a file of its own")
        for found in islice(_LINE.finditer(source.text), _MOST_LINES):
            if _NOTES.match(found[0]):
                break
            if not found[0].startswith("#") or self:
                self.append(Span(source, found.start(), found.start() + len(found[0].rstrip())))
        self.end = Span(source, *[self[-1].end if self else 0] * 2)

    def take(self, what: str) -> Span:
        if not self:
            raise damaged(f"the file stops before {what}", self.end, "save or copy it again")
        return self.popleft()

    def number(self, what: str) -> tuple[int, Span]:
        line = self.take(what)
        if not re.fullmatch("[0-9]{1,6}", line.text):
            raise damaged(f"the file should give {what} here", line, USE_LINK)
        return int(line.text), line

    def rows(self, height: int, width: int, spaced: bool = True) -> list[list[Span]]:
        rows = []
        for _ in range(height if width else 0):
            line = self.take("the board is complete")
            rows.append(words_of(line, width + 1, _WORD if spaced else re.compile(r"\S")))
            if len(rows[-1]) != width:
                count = "more" if len(rows[-1]) > width else len(rows[-1])
                message = f"this row should have {width} items, but has {count}"
                raise damaged(message, line, f"if the file is as it was saved, {USE_LINK}")
        return rows

    def width_at(self, position: int, most: int) -> int:
        return len(words_of(self[position], most + 1)) if position < len(self) else 0


class FileReader(BodyReader):
    """Gathers data as for a link. `span` is the word that is being read."""

    def __init__(self, lines: Lines, version: int, height: int, width: int) -> None:
        super().__init__(lines.end, height, width)
        self.lines = lines
        self.version = version
        self.when_rooms_are_known: list[Callable[[], None]] = []
        self._room_of: dict[Value, Value] = {}

    def room_of(self, cell: Value) -> Value:
        if not self._room_of:
            self._room_of = {each: room for room in self.rooms() for each in expect_set(room)}
        if cell not in self._room_of:
            raise self.fault("this clue is in no room")
        return self._room_of[cell]

    def fault(
        self, message: str, start: int | None = None, code: str = "E0631", help: str = ""
    ) -> PzError:
        return error(code, message.replace("the link", "the file"), self.span, USE_LINK)
