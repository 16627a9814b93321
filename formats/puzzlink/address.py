"""The part of a link that is the same for every genre: id, flags and size."""

import re
from typing import NamedTuple

from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span

LONGEST_SIDE = 256
LONGEST_LINK = 1_000_000

_INVISIBLE = "\ufeff\u200b"
_PZPRJS = re.compile(r"[^?\s]*\?(?:\w+=[^&/\s]*&)*([\w.-]+?)(?:_edit|_play)?(?:/|$)")
_KANPEN = re.compile(r"[^?\s]*/(\w+)\.html\?pzpr=/?")
_OTHER_FORMATS = re.compile(r"[^?\s]*\?(?:problem|heyawake)=|[^?\s]*/s[ac]/\w\.html\?")
_VARIANT = re.compile(r"[?/](v:)")
_ANOTHER_LINK = re.compile(r"\?[\w-]+/")
_FLAGS = re.compile(r"([A-Za-z]+)/")
_SIZE = re.compile(r"([0-9]{1,9})/([0-9]{1,9})(?:/|$)")
_SHAPE = "a link looks like https://puzz.link/p?ID/COLUMNS/ROWS/BODY"


class Address(NamedTuple):
    id: str
    flags: str
    height: int
    width: int
    id_span: Span
    flags_span: Span
    body: Span


def parse_address(url: str) -> Address:
    text = _trimmed(url)
    if len(text) > LONGEST_LINK:
        raise error("E0604", f"a link may have {LONGEST_LINK} characters; this has {len(text)}")
    source = Source("<link>", text)
    if variant := _VARIANT.search(text):
        message = "this link is marked `v:`, as a variant whose rules it does not state"
        help = "take out `v:/`, convert the link to .pz, and add the variant's rules there"
        raise error("E0603", message, Span(source, *variant.span(1)), help)
    name = _find_id(source)
    at = name.end()
    if another := _ANOTHER_LINK.search(text, at):
        span = Span(source, *another.span())
        raise error("E0605", "a second link starts here", span, "write one link a line")
    end = at + len(re.split("[&#?]", text[at:], maxsplit=1)[0].rstrip())
    rest = Span(source, name.start(1), end)

    if gap := re.search(r"\s", rest.text):
        space = Span(source, rest.start + gap.start(), rest.start + gap.end())
        advice = "write one link a line, and put `#` before a note"
        raise error("E0605", "a link cannot hold a space", space, advice)
    flags = _FLAGS.match(text, at, end)
    at = (flags or name).end()
    size = _SIZE.match(text, at, end)
    if size is None:
        raise error("E0601", "this link gives no size", Span(source, at, end), _SHAPE)
    width, height = int(size[1]), int(size[2])
    check_size(height, width, Span(source, at, size.end(2)))

    end = size.end() + len(text[size.end() : end].rstrip("/"))
    return Address(
        name[1].lower(),
        flags[1] if flags else "",
        height,
        width,
        Span(source, *name.span(1)),
        Span(source, *(flags or name).span(1)),
        Span(source, size.end(), end),
    )


def check_size(height: int, width: int, span: Span | None) -> None:
    if not (1 <= height <= LONGEST_SIDE and 1 <= width <= LONGEST_SIDE):
        message = f"a link's board has 1 to {LONGEST_SIDE} cells a side, not {height}x{width}"
        raise error("E0604", message, span)


def format_address(name: str, flags: str, height: int, width: int, body: str) -> str:
    if body and not body[-1].isalnum():
        body += "/"  # or chat programs would take the last character for punctuation
    return f"https://puzz.link/p?{name}/{flags and flags + '/'}{width}/{height}/{body}"


def _trimmed(text: str) -> str:
    """Without what mail, chat and spreadsheets put round a link, or do to it."""
    text = text.strip().strip(_INVISIBLE).strip()
    if text[:1] + text[-1:] in ('""', "''", "<>", "“”"):
        text = text[1:-1].strip()
    page, mark, query = text.partition("?")
    if "%2F" in query.upper() and "/" not in query:  # `%` is otherwise a digit of the body
        from urllib.parse import unquote

        return page + mark + unquote(re.sub(r"=(?=&|$)", "", query))
    return text


def _find_id(source: Source) -> re.Match[str]:
    """A match that ends where the flags or size start. Any site may serve a copy of pzprjs."""
    span = Span(source, 0, len(source.text))
    if _OTHER_FORMATS.match(source.text):
        message = "this link is in the format of another player than puzz.link"
        raise error("E0601", message, span, "use File > Import URL on puzz.link, then Export URL")
    if found := _KANPEN.match(source.text) or _PZPRJS.match(source.text):
        return found
    raise error("E0601", "this is no puzz.link address: it names no genre", span, _SHAPE)
