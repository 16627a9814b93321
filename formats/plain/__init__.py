"""Plain grids, as archives and spreadsheets hold them. They are read by their genre's types."""

from pzc.formats.plain.reader import read_grid
from pzc.formats.plain.splitting import split_file
from pzc.formats.plain.vocabulary import Vocabulary

__all__ = ["Vocabulary", "read_grid", "split_file"]
