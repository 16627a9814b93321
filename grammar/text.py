"""From bytes to clean text. Encodings, line ends and look-alike characters are dealt with here."""

import os
import re
import stat
from json import detect_encoding

from pzc.grammar.diagnostics import PzError, did_you_mean, error
from pzc.grammar.source import Source, Span

MAX_BYTES = 8 * 1024 * 1024
_SNIFFED = 1024

_LOOK_ALIKES = {
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], " "),
    **dict.fromkeys([0x85, 0x2028, 0x2029], "\n"),
    **dict.fromkeys([0xFEFF, 0x200B, 0x2060], ""),
    **dict.fromkeys(range(0xD800, 0xE000), "\ufffd"),
}
# Curly quotes inside straight ones are part of the text.
_QUOTED = r'\\.|"(?:[^"\\\n]|\\.)*+"|["“”„]([^"“”„\n]*+)["“”]'


def read_text(path: str | os.PathLike[str], errors: str = "strict") -> str:
    """The clean text of a file: a .pz file or a list of links."""
    name = os.fspath(path)
    try:
        if stat.S_ISDIR(os.stat(name).st_mode):
            raise error("E0701", f"cannot read {name}: it is a folder")
        with open(name, "rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as failure:
        reason = getattr(failure, "strerror", None) or "that is not a file name"
        advice = _names_like(name) if isinstance(failure, FileNotFoundError) else ()
        raise error("E0701", f"cannot read {name}: {reason.lower()}", None, *advice) from None
    return decode(content, name, errors)


def _names_like(path: str) -> tuple[str, ...]:
    folder, name = os.path.split(path)
    try:
        others = [each for each in os.listdir(folder or ".") if each.endswith((".pz", ".txt"))]
    except OSError:
        return ()
    if name + ".pz" in others:
        return (f"did you mean `{name}.pz`?",)
    return did_you_mean(name, others)


def decode(content: bytes, name: str = "<text>", errors: str = "strict") -> str:
    """Clean text from UTF-8 or UTF-16, with or without a byte order mark."""
    if len(content) > MAX_BYTES:
        raise _too_large(name)
    # Like JSON, these files open with an ASCII character, whose zero bytes show the encoding.
    encoding = detect_encoding(content)
    if "\0" in content[:_SNIFFED].decode(encoding, "replace"):
        advice = "pzc reads .pz files and lists of links, saved as plain text"
        raise error("E0101", f"{name} is not a text file", None, advice)
    try:
        return clean(content.decode(encoding, errors), name)
    except UnicodeDecodeError as failure:
        before = clean(failure.object[: failure.start].decode(failure.encoding), name)
        source = Source(name, clean(content.decode(encoding, "replace")[: MAX_BYTES - 1], name))
        raise error(
            "E0101",
            f"{name} is not UTF-8 or UTF-16 text",
            Span(source, len(before), len(before) + 1),
            "save the file as UTF-8",
        ) from None


def clean(text: str, name: str = "<text>") -> str:
    """Normalises line ends, spaces and quotes. Tabs stay: they mark empty cells in pasted rows."""
    if len(text) > MAX_BYTES:
        raise _too_large(name)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        text = text.translate(_LOOK_ALIKES)
        if "“" in text or "”" in text:
            text = re.sub(_QUOTED, lambda m: m[0] if m[1] is None else f'"{m[1]}"', text)
    return text


def _too_large(name: str) -> PzError:
    return error("E0102", f"{name} is larger than the limit of 8 MB", None, "split it into files")
