"""Every entry of every corpus puzzle can be made with the editor's tools.

Each puzzle is wiped, and then drawn again with only what the page has: the tools and spots that the
server describes for the wiped puzzle, and the edits that their gestures send.
"""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from pzc.compiler.data.readback import difference
from pzc.studio.editing.requests import apply_edit
from pzc.studio.editing.rewriting import rewritten
from pzc.studio.showing.tools import tools_of
from pzc.studio.showing.view import describe
from pzc.studio.sketches import Reach, Snapshot

CORPUS = Path(__file__).resolve().parents[2] / "corpus"
FAMILIES = sorted(path.name for path in CORPUS.iterdir() if any(path.glob("*.pz")))


def wiped(puzzle):
    grids = {name: wiped(grid) for name, grid in puzzle.grids.items()}
    supplied = {entry.name for entry in puzzle.genre.entries}
    data = {name: value for name, value in puzzle.data.items() if name in supplied}
    return replace(puzzle, data=data, grids=grids, solution=None)


def strokes(tool, grid, goal):
    """The edits that make the tool's entries those of `goal`."""
    clickable = {spot["name"] for spot in grid["spots"] if spot["kind"] in tool["kinds"]}
    gesture, words = tool["gesture"], goal["words"]
    if gesture == "rooms":
        for cells in goal["parts"].values():
            assert clickable.issuperset(cells)
        part_of = {cell: first for first, cells in goal["parts"].items() for cell in cells}
        if tool["partial"]:
            return [{"op": "paint", "cells": x, "how": "new"} for x in goal["parts"].values()]
        edges = [spot for spot in grid["spots"] if spot["kind"] == "edge" and part_of]
        drawn = [x["name"] for x in edges if len({part_of[cell] for cell in x["cells"]}) == 2]
        return [{"op": "borders", "drawn": drawn, "erased": []}] * bool(part_of)
    if gesture == "bank":
        items = [item["word"] for item in goal["items"] for _ in range(item["count"])]
        return [{"op": "set", "words": items}] * (goal["items"] != tool["items"])
    if gesture in ("pick", "setting"):
        assert gesture == "setting" or clickable.issuperset(words.values())
        return [{"op": "set", "words": list(words.values())}] * bool(words)
    for place, word in words.items():
        if gesture == "table":
            assert place in tool["places"]
        else:
            assert clickable.issuperset(goal.get("parts", {}).get(place, [place]))
        if tool["input"] == "choice" and not tool["aimed"]:
            assert word in {"?", "-", *(choice["word"] for choice in tool["choices"])}
        if tool["input"] == "number" and tool["most"] is not None and re.fullmatch(r"\d+", word):
            assert int(word) <= tool["most"]
    return [{"op": "write", "words": dict.fromkeys(tool["words"]) | words}] * bool(words)


def tools_in(puzzle, prefix):
    return {
        tool["name"]: tool for tool in tools_of(puzzle, prefix, dict(puzzle.with_grids())[prefix])
    }


def redraw(file):
    meant = replace(file.puzzle(), solution=None)
    file = file._replace(content=rewritten(file, wiped(meant)))
    for grid in describe(file.sketch())["grids"]:
        prefix, tools = grid["prefix"], {tool["name"]: tool for tool in grid["tools"]}
        goals = tools_in(meant, prefix).values()
        # What has no places comes first, since it decides what the other tools offer.
        for goal in sorted(goals, key=lambda x: x["gesture"] not in ("setting", "bank", "rooms")):
            name = goal["name"]
            if any(goal.get(x) != tools[name].get(x) for x in ("choices", "places", "most")):
                tools = tools_in(file.sketch(), prefix)
            for edit in strokes(tools[name], grid, goal):
                changed = apply_edit(file, {"grid": prefix, "name": name, **edit})
                file = file._replace(content=changed.content)
    assert difference(meant, file.puzzle()) is None


@pytest.mark.parametrize("family", FAMILIES)
def test_each_entry_can_be_made_with_the_tools(family):
    paths = sorted((CORPUS / family).glob("*.pz"))
    for path in paths:
        file = Snapshot(Reach(str(CORPUS)), str(path), path.read_bytes())
        for position in range(len(file.document().titles)):
            try:
                redraw(file._replace(position=position))
            except Exception as problem:
                problem.add_note(f"in {path.name}, puzzle {position + 1}")
                raise
