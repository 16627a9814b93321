"""Gives each drawing its meaning: the author's, or the usual one if the rules text bears it out."""

import re
from collections.abc import Iterator

from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.fields import Cells, is_number
from pzc.formats.fpuzzles.geometry import cell_name, is_block, pieces
from pzc.formats.fpuzzles.native import is_clue
from pzc.formats.fpuzzles.shadows import sign_of, tagged_meaning, unexplained
from pzc.formats.fpuzzles.sheet import Constraint, Mark, Sheet
from pzc.grammar.diagnostics import Diagnostic, did_you_mean, error
from pzc.grammar.escaping import escaped

DECORATION = "decoration"
_PLAIN_LINES = v.LINES - {"numbered_whisper", "pill_arrow"}
_CHOICES = {
    *_PLAIN_LINES,
    *v.CELL_MARKS,
    *v.SIDES,
    *(v.EDGES - {"dot"}),
    *("cage", "extra_region", "clone", "quad", "candidates", "diagonal"),
}
_GREY = r"([6-9a-e][0-9a-f])\1\1"
# The name of a group of drawings, what it usually means, and the words that confirm it.
_USUAL = (
    (r"bulb-line-.*", "thermo", r"\A(?!.*(?:slow|same)).*thermo"),
    (r"arrow-.*", "arrow", r"arrow[^.]{0,80}(?:sum|add)|(?:sum|add)[^.]{0,80}arrow"),
    (r"edge-circle-ffffff", "difference", r"kropki|white[^.]{0,80}consecutive"),
    (r"edge-circle-000000", "ratio", r"kropki|black[^.]{0,80}(?:ratio|double|twice)"),
    (r"edge-text", "xv", r"\bxv\b|\bx\b[^.]{0,80}(?:10|ten)|\bv\b[^.]{0,80}(?:5|five)"),
    (r"edge-text", "sign", r"inequalit|greater.than"),
    (r"corner-circle-ffffff", "quad", r"quad|circle[^.]{0,80}(?:four|4) (?:\w+ )?cells"),
    (r"pointer", "little_killer", r"little killer|sum[^.]{0,80}diagonal"),
    (r"diagonal-.*", "diagonal", r"repeat[^.]{0,80}diagonal|diagonal[^.]{0,80}(?:repeat|contain)"),
    (f"circle-{_GREY}", "odd", r"circle[^.]{0,40}\bodd"),
    (f"rectangle-{_GREY}", "even", r"square[^.]{0,40}\beven"),
    (r"outside-text", "sandwich", r"\A(?!.*(?:x.sum|skyscraper)).*sandwich"),
    (r"outside-text", "x_sum", r"\A(?!.*(?:sandwich|skyscraper)).*x.sum"),
    (r"outside-text", "skyscraper", r"\A(?!.*(?:sandwich|x.sum)).*skyscraper"),
)


def interpret(sheet: Sheet, stated: dict[str, str]) -> list[Diagnostic]:
    """Adds the constraints for which the drawings stand. Gives an error for each open group."""
    page = _Page(sheet)
    marks = unexplained(sheet, sheet.marks)
    names = {page.name(mark) for mark in sheet.marks}
    for name in stated.keys() - names - {"rules"}:
        message = f"the link has no drawing called {name[:40]!r}"
        raise error("E0652", message, None, *did_you_mean(name, names))
    wording = " ".join(sheet.rules.lower().split())
    usual = [(name, meaning) for name, meaning, words in _USUAL if re.search(words, wording)]
    # Lines come first, since they account for their bulbs and the numbers beside them.
    for kinds in (("line", "arrow", "pointer", "diagonal"), None):
        done = set()
        for name, group in page.groups(marks).items():
            if kinds and group[0].kind not in kinds:
                continue
            if name in stated:
                page.obey(name, group, stated[name])
                done.update(group)
                continue
            for mark in group:
                guesses = [m for pattern, m in usual if re.fullmatch(pattern, name)]
                meanings = [tagged_meaning(mark)] if mark.tag else guesses
                if any(page.apply([mark], meaning) for meaning in meanings):
                    done.add(mark)
        marks = unexplained(sheet, [mark for mark in marks if mark not in done])
    return [page.question(name, group) for name, group in page.groups(marks).items()]


