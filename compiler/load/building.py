"""Builds a genre from a block of items: that of a `genre`, a `puzzle` or a `grid`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from pzc.compiler.load import declarations
from pzc.compiler.load.assembly import assemble
from pzc.compiler.load.composition import (
    ClueReading,
    Data,
    Declared,
    Key,
    ResolvedGenre,
    Slot,
    SymbolTable,
)
from pzc.compiler.load.references import broken_items, check_references
from pzc.compiler.load.resolver import Resolver, Surroundings
from pzc.compiler.load.weak import rename_weak_items
from pzc.compiler.model.genre import (
    Annotation,
    Clue,
    Def,
    Domain,
    Entry,
    Formula,
    Genre,
    Layer,
    Rule,
    Wording,
)
from pzc.compiler.model.values import expect
from pzc.grammar import items as it
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error, raise_any
from pzc.grammar.items import BlockItem, Item, Word
from pzc.grammar.nesting import MAX_NESTING
from pzc.grammar.source import Span

MAX_GRID_DEPTH = 8
MAX_GRIDS = 1000


class BlockContext(NamedTuple):
    """The names and genres that a block can see. `around.members` holds those of its hosts."""

    around: Surroundings
    find: Callable[[Word], ResolvedGenre]
    in_puzzle: bool = False


def build(block: BlockItem, parents: list[ResolvedGenre], context: BlockContext) -> ResolvedGenre:
    """Resolves a block: inherits from `parents`, then applies the block's own items.

    A puzzle or grid with no items of its own gives its parent. Data is read later, from the draft.
    """
    builder = _Builder(block, context)
    table = SymbolTable()
    used = builder.used(block.items)
    bases = tuple(other.genre for other in (*parents, *used) if other.genre.span.source.folder)
    if has_rules(block) or len(parents) > 1:
        builder.taken = _taken(block, [*parents, *used], context)
        parents = [rename_weak_items(parent, builder.taken) for parent in parents]
        used = [rename_weak_items(other, builder.taken) for other in used]
    depth = max([other.depth + 1 for other in (*parents, *used)], default=0)
    if depth > MAX_NESTING:
        raise error("E0109", f"this genre rests on more than {MAX_NESTING} in a row", block.span)
    table.inherit(_named(parents), _named(used))
    table.qualify_rules()
    builder.apply(block.items, table)
    builder.add_wordings(table)
    sections = _generate_blocks(block)
    if block.kind != "genre" and len(parents) == 1 and not (builder.changed or used or sections):
        raise_any(builder.mistakes)
        return parents[0]
    heading = Genre(builder.name(parents), block.description, block.span, bases=bases)
    heading.parents = tuple(parent.genre.name for parent in parents)
    heading.other_names = tuple(name.text for name in _listed(block.items, "aka"))
    heading.title = "".join(name.text for name in _listed(block.items, "title")[-1:])
    if block.kind != "genre" and parents:
        heading.description, heading.title = parents[0].genre.description, parents[0].genre.title
    genre = builder.finish(heading, table)
    inherited = {id(change): change for parent in parents for change in parent.changes}
    built = ResolvedGenre(genre, table, tuple(inherited.values()), depth)
    if built.changes or sections:
        builder.add_generating(built, sections)
    return built


def _taken(block: BlockItem, others: list[ResolvedGenre], context: BlockContext) -> set[Key]:
    """The names that a weak item must not have here, since something else uses them."""
    taken = set(context.around.defs).union(*context.around.members)
    taken |= {key for other in others for key in other.table.slots if key not in other.genre.weak}
    sections = _generate_blocks(block)
    for item in (*block.items, *(item for section in sections for item in section.items)):
        if isinstance(item, it.LayerItem | it.ClueItem) or (
            isinstance(item, BlockItem) and item.kind == "grid"
        ):
            taken.add(("value", item.name.text))
        elif isinstance(item, it.DefItem):
            taken |= {("value", item.name.text), ("function", item.name.text)}
        elif isinstance(item, it.RuleItem | it.FormulaItem):
            taken.add(("rule" if isinstance(item, it.RuleItem) else item.kind, item.name.text))
    return taken


def _named(genres: list[ResolvedGenre]) -> list[tuple[str, SymbolTable]]:
    return [(built.genre.name, built.table) for built in genres]


def _generate_blocks(block: BlockItem) -> list[BlockItem]:
    return [item for item in block.items if isinstance(item, BlockItem) and item.kind == "generate"]


def _listed(items: Iterable[Item], kind: str) -> list[Word]:
    lines = [item for item in items if isinstance(item, it.ListItem) and item.kind == kind]
    return [name for line in lines for name in line.names]


def _is_block(item: Item, kind: str) -> bool:
    return isinstance(item, BlockItem) and item.kind == kind


class _Builder:
    def __init__(self, block: BlockItem, context: BlockContext) -> None:
        self.block = block
        self.context = context
        self.mistakes: list[Diagnostic] = []
        self.changed = False
        self.generating = False
        self.written: dict[Key, Slot] = {}
        self.own_keys: list[Def] = []  # the value of its answer key, if it writes one
        self.taken: set[Key] = set()
        self.own_name = block.name.text.lower() if block.kind == "genre" else "(own rules)"
        if block.kind != "genre" and block.parents:
            self.own_name = f"{block.parents[0].text.lower()} (variant)"

    def name(self, parents: list[ResolvedGenre]) -> str:
        if self.block.kind == "genre" or not parents:
            return self.own_name
        return f"{parents[0].genre.name.removesuffix(' (variant)')} (variant)"

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except PzError as mistake:
            self.mistakes += mistake.diagnostics

    def used(self, items: Iterable[Item]) -> list[ResolvedGenre]:
        return find_all(_listed(items, "uses"), self.context.find)

    def apply(self, items: Iterable[Item], table: SymbolTable) -> None:
        """Enters the items in the table: drops first and readings last, however ordered."""
        self.written, self.own_keys = {}, []
        grids: list[tuple[BlockItem, bool]] = []
        accepts: list[tuple[it.AcceptItem, bool]] = []
        for item, replacing in sorted(map(_unwrapped, items), key=lambda pair: _stage(pair[0])):
            with self.noting():
                if isinstance(item, BlockItem) and item.kind == "grid":
                    grids.append((item, replacing))
                elif isinstance(item, it.AcceptItem):
                    accepts.append((item, replacing))
                else:
                    self._declare(item, replacing, table)
        self.mistakes += table.clashes(self.block.name.span)
        # A name that failed to be declared would be reported again at each use.
        raise_any(self.mistakes)
        members = table.members() | {("value", grid.name.text) for grid, _ in grids}
        around = self.context.around._replace(members=(members, *self.context.around.members))
        obeyed = partial(self._obeyed, table)
        self._resolve(Resolver(around._replace(obeyed=obeyed), self.mistakes))
        for grid, replacing in grids:
            self._grid(grid, replacing, table, self.context._replace(around=around))
        # These wait for the grids, whose data they may speak of.
        resolver = Resolver(around, self.mistakes)
        for item, replacing in accepts:
            with self.noting():
                self._accept(item, replacing, table, resolver)
        resolver.finish()

    def add_wordings(self, table: SymbolTable) -> None:
        """The description is the task of the block's own answers, unless a `say` gives another."""
        block = self.block
        for slot in self.written.values() if block.description else ():
            if isinstance(slot.item, Layer) and slot.item.role == "answer":
                table.wordings += (Wording(slot.item.span, block.description, block.span, True),)
        for item in block.items:
            if isinstance(item, it.SayItem):
                with self.noting():
                    about = table.worded(item.name, item.reading)
                    table.wordings += (Wording(about, item.sentence, item.span),)

    def _accept(
        self, item: it.AcceptItem, replacing: bool, table: SymbolTable, resolver: Resolver
    ) -> None:
        accept = declarations.accept(item, _accepted_domain(item.name, table))
        resolver.accept(accept)
        slot = Slot(accept, item.name.span, frozenset([item.name.span]), (self.own_name,))
        table.add(("accept", accept.name), item.name, slot, replacing)
        self.changed = True

    def _obeyed(
        self, table: SymbolTable, name: Word, without: tuple[str, ...]
    ) -> tuple[Genre, tuple[str, ...]]:
        """Finds the genre that an `obeys` names, and adds its weak layers to the table.

        The author may have declared the obeyed genre's layers by hand, before it gained weak ones.
        """
        genre, without = self.context.around.obeyed(name, without)
        genre = rename_weak_items(genre, self.taken)
        for layer in genre.layers.values():
            if (key := ("value", layer.name)) in genre.weak:
                slot = Slot(layer, layer.span, frozenset(), (genre.name,), False, weak=True)
                table.slots.setdefault(key, [slot])
        return genre, without

    def _declare(self, item: Item, replacing: bool, table: SymbolTable) -> None:
        weak = isinstance(item, it.WeakItem)
        if isinstance(item, it.WeakItem):
            item = item.item
        if isinstance(item, it.ListItem):
            if item.kind == "uses" and self.generating:
                raise error("E0313", "`uses` cannot stand in a `generate:` block", item.span)
            if item.kind in ("aka", "title") and (self.generating or self.block.kind != "genre"):
                raise error("E0313", f"`{item.kind}` belongs directly in a genre", item.span)
            for name in item.names if item.kind == "drop" else ():
                self.changed = True
                with self.noting():
                    table.drop(name)
        elif isinstance(item, it.AnnotationItem):
            if item.kind == "hint" and not self.generating:
                raise error("E0313", "a `hint` belongs in a `generate:` block", item.span)
            self.changed = True
            table.annotations.append(
                Annotation(item.kind, item.heads, item.body, item.span, self.own_name)
            )
        elif isinstance(item, it.SayItem):
            if self.generating:
                raise error("E0313", "a `say` cannot stand in a `generate:` block", item.span)
            self.changed = True
        elif isinstance(item, it.KeyItem):
            self._answer_key(item, table)
        elif isinstance(item, it.ContestItem | it.KeyLinesItem):
            if self.generating or not self.context.in_puzzle:
                raise error("E0313", "this line belongs directly in a puzzle", item.span)
        elif isinstance(item, it.DataItem):
            if self.generating or not self.context.in_puzzle:
                self._data(declarations.entry(item), table)
        elif isinstance(item, BlockItem):
            if self.generating or (item.kind == "solution" and not self.context.in_puzzle):
                place = "another `generate:`" if self.generating else "a genre"
                raise error("E0313", f"`{item.kind}:` cannot stand in {place}", item.span)
        else:
            assert not isinstance(item, it.ReplaceItem | it.WeakItem)
            space, declared = _declaration(item, table)
            key = (space, item.name.text.rpartition(".")[2])
            self._add(key, item.name, declared, table, replacing, weak)

    def _answer_key(self, item: it.KeyItem, table: SymbolTable) -> None:
        if self.generating:
            raise error("E0313", "a `key` cannot stand in a `generate:` block", item.span)
        if self.own_keys:
            related = ((self.own_keys[0].span, "the first is here"),)
            raise PzError(Diagnostic("E0302", "this is a second key", item.span, "", related))
        key = declarations.answer_key(item)
        table.answer_keys = (key, *table.answer_keys)
        self.own_keys.append(key.value)
        self.changed = True

    def _add(
        self,
        key: Key,
        name: Word,
        item: Declared,
        table: SymbolTable,
        replacing: bool,
        weak: bool = False,
    ) -> None:
        earlier = self.written.get((key[0], name.text))
        if earlier:
            related = ((earlier.span, "the first is here"),)
            message = f"`{name.text}` is defined twice"
            raise PzError(Diagnostic("E0302", message, name.span, "", related))
        if "." in name.text and key[0] == "rule" and not replacing:
            message = "only an inherited rule has a name with a dot"
            raise error("E0305", message, name.span, "to override it, start with `replace`")
        slot = Slot(item, name.span, frozenset([name.span]), (self.own_name,), weak=weak)
        table.add(key, name, slot, replacing)
        self.written[key[0], name.text] = slot
        self.changed = True

    def _data(self, entry: Entry, table: SymbolTable) -> None:
        key = ("data", f"{entry.name} {entry.modifier}".strip())
        earlier = self.written.pop(key, None)
        before = expect(earlier.item, Data).entries if earlier else ()
        self._add(key, Word(key[1], entry.span), Data((*before, entry)), table, False)

    def _resolve(self, resolver: Resolver) -> None:
        for (space, _), slot in self.written.items():
            if isinstance(slot.item, ClueReading):
                reading, values, frame, _ = slot.item
                if values:
                    frame.append(resolver.written_type(values, declarations.fresh(reading.pattern)))
                resolver.reading(reading, space)
            elif isinstance(slot.item, Layer | Clue | Rule | Def | Formula):
                resolver.item(slot.item)
        for value in self.own_keys:
            resolver.item(value)
        resolver.finish()

    def _grid(
        self, block: BlockItem, replacing: bool, table: SymbolTable, context: BlockContext
    ) -> None:
        key = ("value", block.name.text)
        held = table.first(*key)
        declared = (
            held.item if held and isinstance(held.item, ResolvedGenre) and not replacing else None
        )
        try:
            if len(context.around.members) > MAX_GRID_DEPTH:
                raise error(
                    "E0109", f"grids are nested more than {MAX_GRID_DEPTH} deep", block.span
                )
            parents = find_all(block.parents, context.find)
            names = (declared.genre.name, *declared.genre.parents) if declared else ()
            if declared and all(parent.genre.name in names for parent in parents):
                parents, replacing = [declared], True
            elif not parents and not has_rules(block):
                known = [
                    name for (_, name), s in table.slots.items() if type(s[0].item) is ResolvedGenre
                ]
                advice = did_you_mean(key[1], known) or (f"write `grid {key[1]} is GENRE:`",)
                message = f"no grid called `{key[1]}` is declared"
                raise error("E0304", message, block.name.span, *advice)
            built = build(block, parents, context)
            if built is declared and key not in self.written:
                self.written[key] = Slot(built, block.name.span, frozenset(), ())
            else:
                self._add(key, block.name, built, table, replacing)
        except PzError as mistake:
            self.mistakes += mistake.diagnostics
            # Keeps the grid's name known, so that its uses are not reported too.
            empty = ResolvedGenre(Genre("", "", block.span), SymbolTable(), (), 0)
            table.slots.setdefault(key, [Slot(empty, block.span, frozenset(), ("",))])

    def finish(self, heading: Genre, table: SymbolTable) -> Genre:
        genre = assemble(heading, table, self.mistakes)
        grids = [(grid, 1) for grid in genre.grids.values()]
        for grid, depth in grids:
            if len(grids) > MAX_GRIDS or depth > MAX_GRID_DEPTH:
                message = f"the limit is {MAX_GRIDS} grids, nested {MAX_GRID_DEPTH} deep"
                raise error("E0109", message, self.block.span)
            grids += [(inner, depth + 1) for inner in grid.grids.values()]
        if not self.context.around.members:
            own = [*(slot.item for slot in self.written.values()), *self.own_keys]
            dangling = check_references(genre, own, self.context.around.defs.values())
            if dangling and self._forget_broken(genre, table):
                return self.finish(heading, table)
            self.mistakes += dangling
        raise_any(self.mistakes)
        return genre

    def _forget_broken(self, genre: Genre, table: SymbolTable) -> bool:
        """Removes inherited accepts and weak items that use a dropped name. True if any went."""
        broken = broken_items(genre)
        inherited = [s for s in table.optional_slots() if not _within(s, self.block.extent)]
        spans = {slot.span for slot in inherited if any(_within(slot, span) for span in broken)}
        table.forget(spans)
        return bool(spans)

    def add_generating(self, built: ResolvedGenre, sections: list[BlockItem]) -> None:
        table = built.table.copy()
        for change in built.changes:
            table.repeat(change)
        # An ancestor's wishes for generating give way when a variant drops what they speak of.
        while built.changes and not self.context.around.members:
            broken = broken_items(assemble(built.genre, table, []))
            added = [slot for change in built.changes for _, slot in change.added]
            spans = {slot.span for slot in added if any(_within(slot, span) for span in broken)}
            if spans <= table.superseded:
                break
            table.forget(spans)
            table.superseded |= spans
        # They give way altogether if the variant's own items need what they drop.
        checkable = built.changes and not self.context.around.members
        if checkable and broken_items(assemble(built.genre, table, [])):
            table, built.changes = built.table.copy(), ()
        before = table.copy()
        self.generating = True
        self.apply([item for section in sections for item in section.items], table)
        if sections:
            built.changes += (table.change_since(before),)
        built.genre.generating = self.finish(built.genre, table)


