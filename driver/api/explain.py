"""`explain`: why a puzzle is not unique, or which clues and rules it does not need."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pzc.analysis.explain import Findings
from pzc.analysis.explain import explain as analyse
from pzc.analysis.explain.ambiguity import Ambiguity
from pzc.analysis.explain.intention import Intention
from pzc.analysis.incremental import Effort
from pzc.analysis.verdict import Verdict, decide, matches_pinned
from pzc.api.explain_json import describe
from pzc.api.limits import within
from pzc.api.load import PuzzleLike, as_puzzle
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.model import genre as model
from pzc.compiler.model.values import Value
from pzc.grammar.recursion import room_to_recurse
from pzc.outputs.drawing import draw, draw_scene
from pzc.pictures.pencil import pencil_scene
from pzc.pictures.scene import build_scene
from pzc.publish.explanation import HEADLINES, explanation_lines


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """`data` is what `pzc explain --json` prints, and `str()` gives it in words."""

    data: dict[str, Any]  # JSON, which callers index freely
    svg: str = field(repr=False)

    @property
    def status(self) -> str:
        return str(self.data["status"])

    def __str__(self) -> str:
        return "\n".join([HEADLINES[self.status], *explanation_lines(self.data)])


@room_to_recurse()
def explain(
    puzzle: PuzzleLike,
    *,
    conflicts: int | None = None,
    backend: str | None = None,
    timeout: float | None = None,
    memory: int | None = None,
    budget: int | None = None,
) -> Explanation:
    """Why the puzzle is not unique and how to repair it, or what it could do without."""
    effort = Effort(conflicts, backend, budget)
    return within(timeout, memory, partial(_explain, as_puzzle(puzzle)._model, effort))


def _explain(puzzle: model.Puzzle, effort: Effort) -> Explanation:
    findings = examine(puzzle, effort)
    svg = str(draw_findings(puzzle, findings, "svg"))
    return Explanation(data=describe(puzzle, findings), svg=svg)


def examine(
    puzzle: model.Puzzle, effort: Effort, verdict: Verdict | None = None, redundancy: bool = True
) -> Findings:
    """Analyses the puzzle. A pinned solution is also wrong if only a hidden layer of it is."""
    verdict = verdict or decide(puzzle, effort.backend, effort.steps)
    findings = analyse(puzzle, effort, verdict, redundancy)
    intention = findings.intention
    if matches_pinned(puzzle, verdict) is not False or (intention and intention.valid is False):
        return findings
    nearest = (intention and intention.solution) or next(iter(verdict.solutions), None)
    whole = (nearest or {}) | (puzzle.solution or {})
    broken = tuple(Evaluation(puzzle, whole).violations()) if nearest else ()
    return findings._replace(intention=Intention(False, None, broken, whole != puzzle.solution))


def draw_findings(puzzle: model.Puzzle, findings: Findings, form: str) -> str | bytes:
    """Draws the findings: a conflict, what is forced and open, or the redundant clues."""
    if findings.ambiguity:
        return _draw_ambiguity(puzzle, findings.ambiguity, form)
    shown = findings.solutions
    marked: list[tuple[str, Value]] = []
    if findings.conflict:
        marked += findings.conflict.clues
        if narrowed := findings.conflict.narrowed:
            marked += [(s.rule, key) for s in narrowed.lines for key in s.keys or ()]
    elif findings.intention and findings.intention.valid is False and findings.status == "unique":
        shown = [shown[0], shown[0] | (puzzle.solution or {})]
    elif findings.redundancy:
        marked += findings.redundancy.removable
    return draw(puzzle, shown, form, marked)


def _draw_ambiguity(puzzle: model.Puzzle, ambiguity: Ambiguity, form: str) -> str | bytes:
    """The pencil marks, and under them the two solutions that the words speak of."""
    found = ambiguity.deductions
    flagged = () if form == "txt" else ambiguity.open  # in text, the signs would drown the marks
    scene = pencil_scene(puzzle, found.possible, found.untested, flagged)
    for panel in scene.panels:
        panel.title = ", ".join(filter(None, (panel.title, "all solutions")))
    if form == "txt":
        return f"{draw_scene(scene, form)!s}\n\n{draw(puzzle, ambiguity.solutions, form)!s}"
    first, second = ambiguity.solutions
    rows = scene.rows + build_scene(puzzle, first, second).rows
    return draw_scene(scene._replace(rows=rows), form)
