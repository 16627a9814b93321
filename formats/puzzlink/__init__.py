"""puzz.link URLs, read and written as the `puzzlink` lines of a genre describe them."""

from pzc.formats.puzzlink.reader import read_url
from pzc.formats.puzzlink.writer import write_url

__all__ = ["read_url", "write_url"]
