"""Text from a file, made safe to show."""


def escaped(text: str) -> str:
    """With each character that does not print spelled out, as in `\\x1b`."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
