"""The entries of variant Sudoku, by the kind of place that they take, and their f-puzzles keys."""

from functools import cache

from pzc.compiler.load import library_genre
from pzc.compiler.load.library import quoted_words
from pzc.compiler.model.genre import Genre

SWITCH_KEYS = {
    "diagonal+": "rising_diagonal",
    "diagonal-": "falling_diagonal",
    "antiknight": "anti_knight",
    "antiking": "anti_king",
    "disjointgroups": "disjoint_groups",
    "nonconsecutive": "nonconsecutive",
}
NEGATIVE_KEYS = {"ratio": "negative_ratio", "xv": "negative_xv"}
LINE_KEYS = {
    "thermometer": "thermo",
    "slowthermometer": "slow_thermo",
    "palindrome": "palindrome",
    "renban": "renban",
    "whispers": "whisper",
    "germanwhispers": "whisper",
    "dutchwhispers": "dutch_whisper",
    "regionsumline": "region_sum",
    "betweenline": "between",
    "lockout": "lockout",
    "entropicline": "entropic",
    "modularline": "modular",
    "nabner": "nabner",
    "doublearrow": "double_arrow",
    "zipperline": "zipper",
}
CELL_KEYS = {name: name for name in ("odd", "even", "minimum", "maximum")}
INDEXER_KEYS = {f"{unit}indexer": f"{unit}_indexer" for unit in ("row", "column", "box")}
SIDE_KEYS = {"sandwichsum": "sandwich", "xsum": "x_sum", "skyscraper": "skyscraper"}
DIRECTIONS = {"UL": "nw", "UR": "ne", "DL": "sw", "DR": "se"}
STEPS = {"nw": (-1, -1), "ne": (-1, 1), "sw": (1, -1), "se": (1, 1)}

SWITCHES = {
    *SWITCH_KEYS.values(),
    *NEGATIVE_KEYS.values(),
    "diagonal_nonconsecutive",
    "self_taxicab",
}
WHISPERS = {"whisper", "dutch_whisper", "numbered_whisper"}
LINES = {*LINE_KEYS.values(), "numbered_whisper", "arrow", "pill_arrow"}
AREAS = {"cage", "split_cage", "root_cage", "extra_region", "clone"}
CELL_MARKS = {*CELL_KEYS.values(), *INDEXER_KEYS.values()}
DOTS = {"dot", "difference", "ratio"}
EDGES = {*DOTS, "xv", "pair_sum", "sign"}
SIDES = {*SIDE_KEYS.values(), "little_killer"}


@cache
def link_genre() -> Genre:
    """The library's genre that is also called f-puzzles."""
    genres = map(library_genre, quoted_words()["f-puzzles"])
    return next(genre for genre in genres if "f-puzzles" in genre.other_names)
