"""An explanation as JSON, with places and values spelled as authors write them."""

from collections.abc import Iterable
from typing import Any

from pzc.analysis import editing
from pzc.analysis.editing import Site
from pzc.analysis.explain import Findings
from pzc.analysis.explain.ambiguity import Ambiguity
from pzc.analysis.explain.conflict import Conflict
from pzc.analysis.explain.instances import Key, Line
from pzc.analysis.explain.intention import Intention
from pzc.analysis.explain.redundancy import Redundancy
from pzc.compiler.data import place_name, value_text
from pzc.compiler.data.places import place_word
from pzc.compiler.data.spelling import aimed_word, word
from pzc.compiler.evaluate import Violation
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import (
    GridName,
    Value,
    expect,
    expect_list,
    expect_map,
    expect_places,
)
from pzc.formats.json import solution_json
from pzc.grammar.source import Span
from pzc.pictures.wording import text_of
from pzc.publish.explanation import listed

Json = dict[str, Any]  # callers index into it freely, as into what `json.loads` gives


def describe(puzzle: Puzzle, findings: Findings) -> Json:
    """docs/json.md lists the fields."""
    describer = _Describer(puzzle)
    found: Json = {
        "title": puzzle.title,
        "genre": puzzle.genre.name,
        "status": findings.status,
        "solutions": [solution_json(puzzle, solution) for solution in findings.solutions],
    }
    if findings.intention:
        found["pinned"] = describer.intention(findings.intention)
    if findings.ambiguity:
        found["ambiguity"] = describer.ambiguity(findings.ambiguity)
    if findings.conflict:
        found["conflict"] = describer.conflict(findings.conflict)
    if findings.redundancy:
        found["slack"] = describer.redundancy(findings.redundancy)
    if findings.grids:
        found["grids"] = {name: standing._asdict() for name, standing in findings.grids.items()}
    return found


def describe_violations(puzzle: Puzzle, violations: Iterable[Violation]) -> list[Json]:
    return list(map(_Describer(puzzle).violation, violations))


def _source(span: Span | None) -> Json | None:
    return {"file": span.source.name, "line": span.line, "column": span.column} if span else None


