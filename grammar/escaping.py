"""Text from a file, made safe to show."""

import re


def escaped(text: str) -> str:
    """The text with each unprintable character spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def xml_safe(text: str) -> str:
    """The text with U+FFFD for each character that XML cannot hold, even escaped."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)
