"""Files saved by puzz.link. Their marks go to the targets of the genre's `puzzlink` line."""

from pzc.formats.pzprv3.reader import read_file, read_file_link

__all__ = ["read_file", "read_file_link"]
