"""Finds and reads the ANSWER of `verify`: a .pz file, a `solution:` alone, or a Penpa+ link."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress

from pzc.analysis.verify.omissions import needed_layers
from pzc.compiler.data import place_name
from pzc.compiler.data.attempts import Attempt, pinned_entries, read_attempt, typed_entries
from pzc.compiler.data.reader import printed_targets, read_unpinned
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import open_text
from pzc.compiler.model.genre import Draft, Puzzle
from pzc.compiler.model.values import Drawing, Value, expect_map, ordered
from pzc.formats.table import link_format, text_format
from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.source import Source
from pzc.grammar.text import MAX_BYTES, clean, decode, read_text
from pzc.inputs.origins import STANDARD_INPUT, is_link, read_bytes
from pzc.pictures.wording import places_in

NO_ANSWER, OTHER_PUZZLE = "E0780", "E0781"
_FORMS = "give a .pz file with a `solution:`, that solution's text alone, or a Penpa+ link"


def answer_source(given: str) -> Source:
    """From a path, `-`, a link, or the text itself."""
    if given == STANDARD_INPUT:
        return Source("<answer>", decode(read_bytes(given, MAX_BYTES + 1), "<answer>"))
    is_name = re.fullmatch(r"[^\n|]*\.[A-Za-z]+|[^\s|]*", given) and ": " not in given
    if not os.path.exists(given) and (is_link(given) or not is_name):
        return Source("<answer>", clean(given, "<answer>"))
    return Source(given, read_text(given), os.path.dirname(os.path.realpath(given)))


def read_answer(puzzle: Puzzle, source: Source) -> Attempt:
    if re.fullmatch(r"\S*(?:://|[?#]\w+=)\S*", link := source.text.strip()):
        return _from_link(puzzle, link)
    if re.search(r"^(?:puzzle|genre)\b", source.text, re.MULTILINE):
        entries = list(pinned_entries(_draft_for(puzzle, source)))
    elif (found := text_format(source)) and found.name not in ("pz", "json"):
        raise error(NO_ANSWER, f"`{source.name}` is {found.title}, not an answer", None, _FORMS)
    else:
        entries = list(typed_entries(source, list(needed_layers(puzzle))))
    if not entries:
        raise error(NO_ANSWER, f"`{source.name}` holds no answer", None, _FORMS)
    return read_attempt(puzzle, entries)


def _from_link(puzzle: Puzzle, link: str) -> Attempt:
    from pzc.formats.penpa.reading import read_entered

    if (found := link_format(link)).name != "penpa":
        raise error(NO_ANSWER, f"no answer is read from {found.title}", None, _FORMS)
    shown, entered = read_entered(link, puzzle)
    if difference := _difference(puzzle, shown, drawn_only=True):
        raise error(OTHER_PUZZLE, f"this Penpa+ link shows another puzzle: {difference}")
    for name in needed_layers(puzzle):
        if name not in entered.layers:
            raise error(NO_ANSWER, f"`{name}` cannot be read from a Penpa+ link", None, "type it")
    # Penpa+ cannot show how lines pair up where four meet.
    lines = {x: Drawing(v.links) for x, v in entered.layers.items() if isinstance(v, Drawing)}
    return entered._replace(layers=entered.layers | lines)


def _draft_for(puzzle: Puzzle, source: Source) -> Draft:
    """The one of the file's puzzles that has this puzzle's clues. A title settles any doubt."""
    document = open_text(source.text, source.name, source.folder)
    titled = [i for i, title in enumerate(document.titles) if title == puzzle.title]
    drafts = list(map(document.draft, titled or range(len(document.titles))))
    if not drafts:
        raise error(NO_ANSWER, f"`{source.name}` holds no answer", None, _FORMS)
    differences = [_states_clues(x) and _difference(puzzle, read_unpinned(x)) for x in drafts]
    alike = [draft for draft, difference in zip(drafts, differences) if not difference]
    if not alike:
        message = f"`{source.name}` answers another puzzle: {differences[0]}"
        raise error(OTHER_PUZZLE, message, drafts[0].span)
    if len(alike) > 1:
        message = f"`{source.name}` holds {len(alike)} answers to this puzzle"
        raise error(NO_ANSWER, message, alike[1].span, "give each answer a file of its own")
    return alike[0]


def _states_clues(draft: Draft) -> bool:
    return bool(draft.entries) or any(map(_states_clues, draft.grids.values()))


def _difference(puzzle: Puzzle, other: Puzzle, drawn_only: bool = False) -> str:
    """The first thing that the two print differently, in words; empty if there is none."""
    theirs = dict(other.with_grids())
    if theirs.keys() != dict(puzzle.with_grids()).keys():
        return "its grids differ"
    for prefix, grid in puzzle.with_grids():
        board, twin = grid.board, theirs[prefix]
        if (board.kind, board.cells) != (twin.board.kind, twin.board.cells):
            return "its board differs"
        for name, target in (printed_targets(twin.genre) | printed_targets(grid.genre)).items():
            if drawn_only and not (target.domain or target.type.kind == "partition"):
                continue  # a link may tell it only in the text of its rules
            if grid.data.get(name) == twin.data.get(name):
                continue
            one, two = _printed(puzzle, prefix, name), _printed(other, prefix, name)
            if target.domain and all(isinstance(x or {}, dict | frozenset) for x in (one, two)):
                a, b = expect_map(one or {}), expect_map(two or {})
                if drawn_only and target.domain.kind == "figure":  # a drawing may show no order
                    a, b = _unordered(a), _unordered(b)
                for key in ordered(k for k in {*a, *b} if a.get(k, a) != b.get(k, a)):
                    return f"`{prefix}{name}` differs at {place_name(board, key)}"
            elif one != two:
                return f"`{prefix}{name}` differs"
    return ""


def _unordered(figures: Mapping[Value, Value]) -> Mapping[Value, Value]:
    return {ordered(places_in(figure)): value for figure, value in figures.items()}


def _printed(puzzle: Puzzle, prefix: str, name: str) -> Value:
    grid = dict(puzzle.with_grids())[prefix]
    if name in grid.genre.layers and grid.genre.layers[name].default:
        with suppress(PzError):  # the default depends on the answer
            return Evaluation(puzzle, {}).givens[prefix + name]
    return grid.data.get(name)
