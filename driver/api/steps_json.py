"""A solve path as JSON, and as a page."""

from pzc.analysis import editing
from pzc.analysis.incremental import Effort
from pzc.analysis.nearness import places_in
from pzc.analysis.steps import find_path
from pzc.analysis.steps.findings import Finding, Findings
from pzc.analysis.steps.grading import grade_of
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.narration import Narration, Step
from pzc.analysis.verdict import collector_off
from pzc.api.deduce_json import Json, Speller
from pzc.compiler.data import place_name
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Place, Value
from pzc.publish.arguments import Arguments
from pzc.publish.steps import closing_remark


class Walkthrough:
    """docs/json.md lists the fields."""

    def __init__(self, puzzle: Puzzle, effort: Effort) -> None:
        self.puzzle = puzzle
        self.verdict, self.path = find_path(puzzle, effort)
        self.steps: list[Step] = []
        if self.path:
            with collector_off():
                self.narration = Narration(self.path)
            self.steps = self.narration.steps
            self.findings = Findings(self.path.premises)
            self.arguments = Arguments(puzzle, self.findings)
            self.speller = Speller(puzzle)

    def summary(self) -> Json:
        score, level = grade_of(self.path) if self.path else (None, None)
        found: Json = {
            "status": self.verdict.status,
            "grade": score,
            "level": level,
            "hardest": None,
        }
        if self.steps:
            number, step = max(enumerate(self.steps, 1), key=lambda each: _hardness(each[1]))
            [finding, *_] = self.findings.of(step.deduction.found)
            place = self.speller.place(finding.site)
            found["hardest"] = {"step": number, "place": place, **self._step(step)}
        return found

    def json(self) -> Json:
        found: Json = {
            "title": self.puzzle.title,
            "genre": self.puzzle.genre.name,
            **self.summary(),
        }
        start = self.findings.at_start(self.narration.start) if self.path else []
        found["start"] = [self._finding(finding) for finding in start]
        found["steps"] = [self._step(step) for step in self.steps]
        found["open"] = self.path.marks.open_places(self.path.state) if self.path else None
        return found

    def _step(self, step: Step) -> Json:
        return {
            "text": self.arguments.text(step),
            "method": step.deduction.method,
            "uses": [self._use(cite) for cite in step.cites],
            "finds": [self._finding(x) for x in self.findings.of(step.after & ~step.before)],
        }

    def _use(self, cite: Citation) -> Json:
        board = editing.home_of(self.puzzle, cite.name)[0].board
        key = cite.key
        is_several = type(key) is tuple and not all(isinstance(item, Place) for item in key)
        keys = key if type(key) is tuple and is_several and cite.role != "clue" else (key,)
        return {
            "name": cite.name,
            "place": ", ".join(place_name(board, each) for each in keys),
            "sentence": self.arguments.phrases.sentence(cite),
        }

    def _finding(self, finding: Finding) -> Json:
        site, values = finding.site, self.speller.values(finding.site, finding.values)
        found = {"layer": site.name, "place": self.speller.place(site)}
        return found | ({"value": values[0]} if finding.holds else {"not": values})

    def html(self) -> str:
        from pzc.publish.path import PathStep, path_html

        if self.path is None:
            return path_html(self.puzzle, {}, [], closing_remark("none", None))
        steps = [
            PathStep(
                self.arguments.text(step),
                [(cite.name, self._shown(step, cite)) for cite in step.cites],
                self.findings.possible(step.after, step.after & ~step.before),
            )
            for step in self.steps
        ]
        remark = closing_remark(self.verdict.status, self.path.marks.open_places(self.path.state))
        return path_html(self.puzzle, self.findings.possible(self.narration.start), steps, remark)

    def _shown(self, step: Step, cite: Citation) -> list[Value]:
        """Its own places; or for a rule about the whole board, those at fault."""
        links = [link for link in step.links if cite in link.cites]
        return [*places_in(cite.key)] or [place for x in links for place in places_in(x.value)]


def _hardness(step: Step) -> tuple[float, int]:
    return step.cost, step.deduction.why.bit_count() if step.deduction.method == "direct" else 0
