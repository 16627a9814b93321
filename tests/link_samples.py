"""A genre with data of every kind, on which to try a `puzzlink` line."""

from pzc.compiler.data import load_puzzles

DECLARATIONS = """pz 1
genre sample:
    answer shaded: cell -> bool
    given wall: cell -> bool
    given bar: edge -> bool
    given post: vertex -> bool
    given flow: edge -> dir or none
    given stars: int = 1
    given strict: bool = false
    given goal: cell or none
    given start: side or none
    given bank: bag(shape)
    given words: list(symbol)
    given figure: cell -> list(tuple(int, int, dir)) or none
    given sizes: bag(int)
    clue number at cell = 0
    clue aims: list(int) at cell, dir = [0]
    clue across at cell = 0
    clue down at cell = 0
    clue arrow at cell, dir = 0
    clue total at side = 0
    clue other at side = 0
    clue runs: list(int) at side = [0]
    clue ring: bag(int) at cell = bag([0])
    clue ways: set(dir) at cell = set(["n"])
    clue letter: symbol at cell = "A"
    clue colour: ["white", "black"] at cell = "white"
    clue dot: ["white", "black"] at point = "white"
"""


def sample(line, data, size="2x3"):
    extra = "    given rooms: partition\n    clue count at room = 0\n" * ("rooms" in line)
    entries = "".join(f"    {entry}\n" for entry in [f"board: {size}", *data.split("\n")] if entry)
    text = f'{DECLARATIONS}{extra}    puzzlink "x"{line}\npuzzle is sample:\n{entries}'
    return load_puzzles(text)[0]


ROOMS = "rooms: [r1c1 r2c1]; [r1c2 r1c3 r2c2 r2c3]"
