"""The longer work that the author asks for. page/protocol.js lists it, as `Job` and `Outcome`."""

from base64 import b64encode
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.explain import explain
from pzc.analysis.fill import fill
from pzc.analysis.generate import Plan, generate
from pzc.analysis.incremental import Effort
from pzc.analysis.verdict import Verdict, decide
from pzc.api import objects
from pzc.api.book import sheet
from pzc.api.convert import write, write_with_answer
from pzc.api.explain_json import describe
from pzc.api.generate import check_difficulty, check_symmetry
from pzc.api.minimize import thin
from pzc.api.steps_json import Walkthrough
from pzc.compiler.data.reader import read_theme
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Partition
from pzc.formats.table import WRITTEN, WRITTEN_WITH_ANSWER
from pzc.outputs.drawing import draw
from pzc.outputs.saving import with_pin
from pzc.pictures.scene import build_scene
from pzc.publish.steps import closing_remark, grade_text
from pzc.studio.editing.requests import Changed
from pzc.studio.editing.rewriting import rewritten
from pzc.studio.live import Tell, clue_text
from pzc.studio.showing.drawing import result_pictures
from pzc.studio.sketches import Json, Snapshot, refusal
from pzc.studio.trials import verdicts


class Work(NamedTuple):
    file: Snapshot
    job: Json
    tell: Tell

    def stage(self, words: str) -> None:
        self.tell({"stage": words})

    def verdict(self, puzzle: Puzzle, wanted: str) -> Verdict:
        self.stage("Solving")
        verdict = decide(puzzle)
        if verdict.status != wanted:
            has = {"none": "no solution", "unique": "one solution", "multiple": "several solutions"}
            raise refusal(
                f"this is for a puzzle with {has[wanted]}, but it has {has[verdict.status]}"
            )
        return verdict

    def setting(self, name: str) -> str | None:
        return str(self.job.get(name) or "") or None

    def made(self, puzzle: Puzzle, notice: str) -> Changed:
        """A draft that had no pinned solution gets none: the next stroke would break it."""
        old = self.file.sketch()
        new = replace(_only_data_of(old, puzzle), solution=old.solution and puzzle.solution)
        warnings = [f"{text[0].upper()}{text[1:]}." for text in puzzle.warnings]
        return Changed(rewritten(self.file, new), " ".join([notice, *warnings]))


def run_job(file: Snapshot, job: Json, tell: Tell) -> Json | Changed:
    if job.get("name") not in _JOBS:
        raise refusal("there is no such job")
    work = Work(file, job, tell)
    check_difficulty(work.setting("difficulty"))
    check_symmetry(work.setting("symmetry"))
    return _JOBS[job["name"]](work)


def _only_data_of(old: Puzzle, new: Puzzle) -> Puzzle:
    grids = {name: _only_data_of(grid, new.grids[name]) for name, grid in old.grids.items()}
    return replace(old, data=new.data, grids=grids)


def _steps(work: Work) -> Json:
    work.stage("Finding the easiest step, again and again")
    walkthrough = Walkthrough(work.file.puzzle(), Effort())
    work.stage("Drawing the steps")
    found = walkthrough.json()
    return {
        "summary": f"Grade {grade_text(found)}." if found["grade"] is not None else "",
        "lines": [closing_remark(found["status"], found["open"])] * (found["status"] != "unique"),
        "page": walkthrough.html(),
    }


def _spare(work: Work) -> Json:
    puzzle = replace(work.file.puzzle(), solution=None)
    verdict = work.verdict(puzzle, "unique")
    work.stage("Trying the puzzle without each clue and rule")
    findings = explain(puzzle, Effort(), verdict)
    assert findings.redundancy
    slack, removable = describe(puzzle, findings)["slack"], findings.redundancy.removable
    lines = [f"{clue_text(clue)} can go" for clue in slack["removable"]]
    lines += [f"{clue_text(clue)} could be ?" for clue in slack["maskable"]]
    lines += [f"Not needed: {x['sentence'] or x['name']}" for x in slack["unneeded_rules"]]
    lines += [f"Undecided: {x['name']} {x.get('place', '')}" for x in slack["undecided"]]
    summary = "Any one of the marked clues can go, though perhaps not two together."
    if not removable:
        summary = "No spare clue was found." if slack["undecided"] else "Every clue is needed."
    marks = result_pictures(build_scene(puzzle, marked=removable).panels)
    return {"summary": summary, "lines": lines, "marks": marks}


