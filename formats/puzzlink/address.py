"""The part of a link that is the same for every genre: host, id, flags and size."""

import re
from typing import NamedTuple

from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span

HOSTS = ("puzz.link", "pzv.jp", "pzprxs.vercel.app", "pzplus.tck.mn")
LONGEST_SIDE = 256
LONGEST_LINK = 1_000_000

_INVISIBLE = "\ufeff\u200b"
_START = re.compile(r"(https?://)?(?:www\.)?([^/?#\s]*)", re.IGNORECASE)
_PAGE = re.compile(r"/p(?:\.html)?/?\?(?:\w+=\w*&)*")
_ID = re.compile(r"([\w-]+?)(?:_edit|_play)?(?:/|$)")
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
    at = _after_page(source)
    end = at + len(text[at:].partition("&")[0].partition("#")[0].rstrip())
    rest = Span(source, at, end)

    if gap := re.search(r"\s", rest.text):
        space = Span(source, at + gap.start(), at + gap.end())
        advice = "write one link a line, and put `#` before a note"
        raise error("E0605", "a link cannot hold a space", space, advice)
    if text.startswith("pzprv", at):
        message = "this link holds a saved puzz.link file, not a puzzle's address"
        raise error("E0601", message, rest, "use File > Export URL on puzz.link")
    if re.search(r"(?:^|/)v:", rest.text):
        message = "this link is marked `v:`, as a variant whose rules it does not state"
        help = "take out `v:/`, convert the link to .pz, and add the variant's rules there"
        raise error("E0603", message, rest, help)
    name = _ID.match(text, at, end)
    if name is None:
        raise error("E0601", "this link names no genre", rest, _SHAPE)
    flags = _FLAGS.match(text, name.end(), end)
    at = (flags or name).end()
    size = _SIZE.match(text, at, end)
    if size is None:
        raise error("E0601", "this link gives no size", Span(source, at, end), _SHAPE)
    width, height = int(size[1]), int(size[2])
    check_size(height, width, Span(source, at, size.end(2)))

    if end > size.end() and text[end - 1] == "/":
        end -= 1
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
    return f"https://{HOSTS[0]}/p?{name}/{flags and flags + '/'}{width}/{height}/{body}"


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


def _after_page(source: Source) -> int:
    start = _START.match(source.text)
    assert start is not None  # every part of the pattern may be empty
    if start[2].lower() not in HOSTS:
        span = Span(source, *start.span(2))
        raise error("E0601", "this is no puzz.link address", span, f"hosts: {', '.join(HOSTS)}")
    page = _PAGE.match(source.text, start.end())
    if page is None:
        span = Span(source, start.end(), len(source.text))
        raise error("E0601", "this link leads to no puzzle", span, _SHAPE)
    return page.end()
