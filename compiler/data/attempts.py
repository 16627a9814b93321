"""Reads someone's answer on a puzzle's board. It may be wrong in ways that a pin may not."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from pzc.compiler.data.board_text import fit_pictures
from pzc.compiler.data.layers import LayerReader
from pzc.compiler.data.limits import check_amount
from pzc.compiler.data.membership import settle_solution
from pzc.compiler.data.reader import solved_targets
from pzc.compiler.data.sections import cut
from pzc.compiler.model.genre import Draft, Entry, Puzzle
from pzc.compiler.model.values import Assignment, Place
from pzc.grammar.diagnostics import did_you_mean, error
from pzc.grammar.source import Source, Span

_HEADING = re.compile(
    r"^([ \t]*+)(?:grid +([\w-]++)|([^\W\d][\w.]*+)( +fine)?) *:|\A\s*pz 1$", re.MULTILINE
)
_NO_PLAIN_GRID = re.compile(r"[:;\[\t]|^ *\||[rR]\d+[cC]\d|^pz 1$", re.MULTILINE)
Named = tuple[str, Entry]  # an entry, with all the dotted words before its colon


class Flaw(NamedTuple):
    """Something in an answer that no value of its layer can hold, such as half a link."""

    layer: str
    places: tuple[Place, ...]
    sentence: str


class Attempt(NamedTuple):
    layers: Assignment
    flaws: list[Flaw]


def pinned_entries(draft: Draft, prefix: str = "") -> Iterator[Named]:
    for entry in draft.solution or ():
        yield ".".join(filter(None, (prefix + entry.name, entry.modifier))), entry
    for name, grid in draft.grids.items():
        yield from pinned_entries(grid, f"{prefix}{name}.")


def typed_entries(source: Source, usual: list[str]) -> Iterator[Named]:
    """The entries of a `solution:` on their own.

    If one layer is `usual`, it needs no name, and its rows then need no bars.
    """
    spaced = re.sub(r"(?<=\S)\t(?=\S)", " ", source.text)  # any other tab may be an empty cell
    if not _NO_PLAIN_GRID.search(spaced):
        source = source._replace(text=re.sub(r"(?m)^ *(?=\S)", "| ", spaced))
    headings = list(_HEADING.finditer(source.text))
    starts = [*(heading.start() for heading in headings), len(source.text)]
    bodies = zip([None, *headings], starts)
    grids: list[tuple[int, str]] = []
    for heading, end in bodies:
        start = heading.end() if heading else 0
        body = Span(source, start, start + len(source.text[start:end].rstrip()))
        indent, grid, name, fine = heading.groups("") if heading else ("",) * 4
        grids = [each for each in grids if each[0] < len(indent)]
        grids += [(len(indent), grid)] * bool(grid)
        if heading and name not in ("", "solution"):
            whole = ".".join([*(each for _, each in grids), name, *fine.split()])
            yield whole, Entry(name, "", Span(source, *heading.span(3)), body)
        elif data := re.search(r"^\s*+([^#])", body.text, re.MULTILINE):
            span = Span(source, start + data.start(1), start + data.end(1))
            if len(usual) != 1:
                advice = "write " + " and ".join(f"`{each}:`" for each in usual) + " above its data"
                raise error("E0201", "this answer does not say which layer it is", span, advice)
            yield usual[0], Entry(usual[0], "", span, body)


def read_attempt(puzzle: Puzzle, entries: list[Named]) -> Attempt:
    puzzle = _without_spans(puzzle)
    homes = {
        prefix + name: (grid, target)
        for prefix, grid in puzzle.with_grids()
        for name, target in solved_targets(grid.genre).items()
    }
    groups: dict[str, list[Entry]] = {}
    for whole, entry in entries:
        name, _, modifier = (whole, "", "") if whole in homes else whole.rpartition(".")
        if name not in homes:
            advice = did_you_mean(whole, homes) or (
                "it takes " + ", ".join(f"`{x}`" for x in homes),
            )
            raise error("E0201", f"this puzzle has no answer called `{whole}`", entry.span, *advice)
        own = replace(entry, name=homes[name][1].name, modifier=modifier)
        groups.setdefault(name, []).append(own)
    found = Attempt({}, [])
    for name, group in groups.items():
        grid, target = homes[name]
        check_amount(group, target)
        sections = [cut(entry, target) for entry in group]
        fit_pictures(grid.board, sections)
        reader = LayerReader(grid.board, target, False, grid.data.get("rooms"))
        reader.stubs = []
        found.layers[name] = reader.read(sections)
        found.flaws.extend(Flaw(name, stub, "the line breaks off") for stub in reader.stubs)
        grid.spans.update({(target.name, key): span for key, span in reader.spans.items()})
    settle_solution(replace(puzzle, solution=found.layers))
    return found


def _without_spans(puzzle: Puzzle) -> Puzzle:
    grids = {name: _without_spans(grid) for name, grid in puzzle.grids.items()}
    return replace(puzzle, grids=grids, spans={})
