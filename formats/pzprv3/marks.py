"""What the words of one block of a saved file mean."""

import re
from collections.abc import Sequence

from pzc.compiler.model.values import UNKNOWN, Place, Value
from pzc.formats.puzzlink.arrays import deliver
from pzc.formats.puzzlink.body import BodyReader, describe
from pzc.formats.puzzlink.spellings import AIMS, Code, Number
from pzc.formats.puzzlink.targets import Taker, Target
from pzc.formats.pzprv3.lines import FileReader
from pzc.grammar.source import Span

_NUMBER = "(?:[0-9]{1,6}|-[12]?)"
SLOTS = dict.fromkeys(("{}", "{n}", "{s}", "{w}", "{e}"), _NUMBER)
SLOTS |= {"{aim}": "[0-4]", "{list}": "(?:[0-9]{1,6}|-)(?:,(?:[0-9]{1,6}|-)){0,99}"}
SLOTS |= {"{digit}": "[0-9]", "{letter}": "[A-Za-z]", "{shade}": "[#+_]"}
NO_VALUES = ("{aim}", "{shade}")
_SLOT = re.compile(r"(\{\w*\})")
_PENCILLED = re.compile(r"\[[0-9,-]*\]$")


class Walls(Target):
    """Stands for a partition among the targets, and gathers its borders."""

    NAME = "<borders>"

    def __init__(self) -> None:
        self.name, self.domain, self.aimed, self.implied = self.NAME, "edge", False, False

    def take(self, link: BodyReader, place: Value, field: str, code: Code) -> bool:
        link.sets.setdefault(self.NAME, set()).add(place)
        return True


def number_in(text: str) -> Number | None:
    return UNKNOWN if text in ("-", "-2") else None if text == "-1" else int(text)


def _code(slot: str, text: str) -> Code | None:
    if slot == "{list}":
        return tuple(UNKNOWN if item == "-" else int(item) for item in text.split(","))
    if slot == "{letter}":
        return int(text, 36) - 9 + 26 * text.islower()
    return number_in(text)


class Mark:
    """A pattern, with a choice of targets for each of its values. Further targets get `code`."""

    def __init__(
        self, pattern: str, targets: Sequence[Sequence[Taker]] = (), code: Code = 1
    ) -> None:
        pieces = _SLOT.split(pattern)
        self.slots = pieces[1::2]
        self.pattern = re.compile(
            "".join(f"({SLOTS[x]})" if x in SLOTS else re.escape(x) for x in pieces)
        )
        self.targets = targets
        self.code = code

    def read(self, file: FileReader, place: Place, found: re.Match[str]) -> None:
        texts = list(zip(self.slots, found.groups()))
        aim = "".join(AIMS[int(text)] for slot, text in texts if slot == "{aim}")
        values = [(slot, _code(slot, text)) for slot, text in texts if slot not in NO_VALUES]
        has_value = False
        for (slot, code), targets in zip(values, self.targets):
            is_blank = code == 0 and all(isinstance(x, Target) and x.least for x in targets)
            if code is not None and not is_blank:
                _deliver(file, targets, place, slot[1] if len(slot) == 3 else aim, code)
                has_value = True
            aim = ""
        for targets in self.targets[len(values) :]:
            if not (has_value and targets[0].implied and self.code == 1):
                _deliver(file, targets, place, aim, self.code)


def _deliver(
    file: FileReader, targets: Sequence[Taker], place: Place, field: str, code: Code
) -> None:
    if not targets or targets[0].domain != "room":
        deliver(file, targets, place, field, code)
        return
    span = file.span

    def to_room() -> None:
        file.span, room = span, file.room_of(place)
        if any(room in file.maps.get(target.name, ()) for target in targets):
            raise file.fault(f"the file has a second clue in {describe(room)}")
        deliver(file, targets, room, field, code)

    file.when_rooms_are_known.append(to_room)


def read_word(file: FileReader, marks: Sequence[Mark], place: Place, word: Span) -> None:
    text = _PENCILLED.sub("", word.text[:1000]) or "."
    file.span = word
    for mark in marks:
        if found := mark.pattern.fullmatch(text):
            mark.read(file, place, found)
            return
    if text != ".":
        raise file.fault(f"pzc does not know what `{text[:20]}` means at {describe(place)}")
