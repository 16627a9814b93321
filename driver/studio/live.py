"""What is worked out after each stroke. Each part is sent on as soon as it is known."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import process_time

from pzc.analysis.deduction import Deductions, deduce
from pzc.analysis.explain import explain
from pzc.analysis.incremental import Effort
from pzc.analysis.verdict import Verdict, pinned_solution, unlike_pin
from pzc.api.explain_json import describe
from pzc.compiler.data.reader import read_theme
from pzc.compiler.data.words import counted
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Value
from pzc.grammar.diagnostics import PzError
from pzc.pictures.pencil import pencil_scene
from pzc.pictures.scene import build_scene
from pzc.studio.showing.drawing import result_pictures
from pzc.studio.sketches import Json, Snapshot

Tell = Callable[[Json], object]
_MOST_FLAGGED = 0.4  # of the cells, where no clue is to blame
# Seconds of work before unfinished marks are drawn, and two solutions. Each delays the rest.
_PATIENCE, _PATIENCE_FOR_PAIR = 0.1, 0.5


def analyse(file: Snapshot, tell: Tell) -> None:
    """page/protocol.js describes the fields, as `Live`. Later ones replace earlier ones."""
    if file.has_only_rules:
        tell({"status": "rules", "summary": "Its genres are on the first page, under Yours."})
        return
    try:
        puzzle = file.puzzle()
    except PzError:
        if not (openings := read_theme(file.draft()).openings):
            raise
        tell({"status": "theme", "summary": f"{counted(len(openings), 'value')} left to choose."})
        return
    found = deduce(puzzle, Effort(), _Reporter(puzzle, tell))
    if found.status == "none":
        tell({"status": "none"})
        tell(_clash(puzzle))
    elif found.status == "unique":
        tell(_solved(puzzle, found))
    else:
        tell(_pencilled(puzzle, found))
        tell(_two_solutions(puzzle, found))
    if found.status != "none" and unlike_pin(puzzle, found.solutions[0]):
        tell({"breaksPin": pinned_solution(puzzle, None, None) is None})


class _Reporter:
    """Passes on what is proved so far, while a hard draft is still being worked on."""

    def __init__(self, puzzle: Puzzle, tell: Tell) -> None:
        self.puzzle, self.tell = puzzle, tell
        self.is_ambiguous = self.is_drawn = False
        self.began = process_time()
        self.due = self.began + _PATIENCE

    def __call__(self, found: Deductions) -> None:
        if found.status == "multiple" and not self.is_ambiguous:
            self.is_ambiguous = True
            self.tell({"status": "multiple"})
        start = process_time()
        if self.is_ambiguous and found.untested and start > self.due:
            self.tell(_pencilled(self.puzzle, found))
            if not self.is_drawn and start > self.began + _PATIENCE_FOR_PAIR:
                self.is_drawn = True
                self.tell(_two_solutions(self.puzzle, found))
            self.due = process_time() + max(_PATIENCE, 8 * (process_time() - start))


def _pencilled(puzzle: Puzzle, found: Deductions) -> Json:
    left = [values for table in found.possible.values() for values in table.values()]
    forced = sum(len(values) == 1 for values in left)
    summary = f"{forced} of {counted(len(left), 'place')} forced{' so far' * bool(found.untested)}."
    return {
        "status": "multiple",
        "summary": summary,
        "share": forced / max(len(left), 1),
        "settled": not found.untested,
        "marks": result_pictures(pencil_scene(puzzle, found.possible).panels),
    }


def _solved(puzzle: Puzzle, found: Deductions) -> Json:
    # Clues that move must stay where they can be edited.
    moves = any(grid.genre.move for _, grid in puzzle.with_grids())
    scene = (
        pencil_scene(puzzle, found.possible) if moves else build_scene(puzzle, found.solutions[0])
    )
    pictures = result_pictures(scene.panels)
    return {"status": "unique", "summary": "", "share": 1, "settled": True, "marks": pictures}


def _two_solutions(puzzle: Puzzle, found: Deductions) -> Json:
    panels = build_scene(puzzle, found.solutions[0], found.solutions[1]).panels
    pictures = {}
    for field, ending in (("first", "solution 1"), ("second", "solution 2")):
        own = [panel for panel in panels if panel.title.endswith(ending)]
        for panel in own:
            panel.title = panel.title.removesuffix(ending).removesuffix(", ")
        pictures[field] = result_pictures(own)
    return pictures


def _clash(puzzle: Puzzle) -> Json:
    unpinned = replace(puzzle, solution=None)
    findings = explain(unpinned, Effort(), Verdict("none", []))
    conflict = findings.conflict
    assert conflict
    marked: list[tuple[str, Value]] = list(conflict.clues)
    if conflict.narrowed:
        marked += [(line.rule, key) for line in conflict.narrowed.lines for key in line.keys or ()]
    texts = list(_clashing(describe(unpinned, findings)["conflict"]))
    count = len(conflict.clues) + len(conflict.rules) + len(conflict.blanks)
    panels = build_scene(unpinned, marked=marked).panels
    for panel in panels if not conflict.clues else ():
        if len(panel.flagged) > _MOST_FLAGGED * len(panel.board.cells):
            panel.flagged = set()  # as while the rooms are being drawn: a red board tells nothing
    return {
        "summary": ("No answer fits.", "This cannot hold:", "These clash:")[min(count, 2)],
        "marks": result_pictures(panels),
        "clash": texts,
        "settled": True,
    }


def _clashing(conflict: Json) -> Iterator[str]:
    """The clues share a line, since the board shows them too."""
    yield from [", ".join(map(clue_text, conflict["clues"]))] * bool(conflict["clues"])
    yield from (rule["sentence"] or f"the rule `{rule['name']}`" for rule in conflict["rules"])


def clue_text(clue: Json) -> str:
    """From its form in `pzc explain --json`."""
    value = f" {clue['value']}" if clue["value"] != "#" else ""
    return f"{clue['name']}{value} at {clue['place']}"
