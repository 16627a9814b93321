"""Turns a symbol table into the `Genre` that later stages read."""

from dataclasses import replace

from pzc.compiler.load.composition import (
    READINGS,
    ClueReading,
    Data,
    ResolvedGenre,
    SymbolTable,
    rule_name,
)
from pzc.compiler.model.genre import Accept, Clue, Def, Formula, Genre, Layer, Reading, Rule
from pzc.compiler.model.usage import is_unknown, reached
from pzc.compiler.model.values import expect
from pzc.grammar.diagnostics import Diagnostic
from pzc.grammar.expressions import Name, Pattern
from pzc.grammar.walk import walk


def assemble(genre: Genre, table: SymbolTable, mistakes: list[Diagnostic]) -> Genre:
    """A genre with the name and description of `genre`, and the items of `table`."""
    title = genre.title
    genre = Genre(
        genre.name, genre.description, genre.span, genre.parents, genre.bases, genre.other_names
    )
    genre.annotations, genre.answer_keys = tuple(table.annotations), table.answer_keys
    genre.title, genre.wordings = title, table.wordings
    for (space, name), slots in table.slots.items():
        item = slots[0].item
        if space == "rule":
            for slot in slots:
                full = rule_name(name, slot)
                rule = expect(slot.item, Rule)
                genre.rules[full] = rule if rule.name == full else replace(rule, name=full)
        elif space == "show":
            genre.shows[name] = expect(item, Formula)
        elif space == "accept":
            genre.accepts += tuple(expect(slot.item, Accept) for slot in slots)
        elif space == "move":
            genre.move = expect(item, Formula)
        elif isinstance(item, Data):
            genre.entries += item.entries
        elif isinstance(item, Layer):
            genre.layers[name] = item
        elif isinstance(item, Clue):
            genre.clues[name] = _with_readings(item, slots[0].enforced, table, mistakes)
        elif isinstance(item, ResolvedGenre):
            genre.grids[name] = item.genre
        elif isinstance(item, Def):
            if name in genre.defs:
                message = f"one genre cannot have both `def {name} =` and `def {name}(...)`"
                related = ((genre.defs[name].span, "the other is here"),)
                mistakes.append(Diagnostic("E0302", message, item.span, "", related))
            genre.defs[name] = item
    genre.weak = table.weak_keys()
    for clue in genre.clues.values():
        if clue.read and clue.type.kind in ("int", "symbol", "among", "bool"):
            clue.reads_unknown = any(map(is_unknown, reached([clue.read.body], [genre])))
    return genre


def _with_readings(
    clue: Clue, enforced: bool, table: SymbolTable, mistakes: list[Diagnostic]
) -> Clue:
    slots = {kind: slot for kind in READINGS if (slot := table.first(kind, clue.name))}
    if enforced and not slots:
        return clue
    clue = replace(clue, enforced=enforced)
    for kind, slot in slots.items():
        reading, written, frame, keys = expect(slot.item, ClueReading)
        if keys != (clue.domain.kind, clue.domain.aimed):
            if _uses_key(reading):
                message = f"this `{kind}` was written for a clue `{clue.name}` with other places"
                related = ((clue.span, "the clue is now this"),)
                advice = (f"write `replace {kind} {clue.name}: ...` beside the new clue",)
                mistakes.append(Diagnostic("E0306", message, reading.span, "", related, advice))
            key = Pattern(reading.pattern.span, "_", slot=reading.frame)
            reading = replace(reading, pattern=key, frame=reading.frame + 1)
        setattr(clue, kind, reading)
        if written:
            clue.type, clue.frame = written, max([clue.frame, *frame])
    return clue


def _uses_key(reading: Reading) -> bool:
    patterns = [reading.pattern]
    for pattern in patterns:
        patterns += pattern.parts
    slots = {pattern.slot for pattern in patterns}
    names = (expr for expr in walk(reading.body) if isinstance(expr, Name))
    return any(name.scope == "local" and name.target in slots for name in names)
