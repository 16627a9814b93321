"""From a link to a puzzle."""

from dataclasses import replace

from pzc.compiler.model.boards import make_board
from pzc.compiler.model.boards.board import Board
from pzc.compiler.model.genre import Draft, Entry, Puzzle
from pzc.compiler.model.values import Place, Value, expect, expect_list
from pzc.formats.puzzlink.address import Address, parse_address
from pzc.formats.puzzlink.body import HOLES, BodyReader, describe
from pzc.formats.puzzlink.lookup import form_for
from pzc.formats.puzzlink.notation import Form
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span


def read_url(url: str) -> Puzzle:
    """The puzzle in a link. Nothing is fetched: the link itself holds it."""
    address = parse_address(url)
    return read_form(form_for(address), address)


def read_form(form: Form, address: Address) -> Puzzle:
    source = address.body.source
    span = Span(source, 0, len(source.text))
    link = BodyReader(address.body, address.height, address.width)
    begin(form, address, link, span)
    for codec in form.codecs:
        codec.read(link)
    return assemble(form, address, link, span, _check_tail(link))


def begin(form: Form, address: Address, link: BodyReader, span: Span) -> None:
    """Checks the size, and sets what the id and the flags mean."""
    height, width = address.height, address.width
    if form.sizes and (height != width or height not in form.sizes):
        sizes = ", ".join(f"{size}x{size}" for size in form.sizes)
        raise error("E0604", f"a `{form.ids[0]}` link is {sizes}; not {height}x{width}", span)
    link.data |= form.settings
    for flag in address.flags:
        link.data |= form.options.get(flag, {})


def assemble(
    form: Form, address: Address, link: BodyReader, span: Span, warnings: tuple[str, ...] = ()
) -> Puzzle:
    """The puzzle with the data that has been read."""
    holes = frozenset(expect(hole, Place) for hole in link.sets.pop(HOLES, ()))
    board = make_board(link.kind, link.height, link.width, holes)
    for finish in link.when_board_is_known:
        finish(board)
    if holes:
        _fit_to_holes(link, board)
    data = {**link.data, **link.maps, **{name: frozenset(keys) for name, keys in link.sets.items()}}
    if form.genre.entries:
        data = _genre_data(form, address, span) | data
    puzzle = Puzzle("", form.genre, board, data, span=span, warnings=warnings)
    if any(accept.name == "board" or accept.name in data for accept in form.genre.accepts):
        from pzc.compiler.data.acceptance import check_link

        check_link(puzzle)
    return puzzle


def _genre_data(form: Form, address: Address, span: Span) -> dict[str, Value]:
    """The genre's default data, for the names that its link does not hold."""
    from pzc.compiler.data import read_puzzle

    entries = tuple(entry for entry in form.genre.entries if entry.name not in form.mentions)
    names = {entry.name for entry in entries}
    layers = {name: layer for name, layer in form.genre.layers.items() if name in names}
    size = f" {address.height}x{address.width}"
    board = Entry("board", "", span, Span(Source("<link>", size), 0, len(size)))
    genre = replace(form.genre, layers=layers, entries=entries)
    return read_puzzle(Draft("", genre, (board,), None, {}, span)).data


def _check_tail(link: BodyReader) -> tuple[str, ...]:
    """Refuses a tail that may be marks pushed off the board. Any other tail gives a warning."""
    start, tail = link.at, link.text[link.at :]
    link.at = len(link.text) - len(tail.lstrip(link.filler))
    if not link.is_over() and link.peek() in link.symbols:
        link.at = len(link.text)
        help = "check the link's size and body; if the puzzle is right without this part, delete it"
        raise link.fault("the link goes on after the puzzle is complete", start, help=help)
    return (f"the link ends in {tail[:20]!r}, which is no part of the puzzle",) if tail else ()


def _fit_to_holes(link: BodyReader, board: Board) -> None:
    """Refuses marks in holes. Holes may come last in a link, so this waits for the end."""
    if not board.cells:
        raise error("E0604", "this link's board has no cells", link.span)
    for keys in link.sets.values():  # a border between two holes says nothing
        keys -= {
            k for k in keys if isinstance(k, Place) and k.kind == "edge" and not board.holds(k)
        }
    singles = {name: [value] for name, value in link.data.items() if isinstance(value, Place)}
    for name, held in (*singles.items(), *link.sets.items(), *link.maps.items()):
        for key in held:
            if not _is_on(board, key):
                message = f"the link puts `{name}` at {describe(key)}, where the board has a hole"
                raise error("E0606", message, link.span)


def _is_on(board: Board, key: Value) -> bool:
    if isinstance(key, frozenset):
        return key <= board.cell_set
    place = key if isinstance(key, Place) else expect(expect_list(key)[0], Place)
    return place in board.outside if place.kind == "side" else board.holds(place)