def _within(slot: Slot, item: Span) -> bool:
    return bool(slot.span.source == item.source and item.start <= slot.span.start < item.end)


def find_all(names: Iterable[Word], find: Callable[[Word], ResolvedGenre]) -> list[ResolvedGenre]:
    found: list[ResolvedGenre] = []
    mistakes: list[Diagnostic] = []
    for name in names:
        try:
            found.append(find(name))
        except PzError as mistake:
            mistakes += mistake.diagnostics
    raise_any(mistakes)
    return found


def has_rules(block: BlockItem) -> bool:
    """Whether the block holds anything but data, a `solution:` and what a contest records."""
    plain = it.DataItem | it.ContestItem | it.KeyLinesItem
    return not all(isinstance(i, plain) or _is_block(i, "solution") for i in block.items)


def _unwrapped(item: Item) -> tuple[Item, bool]:
    return (item.item, True) if isinstance(item, it.ReplaceItem) else (item, False)


def _stage(item: Item) -> int:
    return 0 if isinstance(item, it.ListItem) else 2 if isinstance(item, it.ReadingItem) else 1


def _declaration(item: Item, table: SymbolTable) -> tuple[str, Declared]:
    """The model's item, and the space that its name is in."""
    if isinstance(item, it.LayerItem):
        return "value", declarations.layer(item)
    if isinstance(item, it.ClueItem):
        return "value", declarations.clue(item)
    if isinstance(item, it.RuleItem):
        return "rule", declarations.rule(item)
    if isinstance(item, it.DefItem):
        return "value" if item.parameters is None else "function", declarations.definition(item)
    if isinstance(item, it.FormulaItem):
        return item.kind, declarations.formula(item)
    assert isinstance(item, it.ReadingItem)
    slot = table.first("value", item.name.text)
    if slot is None or not isinstance(slot.item, Clue):
        clues = [name for (_, name), slots in table.slots.items() if type(slots[0].item) is Clue]
        message = f"there is no clue called `{item.name.text}`"
        raise error("E0301", message, item.name.span, *did_you_mean(item.name.text, clues))
    domain = slot.item.domain
    values = declarations.read_type(item.type, printed=True) if item.type else None
    reading = declarations.reading(item, domain.pattern)
    return item.kind, ClueReading(reading, values, [], (domain.kind, domain.aimed))


def _accepted_domain(name: Word, table: SymbolTable) -> Domain | None:
    """The domain of the given or clue that an `accept` names, in the genre or one of its grids."""
    if name.text == "board":
        return None
    items = [slots[0].item for (space, _), slots in table.slots.items() if space == "value"]
    for grid in [item.genre for item in items if isinstance(item, ResolvedGenre)]:
        items += [*grid.layers.values(), *grid.clues.values()]
    printed = [
        item
        for item in items
        if isinstance(item, Clue) or (isinstance(item, Layer) and item.role == "given")
    ]
    for item in printed:
        if item.name == name.text:
            return item.domain
    advice = did_you_mean(name.text, (item.name for item in printed))
    raise error("E0301", f"there is no given or clue called `{name.text}`", name.span, *advice)
