"""From a puzzle to a link, which is read back to show that nothing was lost."""

from collections.abc import Iterator
from dataclasses import replace

from pzc.compiler.load import library_genre, library_names
from pzc.compiler.model.genre import Genre, Puzzle
from pzc.compiler.model.values import Bag, Value, expect_map, ordered
from pzc.formats.puzzlink.address import check_size, format_address, parse_address
from pzc.formats.puzzlink.body import HOLES, BodyWriter, cannot_hold, describe
from pzc.formats.puzzlink.notation import Form, describes_file, forms_of
from pzc.formats.puzzlink.reader import read_form
from pzc.grammar.diagnostics import PzError, error


def write_url(puzzle: Puzzle) -> str:
    """A link to the same puzzle, without its title or solution; or a refusal that says why not."""
    if puzzle.grids:
        raise cannot_hold("a puzzle of several grids")
    if puzzle.board.kind not in ("square", "hex", "quartered"):
        raise cannot_hold(f"a {puzzle.board.kind} board")
    check_size(puzzle.board.height, puzzle.board.width, puzzle.span)
    refusals = []
    for form in _forms(puzzle):
        try:
            return _write_form(form, puzzle)
        except PzError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _forms(puzzle: Puzzle) -> tuple[Form, ...]:
    """The forms of the nearest genre that has any, provided that its rules are the puzzle's."""
    genre = puzzle.genre
    notes = [x for x in genre.annotations if x.kind == "puzzlink" and not describes_file(x)]
    if not notes:
        raise error("E0607", f"{genre.name} has no form as a puzz.link URL", puzzle.span)
    owner = notes[-1].genre
    base = library_genre(owner) if owner in library_names() else None
    if base is None or all(note.span != notes[-1].span for note in base.annotations):
        # The line is in an author's own file, and speaks for just the genre that holds it.
        if genre.name != owner:
            message = f"{genre.name} changes {owner}, and has no `puzzlink` line of its own"
            raise error("E0607", message, puzzle.span)
        base = genre
    changes = list(_changes(genre, base))
    if changes:
        message = f"a puzz.link URL cannot hold these changes to {owner}: {', '.join(changes)}"
        raise error("E0607", message, puzzle.span, "a Penpa+ link can state any rules")
    forms = tuple(form for form in forms_of(base) if not form.reads_only)
    if not forms:
        raise error("E0607", f"the links of {genre.name} are only read", puzzle.span)
    return forms


def _changes(genre: Genre, base: Genre) -> Iterator[str]:
    ours, theirs = _origins(genre), _origins(base)
    for name in ours | theirs:
        if ours.get(name) != theirs.get(name):
            yield name if name in ours else f"dropping {name}"


def _origins(genre: Genre) -> dict[str, object]:
    """Where each item that bears on the answer was written."""
    found: dict[str, object] = {f"rule `{name}`": rule.span for name, rule in genre.rules.items()}
    found |= {f"{layer.role} `{name}`": layer.span for name, layer in genre.layers.items()}
    found |= {f"def `{name}`": item.span for name, item in genre.defs.items()}
    for name, clue in genre.clues.items():
        readings = [reading and reading.span for reading in (clue.decode, clue.read, clue.blank)]
        found[f"clue `{name}`"] = (clue.span, clue.enforced, readings)
    if genre.move:
        found["`move`"] = genre.move.span
    return found


def _write_form(form: Form, puzzle: Puzzle) -> str:
    if puzzle.board.kind != form.board_kind:
        raise cannot_hold(f"a {puzzle.board.kind} board")
    link = BodyWriter(_contents(puzzle), puzzle.board.height, puzzle.board.width)
    chosen = (flag for flag, sets in form.options.items() if _agrees(sets, link.data))
    flags = form.required + "".join(chosen)
    body = "".join(codec.write(link) for codec in form.codecs)
    url = format_address(form.ids[0], flags, link.height, link.width, body)

    # An `accept` would blame the puzzle for what the link has lost.
    lenient = replace(form.genre, accepts=())
    returned = _contents(read_form(replace(form, genre=lenient), parse_address(url)))
    for name in (HOLES, *link.data, *returned):
        ours, theirs = link.data.get(name), returned.get(name)
        if ours != theirs and not (_is_blank(ours) and _is_blank(theirs)):
            raise _refusal(puzzle, name, ours, theirs)
    if form.genre.accepts:  # a variant may accept data that the link's own genre refuses
        read_form(form, parse_address(url))
    return url


def _agrees(settings: dict[str, Value], data: dict[str, Value]) -> bool:
    return all(data.get(name) == value for name, value in settings.items())


def _contents(puzzle: Puzzle) -> dict[str, Value]:
    """Everything printed, with the holes and the defaults of givens."""
    data = puzzle.data | {HOLES: puzzle.board.holes}
    defaulted = [name for name, layer in puzzle.genre.layers.items() if layer.default]
    if defaulted:
        from pzc.compiler.evaluate import Evaluation

        givens = Evaluation(puzzle, {}).givens
        data |= {name: givens[name] for name in defaulted}
    return data


def _is_blank(value: Value) -> bool:
    return value is None or value is False or value in ({}, (), frozenset(), Bag(()))


def _refusal(puzzle: Puzzle, name: str, ours: Value, theirs: Value) -> PzError:
    what, key = "holes" if name == HOLES else f"`{name}`", None
    item = puzzle.genre.clues.get(name) or puzzle.genre.layers.get(name)
    if item is None or item.domain is not None:
        meant, found = expect_map(ours or {}), expect_map(theirs or {})
        key = ordered(k for k in {*meant, *found} if meant.get(k, ...) != found.get(k, ...))[0]
        what = f"{'' if key in meant else 'the absence of '}{what} at {describe(key)}"
        if type(meant.get(key)) in (int, str):
            what += f", where it is {meant[key]}"
    else:
        what = f"this value of {what}"
    (diagnostic,) = cannot_hold(what).diagnostics
    return PzError(diagnostic._replace(span=puzzle.spans.get((name, key), puzzle.span)))
