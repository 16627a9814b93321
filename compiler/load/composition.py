"""A genre's symbol table, and what `extends`, `uses`, `replace` and `drop` do to it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from pzc.compiler.load.equality import alike
from pzc.compiler.model.genre import (
    Annotation,
    AnswerKey,
    Clue,
    Entry,
    Formula,
    Genre,
    Item,
    Layer,
    Reading,
    Rule,
    Type,
    Wording,
)
from pzc.compiler.model.values import expect
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error
from pzc.grammar.items import Word
from pzc.grammar.source import Span

# (space, name). The spaces are value (layers, clues, value defs, grids), function, rule, show,
# move and data; and accept and the three readings, which go by the name that they speak of.
Key = tuple[str, str]
READINGS = ("decode", "read", "blank")
_DROPPABLE = ("rule", "value", "show", "function", "move")
_USABLE = ("value", "function", "data", "accept", *READINGS)


class ResolvedGenre:
    """A resolved genre, with the symbol table that its variants inherit."""

    def __init__(
        self, genre: Genre, table: SymbolTable, changes: tuple[Change, ...], depth: int
    ) -> None:
        self.genre = genre
        self.table = table
        self.changes = changes  # of the `generate:` blocks
        self.depth = depth  # of inheritance


class ClueReading(NamedTuple):
    """A `decode`, `read` or `blank` that is not yet attached to its clue."""

    reading: Reading
    type: Type | None  # after `from`
    type_frame: list[int]  # filled in with the resolver's answer
    keys: tuple[str, bool]  # the kind of domain that it was written for, and whether aimed


class Data(NamedTuple):
    """The entries that a genre gives for one name."""

    entries: tuple[Entry, ...]


Declared = Item | ClueReading | Data | ResolvedGenre  # a `ResolvedGenre` is a grid


class Slot(NamedTuple):
    """One entry of the symbol table."""

    item: Declared
    span: Span
    origins: frozenset[Span]  # where it was written: several places, if alike items merged
    genres: tuple[str, ...]  # that it came through, the nearest first
    enforced: bool = True
    qualifier: str = ""  # the `parent` of `parent.name`, once a hybrid has needed one
    weak: bool = False


class Change(NamedTuple):
    """What a `generate:` block did, kept so that variants can do the same."""

    removed: frozenset[Span]
    added: tuple[tuple[Key, Slot], ...]
    annotations: tuple[Annotation, ...]


class SymbolTable:
    """A genre's items by name. Only rules and accepts may share a key; others then clash."""

    def __init__(self) -> None:
        self.slots: dict[Key, list[Slot]] = {}
        self.superseded: set[Span] = set()  # the origins of all that was replaced or dropped
        self.superseded_used: set[Span] = set()  # the same for what had only come by `uses`
        self.annotations: list[Annotation] = []
        self.answer_keys: tuple[AnswerKey, ...] = ()
        self.wordings: tuple[Wording, ...] = ()

    def copy(self) -> SymbolTable:
        table = SymbolTable()
        table.slots = {key: slots[:] for key, slots in self.slots.items()}
        table.superseded, table.annotations = set(self.superseded), self.annotations[:]
        table.superseded_used, table.answer_keys = set(self.superseded_used), self.answer_keys
        table.wordings = self.wordings
        return table

    def first(self, space: str, name: str) -> Slot | None:
        slots = self.slots.get((space, name))
        return slots[0] if slots else None

    def members(self) -> frozenset[Key]:
        return frozenset(key for key in self.slots if key[0] in ("value", "function"))

    def inherit(
        self, parents: list[tuple[str, SymbolTable]], used: list[tuple[str, SymbolTable]]
    ) -> None:
        for _, table in parents:
            self.superseded |= table.superseded
            self.superseded_used |= table.superseded_used
        for name, table in parents:
            for key, slot in table._each():
                gone = self.superseded if slot.enforced else self.superseded | self.superseded_used
                if not slot.origins <= gone:
                    self._merge(key, slot._replace(genres=(name, *slot.genres)))
            self.annotations += [
                annotation for annotation in table.annotations if annotation not in self.annotations
            ]
        # A changed item wins here too, but nothing that a used genre needs is left out.
        changed = self.superseded.union(*(table.superseded for _, table in used))
        for outdated in (False, True):
            for name, table in used:
                for key, slot in table._each():
                    wanted = table._lends(key, slot) and not (outdated and key in self.slots)
                    if wanted and outdated == (slot.origins <= changed):
                        self._merge(key, slot._replace(genres=(name, *slot.genres), enforced=False))
        for _, table in used:
            self.annotations += [
                n for n in table.annotations if n.kind == "look" and n not in self.annotations
            ]
        # A key that several parents share comes after each that overrides it.
        offered = [key for _, table in (*parents, *used) for key in table.answer_keys]
        self.answer_keys = tuple({key.value.span: key for key in offered[::-1]}.values())[::-1]
        said = (wording for _, table in (*used, *parents) for wording in table.wordings)
        self.wordings = tuple(dict.fromkeys(said))
        self._prune_readings()

    def _each(self) -> Iterator[tuple[Key, Slot]]:
        return ((key, slot) for key, slots in self.slots.items() for slot in slots)

    def _lends(self, key: Key, slot: Slot) -> bool:
        if isinstance(slot.item, Data):
            return self.first("value", slot.item.entries[0].name) is not None
        return key[0] in _USABLE

    def _prune_readings(self) -> None:
        """Removes readings that came by `uses`, unless their clue came that way too."""
        for (space, name), slots in list(self.slots.items()):
            clue = self.first("value", name) if space in READINGS else None
            if space in READINGS and (clue is None or clue.enforced):
                slots[:] = [slot for slot in slots if clue and slot.enforced]
                if not slots:
                    del self.slots[space, name]

    def _merge(self, key: Key, slot: Slot) -> None:
        slots = self.slots.setdefault(key, [])
        for number, held in enumerate(slots):
            if held.item is slot.item or alike(held.item, slot.item):
                slots[number] = held._replace(
                    origins=held.origins | slot.origins,
                    genres=tuple(dict.fromkeys(held.genres + slot.genres)),
                    enforced=held.enforced or slot.enforced,
                )
                return
        if key[0] == "accept":
            slots.append(slot)
            return
        if slots and _is_spare(key, slot, slots[0]):
            return
        if slots and _is_spare(key, slots[0], slot):
            slots.pop(0)
        slots.append(slot)

    def drop(self, word: Word) -> None:
        """Removes an inherited item. If several kinds of item have the name, the rule goes."""
        name = word.text.rpartition(".")[2]
        for space in _DROPPABLE:
            if chosen := self._chosen((space, name), word):
                self._remove((space, name), chosen)
                if space == "value":
                    self._remove_dependents(name)
                return
        raise error(
            "E0305",
            f"nothing inherited is called `{word.text}`, so it cannot be dropped",
            word.span,
            *did_you_mean(word.text, (name for space, name in self.slots if space in _DROPPABLE)),
        )

    def _remove_dependents(self, name: str) -> None:
        others = {slot.genres[0] for slot in self.slots.get(("value", name), ())}
        for key, slots in list(self.slots.items()):
            if key[0] in (*READINGS, "data", "accept") and key[1].partition(" ")[0] == name:
                self._remove(key, [slot for slot in slots if others.isdisjoint(slot.genres)])

    def _supersede(self, slots: list[Slot]) -> None:
        for slot in slots:
            (self.superseded if slot.enforced else self.superseded_used).update(slot.origins)

    def _remove(self, key: Key, slots: list[Slot]) -> None:
        self._supersede(slots)
        self.slots[key] = [slot for slot in self.slots[key] if not any(slot is s for s in slots)]
        if not self.slots[key]:
            del self.slots[key]

    def _chosen(self, key: Key, word: Word) -> list[Slot]:
        """The slots that `name` or `parent.name` stands for."""
        slots = self.slots.get(key, [])
        parent = word.text.rpartition(".")[0]
        chosen = slots
        if parent:
            chosen = [slot for slot in slots if (slot.qualifier or slot.genres[0]) == parent]
            chosen = chosen or [slot for slot in slots if parent in slot.genres]
        if key[0] == "rule" and len(chosen) > 1:
            names = " or ".join(f"`{rule_name(key[1], slot)}`" for slot in chosen)
            raise error("E0306", f"several rules are called `{key[1]}`", word.span, f"say {names}")
        return chosen

    def add(self, key: Key, word: Word, slot: Slot, replacing: bool) -> None:
        slots = self.slots.setdefault(key, [])
        if not replacing and (not slots or key[0] == "accept"):
            slots.append(slot)
            return
        if not replacing and not all(_gives_way(key, held, slot) for held in slots):
            raise _clash(key, word, slots[0])
        chosen = self._chosen(key, word)
        if not chosen:
            if not slots:
                del self.slots[key]
            raise self._nothing_to_replace(key, word)
        if replacing or key[0] == "data":
            self._supersede(chosen)
        if replacing and key[0] == "value" and ("accept", key[1]) in self.slots:
            self._remove(("accept", key[1]), self.slots["accept", key[1]])
        slot = slot._replace(qualifier=chosen[0].qualifier)
        kept = [slot if held is chosen[0] else held for held in slots]
        slots[:] = [held for held in kept if not any(held is old for old in chosen)]

    def _nothing_to_replace(self, key: Key, word: Word) -> PzError:
        what = f"`{key[0]}` for" if key[0] in (*READINGS, "accept") else f"{key[0]} called"
        advice = did_you_mean(key[1], (name for space, name in self.slots if space == key[0]))
        message = f"there is no inherited {what} `{word.text}` to replace"
        return error("E0305", message, word.span, *(advice or ("leave out `replace`",)))

    def qualify_rules(self) -> None:
        for (space, _), slots in self.slots.items():
            if space == "rule" and len(slots) > 1:
                taken: set[str] = set()
                for number, slot in enumerate(slots):
                    options = (slot.qualifier, *slot.genres, f"{slot.genres[0]}-{number + 1}")
                    qualifier = next(name for name in options if name and name not in taken)
                    slots[number] = slot._replace(qualifier=qualifier)
                    taken.add(qualifier)

    def rule_or_clue(self, word: Word) -> str:
        """For `without`: the name as the genre lists it."""
        name = word.text.rpartition(".")[2]
        if rules := self._chosen(("rule", name), word):
            return rule_name(name, rules[0])
        if any(isinstance(slot.item, Clue) for slot in self._chosen(("value", name), word)):
            return name
        known = [
            key[1] for key, slot in self._each() if key[0] == "rule" or type(slot.item) is Clue
        ]
        message = f"this genre has no rule or clue called `{word.text}`"
        raise error("E0305", message, word.span, *did_you_mean(name, known))

    def worded(self, word: Word, reading: str) -> Span | None:
        """For `say`: where the item is written, or None for the board. A rule comes first."""
        name = word.text.rpartition(".")[2]
        if reading:
            if slot := self.first(reading, name):
                return expect(slot.item, ClueReading).reading.span
            raise error("E0305", f"there is no `{reading}` for `{word.text}`", word.span)
        for space in ("rule", "value", "move"):
            for slot in self._chosen((space, name), word):
                if isinstance(slot.item, Rule | Clue | Layer | Formula):
                    return slot.item.span
        if name == "board":
            return None
        known = [key[1] for key, slot in self._each() if isinstance(slot.item, Rule | Clue | Layer)]
        message = f"there is no rule, clue or layer called `{word.text}`"
        raise error("E0305", message, word.span, *did_you_mean(name, known))

    def clashes(self, where: Span) -> Iterator[Diagnostic]:
        for (space, name), slots in self.slots.items():
            if len(slots) > 1 and space not in ("rule", "accept"):
                what = {"move": "`move`", "data": f"the data `{name}`"}.get(space, f"`{name}`")
                advice = f"choose one with `drop {slots[0].genres[0]}.{name}`, or `replace` both"
                if space in READINGS:
                    what = f"`{space} {name}`"
                    advice = f"say which holds with `replace {space} {name}: ...`"
                elif space == "data":
                    advice = "write the data again here"
                first, second = (slot.genres[0] for slot in slots[:2])
                message = f"{what} is written differently in {first} and {second}"
                related = tuple((slot.span, f"in {slot.genres[0]}") for slot in slots[:2])
                yield Diagnostic("E0306", message, where, "", related, (advice,))

    def change_since(self, before: SymbolTable) -> Change:
        known = {slot.span for _, slot in before._each()}
        return Change(
            frozenset(self.superseded - before.superseded),
            tuple((key, slot) for key, slot in self._each() if slot.span not in known),
            tuple(self.annotations[len(before.annotations) :]),
        )

    def repeat(self, change: Change) -> None:
        """Applies an ancestor's `generate:` block, as far as its items are still here."""
        for key, slots in list(self.slots.items()):
            self._remove(key, [slot for slot in slots if slot.origins <= change.removed])
        for key, slot in change.added:
            if key[0] == "rule" or key not in self.slots:
                self.slots.setdefault(key, []).append(slot)
        self.annotations += change.annotations
        self.qualify_rules()

    def weak_keys(self) -> frozenset[Key]:
        return frozenset(key for key, slot in self._each() if slot.weak)

    def optional_slots(self) -> list[Slot]:
        """The weak items and accepts, which go without an error when a name they use is dropped."""
        return [slot for key, slot in self._each() if slot.weak or key[0] == "accept"]

    def forget(self, spans: set[Span]) -> None:
        for key, slots in list(self.slots.items()):
            self._remove(key, [slot for slot in slots if slot.span in spans])


def rule_name(name: str, slot: Slot) -> str:
    return f"{slot.qualifier}.{name}" if slot.qualifier else name


def _is_spare(key: Key, slot: Slot, other: Slot) -> bool:
    """Whether `slot` can be left out, since `other` serves for both.

    A clue that came by `uses` only receives data, so any clue of its domain and type serves.
    """
    if key[0] == "show":
        return True
    if slot.enforced:
        return False
    if isinstance(slot.item, Clue) and isinstance(other.item, Clue):
        return alike((slot.item.domain, slot.item.type), (other.item.domain, other.item.type))
    return key[0] == "data" and other.enforced


def _gives_way(key: Key, held: Slot, slot: Slot) -> bool:
    """Whether an item may be written over `held` without `replace`."""
    if key[0] == "data":
        return True
    return not held.enforced and (alike(held.item, slot.item) or _is_spare(key, held, slot))


def _clash(key: Key, word: Word, held: Slot) -> PzError:
    message = f"`{word.text}` is already defined"
    if key[0] in READINGS:
        message = f"`{word.text}` already has a `{key[0]}`"
    advice = ("to override it, start this line with `replace`",)
    related = ((held.span, "it is defined here"),)
    return PzError(Diagnostic("E0302", message, word.span, "", related, advice))