class _Page:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        marks = sheet.marks
        circles = [mark for mark in marks if mark.kind == "circle" and len(mark.cells) == 1]
        self.circles = {mark.cells[0] for mark in circles}
        self.bulbs = {(mark.cells[0], mark.colour) for mark in circles}
        self.pills = {c: mark.cells for mark in marks if mark.kind == "pill" for c in mark.cells}
        self.texts = {mark.cells: mark.text for mark in marks if mark.kind == "text"}

    def name(self, mark: Mark) -> str:
        """What the author calls this drawing and all like it."""
        kind, cells = mark.kind, mark.cells
        if kind == "line" and cells and len(self._bulb_ends(mark)) == 1:
            kind = "bulb-line"
        elif kind in ("circle", "rectangle", "text") and cells:
            if not all(map(self.sheet.holds, cells)):
                kind = f"outside-{kind}"
            elif len(cells) > 1:
                kind = f"{'edge' if len(cells) == 2 else 'corner'}-{kind}"
        return kind if mark.kind == "text" or not mark.colour else f"{kind}-{mark.colour}"

    def groups(self, marks: list[Mark]) -> dict[str, list[Mark]]:
        groups: dict[str, list[Mark]] = {}
        for mark in marks:
            groups.setdefault(self.name(mark), []).append(mark)
        return groups

    def obey(self, name: str, group: list[Mark], meaning: str) -> None:
        if meaning != DECORATION and not self.apply(group, meaning):
            message = f"not every `{name}` of the link can mean {meaning[:40]!r}"
            raise error("E0652", message, None, self._choices(group))

    def question(self, name: str, group: list[Mark]) -> Diagnostic:
        mark = group[0]
        place = f" at {cell_name(mark.cells[0])}" if mark.cells else ""
        text = f' ("{escaped(mark.text[:30])}")' if mark.text else ""
        more = f", with {len(group) - 1} more like it," if len(group) > 1 else ""
        message = f"the link's `{name}`{place}{text}{more} may stand for a rule"
        advice = f"say what it means at the end of the link: `#{name}={DECORATION}` if it is none"
        return Diagnostic("E0652", message, help=(advice, self._choices(group)))

    def _choices(self, group: list[Mark]) -> str:
        fitting = [each for each in sorted(_CHOICES) if self._read(group, each)]
        return f"its meanings: {', '.join([DECORATION, *fitting])}; join several answers with `&`"

    def apply(self, group: list[Mark], meaning: str) -> bool:
        """Adds nothing, unless the meaning fits every drawing."""
        found = self._read(group, meaning)
        if found and meaning == "clone":
            self.sheet.add_clones(each.cells for each in found)
        else:
            for each in found:
                self.sheet.add(*each)
        return bool(found)

    def _read(self, group: list[Mark], meaning: str) -> list[Constraint]:
        if group[0].kind == "colour" and meaning in v.AREAS and all(x.cells for x in group):
            cells = tuple({cell for mark in group for cell in mark.cells})
            is_one = meaning == "extra_region" and len(cells) <= self.sheet.size
            group = [Mark("cage", area) for area in ([cells] if is_one else pieces(cells))]
        found = [list(self._constraints(mark, meaning)) for mark in group]
        is_whole = meaning in _CHOICES and all(found) and len(found) > (meaning == "clone")
        return [each for some in found for each in some] if is_whole else []

    def _constraints(self, mark: Mark, meaning: str) -> Iterator[Constraint]:
        kind, cells, text = mark.kind, mark.cells, mark.text
        if kind == "diagonal":
            if meaning == "diagonal":
                yield Constraint(text)
        elif kind == "pointer":
            if meaning == "little_killer" and is_clue(total := self.texts.get(cells, "")):
                yield Constraint(meaning, cells, f"{total}:{text}")
        elif meaning in v.SIDE_KEYS.values():
            if len(cells) == 1 and self.sheet.is_side(cells[0]) and is_clue(text):
                yield Constraint(meaning, cells, text)
        elif not cells or not all(map(self.sheet.holds, cells)):
            return
        elif kind in ("line", "arrow"):
            yield from self._line(mark, meaning)
        elif kind == "cage" and meaning == "cage" and is_clue(text or "?"):
            yield Constraint(meaning, cells, text or "?")
        elif kind == "cage" and meaning in ("extra_region", "clone") and not text:
            yield Constraint(meaning, cells)
        elif meaning in v.CELL_MARKS:
            if not text and (kind in ("cage", "colour") or len(cells) == 1):
                yield from (Constraint(meaning, (cell,)) for cell in cells)
        elif kind not in ("cage", "colour", "pill") and (value := self._value(mark, meaning)):
            yield Constraint(meaning, cells, value)

    def _value(self, mark: Mark, meaning: str) -> str:
        """For a small mark in a cell, on an edge or on a vertex."""
        cells, text = mark.cells, mark.text
        if meaning in ("quad", "candidates") and is_block(cells, 4 if meaning == "quad" else 1):
            each = r"[0-9]" if self.sheet.size < 10 else r"[0-9]{1,2}"
            is_list = re.fullmatch(r"[0-9,\s]{1,120}", text)
            return ",".join(sorted(re.findall(each, text), key=int)) if is_list else ""
        if not is_block(cells, 2):
            return ""
        number = text if is_number(text) else ""
        return {
            "difference": number if text else "1",
            "ratio": number if text else "2",
            "pair_sum": number,
            "xv": text.upper() if text.upper() in ("X", "V") else "",
            "sign": sign_of(mark),
        }.get(meaning, "")

    def _bulb_ends(self, mark: Mark) -> list[Cells]:
        """The line, from each end that has a bulb of its colour."""
        ways = (mark.cells, mark.cells[::-1])
        return [way for way in ways if (way[0], mark.colour) in self.bulbs]

    def _line(self, mark: Mark, meaning: str) -> Iterator[Constraint]:
        if meaning not in _PLAIN_LINES or len(mark.cells) < 2:
            return
        ways = [mark.cells] if mark.kind == "arrow" else [mark.cells, mark.cells[::-1]]
        if meaning == "arrow" and mark.kind == "arrow" and mark.cells[0] in self.pills:
            yield Constraint("pill", self.pills[mark.cells[0]])
            yield Constraint("pill_arrow", mark.cells)
        elif meaning in ("arrow", "thermo", "slow_thermo") and not mark.tag:
            starts = [way for way in self._bulb_ends(mark) if way in ways]
            starts = starts or [way for way in ways if way[0] in self.circles]
            if len(starts) == 1:
                yield Constraint(meaning, starts[0])
        else:
            yield Constraint(meaning, mark.cells)
