"""From a saved file, or a link that holds one, to a puzzle."""

import re
from urllib.parse import unquote

from pzc.compiler.model.genre import Puzzle
from pzc.formats.puzzlink.address import LONGEST_LINK, Address, check_size
from pzc.formats.puzzlink.lookup import form_for, forms_with
from pzc.formats.puzzlink.notation import Form
from pzc.formats.puzzlink.reader import assemble, begin
from pzc.formats.pzprv3.blocks import Bank, Block, Choice
from pzc.formats.pzprv3.lines import USE_LINK, FileReader, Lines, damaged
from pzc.formats.pzprv3.notation import file_line, layout_of
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span
from pzc.grammar.text import clean

_HEAD = re.compile(r"pzprv3(?:\.([0-3]))?")


def read_file_link(link: str) -> Puzzle:
    if len(link) > LONGEST_LINK:
        raise error("E0604", f"a link may have {LONGEST_LINK} characters; this has {len(link)}")
    query = link[link.find("pzprv3", link.find("?")) :].strip().rstrip("\"'>”")
    return read_file(Source("<link>", clean(unquote(query.partition("&")[0]))))


def read_file(source: Source) -> Puzzle:
    lines = Lines(source)
    head = lines.take("its first line")
    if head.text.startswith("v:"):
        message = "this file is marked `v:`, as a variant whose rules it does not state"
        help = "take out this line, convert the file to .pz, and add the variant's rules there"
        raise error("E0603", message, head, help)
    if not (version := _HEAD.fullmatch(head.text)):
        raise error("E0630", "pzc does not know this version of the format", head, USE_LINK)
    name = lines.take("the genre's id")
    address = Address(name.text[:100].lower(), "", 0, 0, name, name, lines.end)
    plain = _plain_form(address)
    height, size = lines.number("the number of rows")
    width = height if plain.sizes else lines.number("the number of columns")[0]
    check_size(height, width, size)
    address = address._replace(height=height, width=width)
    address = _with_flags(address, lines, _layout(plain, plain, name))
    form = form_for(address) if address.flags else plain

    file = FileReader(lines, int(version[1] or 0), height, width)
    begin(form, address, file, size)
    blocks = _layout(form, plain, name)
    for block in blocks:
        block.read(file)
    for deliver in file.when_rooms_are_known:
        deliver()
    _check_answer(file, has_bank=any(isinstance(block, Bank) for block in blocks))
    return assemble(form, address, file, name)


def _plain_form(address: Address) -> Form:
    """A file has no flag that only tells how a link is spelt, so its own line picks the genre."""
    for form in sorted(forms_with(address.id), key=lambda form: len(form.required)):
        note = file_line(form.genre, form.ids[0])
        if note and note.genre == form.genre.name:
            return form
    return form_for(address)


def _layout(form: Form, plain: Form, name: Span) -> list[Block]:
    blocks = layout_of(form, plain)
    if blocks is None:
        message = f"pzc reads `{name.text}` from a link, but not from a saved file"
        raise error("E0630", message, name, USE_LINK)
    return blocks


def _with_flags(address: Address, lines: Lines, blocks: list[Block]) -> Address:
    """Takes out the flags: a letter a line, before all else but a bank of pieces."""
    first = blocks[0] if blocks else None
    flags = first.take(lines) if isinstance(first, Choice) else ""
    at = Bank.length(lines) if isinstance(first, Bank) else 0
    while at < len(lines) and len(flags) < 9 and re.fullmatch("[a-z]", lines[at].text):
        flags += lines[at].text
        address = address._replace(flags_span=lines[at])
        del lines[at]
    return address._replace(flags=flags)


def _check_answer(file: FileReader, has_bank: bool) -> None:
    """If a row is lost or doubled, the answer's rows would pass for the puzzle's."""
    rows = 0
    while file.width > 1 and rows < 2000 and file.lines.width_at(rows, file.width) == file.width:
        rows += 1
    if rows % file.height > has_bank:
        message = f"the rows do not make up whole boards of {file.height}: one is lost or extra"
        raise damaged(message, file.lines[rows - 1], f"if the file is as it was saved, {USE_LINK}")