def _try(work: Work) -> Json:
    found = []
    for status in verdicts(work.file, work.job["edits"]):
        found.append(status)
        work.tell({"verdicts": found})
    return {"verdicts": found}


def _minimize(work: Work) -> Changed:
    puzzle = work.file.puzzle()
    work.verdict(puzzle, "unique")
    work.stage("Removing clues")
    thinned, undecided = thin(puzzle, work.job["seed"], Effort(), work.setting("symmetry"), ())
    gone = len(editing.printed(puzzle)) - len(editing.printed(thinned))
    doubt = f" The budget ran out on {undecided}, which may not be needed." * bool(undecided)
    return work.made(thinned, f"Clues removed: {gone}.{doubt}")


def _fill(work: Work) -> Changed:
    theme = read_theme(work.file.draft())
    work.stage("Choosing a value for each @" if theme.openings else "Adding clues")
    filled = fill(theme, work.job["seed"], Effort(), work.setting("difficulty"))
    return work.made(filled.puzzle, "Filled. Undo brings the draft back.")


def _generate(work: Work) -> Changed:
    work.stage("Drawing an answer, and then its clues")
    plan = Plan(_unfurnished(work.file.sketch()), work.setting("symmetry"))
    made = generate(plan, work.job["seed"], Effort(), (), work.setting("difficulty"))
    return work.made(made, "Generated. Undo brings the draft back.")


def _unfurnished(sketch: Puzzle) -> Puzzle:
    """The board, with only the givens that have no place on it."""
    layers = sketch.genre.layers
    data = {
        name: value
        for name, value in sketch.data.items()
        if name in layers and not layers[name].domain and not isinstance(value, Partition)
    }
    grids = {name: _unfurnished(grid) for name, grid in sketch.grids.items()}
    return replace(sketch, data=data, grids=grids, solution=None)


def _pin(work: Work) -> Changed:
    puzzle = replace(work.file.puzzle(), solution=None)
    pinned = with_pin(puzzle, work.verdict(puzzle, "unique").solutions[0])
    new = replace(work.file.sketch(), solution=pinned.solution)
    return Changed(rewritten(work.file, new), "The solution is pinned.")


def _link(work: Work) -> Json:
    puzzle, form = work.file.puzzle(), work.setting("format")
    work.stage("Writing the link")
    if work.job.get("solution") and form in WRITTEN_WITH_ANSWER:
        link = write_with_answer(puzzle, str(form), None, None)
        return {"summary": "Anyone who has this link can read the answer from it.", "link": link}
    if form not in WRITTEN:
        raise refusal("there is no such kind of link")
    return {"summary": "", "link": write(puzzle, str(form), None, None)}


def _picture(work: Work) -> Json:
    puzzle, form = work.file.puzzle(), "png" if work.job.get("format") == "png" else "svg"
    solutions = work.verdict(puzzle, "unique").solutions if work.job.get("solution") else []
    work.stage("Drawing")
    return _download(f"{'-solution' * bool(solutions)}.{form}", draw(puzzle, solutions, form))


def _sheet(work: Work) -> Json:
    puzzle = work.file.puzzle()
    solutions = work.verdict(puzzle, "unique").solutions if work.job.get("solution") else []
    work.stage("Setting the page")
    subject = objects.Puzzle(puzzle)
    pdf = sheet(objects.Solution(subject, solutions[0]) if solutions else subject)
    return _download(f"{'-solution' * bool(solutions)}.pdf", pdf)


def _download(ending: str, content: str | bytes) -> Json:
    data = b64encode(content.encode() if isinstance(content, str) else content).decode()
    return {"summary": "", "download": {"ending": ending, "data": data}}


_JOBS: dict[str, Callable[[Work], Json | Changed]] = {
    "steps": _steps,
    "spare": _spare,
    "try": _try,
    "minimize": _minimize,
    "fill": _fill,
    "generate": _generate,
    "pin": _pin,
    "link": _link,
    "picture": _picture,
    "sheet": _sheet,
}
