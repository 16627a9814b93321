"""Takes an explanation's advice as an author would: edits the text, and checks it again.

Nothing here uses the code that explains. It serves puzzles of one grid and a named genre.
"""

from dataclasses import replace

import pzc
from pzc.compiler.data import write_puzzle
from pzc.compiler.model.values import UNKNOWN


def retyped(puzzle, data=(), lines=()):
    model = puzzle._model
    text = write_puzzle(replace(model, data=model.data | dict(data), solution=None))
    return pzc.loads(text.rstrip("\n") + "".join(f"\n    {line}" for line in lines) + "\n")


def key_of(puzzle, clue):
    """Where the reader puts the clue's `entry`."""
    [key] = retyped(puzzle, {clue["name"]: {}}, [clue["entry"]])._model.data[clue["name"]]
    return key


def written(puzzle):
    model = puzzle._model
    return [(name, key) for name in model.genre.clues for key in model.data.get(name, ())]


def erased(puzzle, sites, lines=()):
    data = {
        name: {key: v for key, v in puzzle._model.data[name].items() if (name, key) not in sites}
        for name, _ in sites
    }
    return retyped(puzzle, data, lines)


def repaired(puzzle, repair):
    replaced = [(clue["name"], key_of(puzzle, clue)) for clue in repair if clue["replaces"]]
    return erased(puzzle, replaced, [clue["entry"] for clue in repair])


def only_answer(puzzle):
    result = pzc.check(puzzle)
    return result.solutions[0].layers if result.status == "unique" else None


def spare_clues(puzzle):
    answer = only_answer(puzzle)
    return [site for site in written(puzzle) if only_answer(erased(puzzle, [site])) == answer]


def reduced(puzzle, conflict, without=None):
    """The puzzle with just the members of the conflict, less one."""
    model = puzzle._model
    data = {name: {} for name in (*model.genre.clues, *(c["name"] for c in conflict["clues"]))}
    for name in conflict["places_kept"]:
        data[name] = dict.fromkeys(model.data[name], UNKNOWN)
    for clue in conflict["clues"]:
        if clue is not without:
            name, key = clue["name"], key_of(puzzle, clue)
            data[name][key] = model.data[name][key]
    kept = [rule["name"] for rule in conflict["rules"] if rule is not without]
    lines = [f"drop {name}" for name in model.genre.rules if name not in kept]
    lines += [
        f"replace blank {name}: true"
        for name, clue in model.genre.clues.items()
        if clue.blank and f"blank {name}" not in kept
    ]
    return retyped(puzzle, data, lines)