class _Describer:
    """A method for each part of the JSON."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.clues, self.rules = editing.clues_of(puzzle), editing.rules_of(puzzle)
        self.data = editing.data_of(puzzle)

    def clue(self, site: Site, value: Value) -> Json:
        """`entry` is what to type in the block of the clue's puzzle or grid."""
        grid, name = editing.home_of(self.puzzle, site.name)
        item, board = grid.genre.clues.get(name) or grid.genre.layers[name], grid.board
        key, text = site.key, word(board, item.type, value)
        if item.domain and item.domain.aimed:
            key, way = expect_list(key)
            text = aimed_word(board, item.type, expect(way, str), value)
        typed = expect_places(key)[0] if item.domain and item.domain.kind == "room" else key
        return {
            "name": site.name,
            "place": place_name(board, key),
            "value": text,
            "entry": f"{name}: {place_name(board, typed)}" + f" {text}" * (text != "#"),
            "sentence": item.sentence,
            "source": _source(grid.spans.get((name, site.key))),
        }

    def written(self, site: Site) -> Json:
        return self.clue(site, expect_map(self.data[site.name])[site.key])

    def rule(self, name: str) -> Json:
        rule = self.rules[name]
        return {"name": name, "sentence": rule.sentence, "source": _source(rule.span)}

    def blank(self, name: str) -> Json:
        blank = self.clues[name].blank
        assert blank is not None
        return {"name": f"blank {name}", "sentence": blank.sentence, "source": _source(blank.span)}

    def undecided(self, members: list[Site | str]) -> list[Json]:
        return [
            self.written(member)
            if isinstance(member, Site)
            else (self.rule if member in self.rules else self.blank)(member)
            for member in members
        ]

    def _instance(self, line: Line, key: Key) -> Json:
        found = {"place": self._place(line.rule, key), "source": _source(line.span)}
        return self.rule(line.rule) | found

    def conflict(self, conflict: Conflict) -> Json:
        narrowed = conflict.narrowed
        return {
            "clues": [self.written(site) for site in conflict.clues],
            "rules": [*map(self.rule, conflict.rules), *map(self.blank, conflict.blanks)],
            "instances": [
                self._instance(line, key)
                for line in (narrowed.lines if narrowed else ())
                for key in line.keys or [()]
            ],
            "instances_minimal": narrowed is not None and narrowed.minimal,
            "places_kept": conflict.places,
            "minimal": not conflict.undecided,
            "undecided": self.undecided(conflict.undecided),
        }

    def redundancy(self, redundancy: Redundancy) -> Json:
        return {
            "removable": [self.written(site) for site in redundancy.removable],
            "maskable": [self.written(site) for site in redundancy.maskable],
            "unneeded_rules": [self.rule(name) for name in redundancy.rules],
            "undecided": self.undecided(redundancy.undecided),
        }

    def ambiguity(self, ambiguity: Ambiguity) -> Json:
        layers: Json = {
            name: {"forced": {}, "open": []} for name in editing.layers_of(self.puzzle, "answer")
        }
        for site, value in ambiguity.forced.items():
            layers[site.name]["forced"][self._key(site)] = self._plain(site, value)
        for site in ambiguity.open:
            layers[site.name]["open"].append(self._key(site))
        repairs = [
            [self._addition(*clue) for clue in each.items()] for each in ambiguity.repairs.options
        ]
        return {
            "layers": layers,
            "complete": ambiguity.complete,
            "repair": ambiguity.repairs.outcome,
            "repairs": repairs,
            "reveal": [
                {"name": site.name, "place": self._key(site), "value": self._plain(site, value)}
                for site, value in ambiguity.reveal.items()
            ],
        }

    def _addition(self, site: Site, value: Value) -> Json:
        return self.clue(site, value) | {
            "replaces": site.key in expect_map(self.data.get(site.name, {}))
        }

    def _plain(self, site: Site, value: Value) -> Value:
        if value is None or isinstance(value, int | str):
            return value
        return value_text(value, editing.home_of(self.puzzle, site.name)[0].board)

    def _key(self, site: Site) -> str:
        grid, name = editing.home_of(self.puzzle, site.name)
        if grid.genre.layers[name].domain is None and type(site.key) is tuple:
            return "-".join(place_word(grid.board, place) for place in expect_places(site.key))
        return place_name(grid.board, site.key)

    def intention(self, intention: Intention) -> Json:
        violations = [self.violation(violation) for violation in intention.violations]
        return {"valid": intention.valid, "breaks": violations, "completed": intention.completed}

    def violation(self, violation: Violation) -> Json:
        name, key = violation.name, violation.key
        board = editing.home_of(self.puzzle, name)[0].board
        place = self._place(name, key if name in self.rules and type(key) is tuple else (key,))
        culprits = [self._culprit(name, culprit) for culprit in violation.culprits]
        return {
            "name": name,
            "place": place or listed(culprits),
            "culprits": culprits,
            "missing": [text_of(value, board=board) for value in violation.missing],
            "sentence": violation.sentence,
            "source": _source(violation.span),
        }

    def _culprit(self, rule: str, culprit: Value) -> str:
        if type(culprit) is tuple and len(culprit) == 2 and type(culprit[0]) is GridName:
            grid = f"{culprit[0].name}."
            return f"{culprit[0].name} {self._culprit(grid, culprit[1])}"
        return text_of(culprit, True, editing.home_of(self.puzzle, rule)[0].board)

    def _place(self, rule: str, keys: tuple[Value, ...]) -> str:
        """The values of a rule's loop variables, in words."""
        grid = editing.home_of(self.puzzle, rule)[0]
        board, rooms = grid.board, getattr(grid.data.get("rooms"), "parts", ())
        return ", ".join(
            value_text(part, board)
            if type(part) is frozenset and part not in rooms
            else place_name(board, part)
            for part in keys
        )
