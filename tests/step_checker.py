"""Rechecks a solve path: what each step cites, with the marks before it, implies what it finds.

It uses nothing of `analysis.steps`. `SolverCheck` asks the ordinary pipeline with only the cited
instances switched on. `EvaluatorCheck` tries every assignment of a tiny board, and so does without
the grounder and the encoders too.
"""

from dataclasses import replace
from typing import NamedTuple

from pzc.analysis.editing import clues_of, rules_of
from pzc.analysis.incremental import Effort, IncrementalSolver
from pzc.analysis.pinning import holds_in
from pzc.compiler.evaluate import Evaluation


class Claim(NamedTuple):
    """Marks are pairs of a variable's label and its truth. Citations are those of a step."""

    cites: list
    finds: list


def claims_of(narration):
    """The path as plain data. It is the only code here that knows how the finder keeps marks."""
    marks, premises = narration.marks, narration.path.premises
    labels = {
        lit: label for x in premises.graph.layers.values() for lit, label in x.variables.items()
    }

    def listed(mask):
        every = range(mask.bit_length())
        return [(marks.labels[bit // 2], bit % 2 == 0) for bit in every if mask >> bit & 1]

    for lit, instance in premises.graph.start:
        if (label := labels.get(lit if lit.positive else lit.neg)) is not None:
            yield Claim([premises.cite(instance)], [(label, lit.positive)])
    yield Claim([], listed(narration.path.start))
    opening = [cite for link in narration.opening for cite in link.cites]
    yield Claim(opening, listed(narration.start & ~narration.path.start))
    for step in narration.steps:
        yield Claim(step.cites, listed(step.after & ~step.before))


class SolverCheck(IncrementalSolver):
    def __init__(self, puzzle, conflicts=None):
        names = [*rules_of(puzzle), *clues_of(puzzle)]
        super().__init__(puzzle, Effort(conflicts), open_rules=names)
        graph, cnf = self.search.graph, self.encoding.cnf
        self.selectors = {instance: cnf.exact(lit) for instance, lit in graph.selectors.items()}
        self.literals = {
            label: cnf.literals[lit]
            for x in graph.layers.values()
            for lit, label in x.variables.items()
        }

    def literal(self, mark):
        return self.literals[mark[0]] if mark[1] else -self.literals[mark[0]]

    def switches(self, cite):
        if cite.part == "dead end":
            return [self.no_dead_end(cite)]
        return [
            selector
            for instance, selector in self.selectors.items()
            if instance.statement.name == cite.name and cite.instance in (None, instance)
        ]

    def no_dead_end(self, cite):
        """Just this much of the rule: the place has not exactly one link."""
        links = [
            literal
            for (layer, key, _), literal in self.literals.items()
            if layer == cite.layer and type(key) is tuple and cite.key in key
        ]
        switch = self.encoding.cnf.variable()
        for link in links:
            self.search.add([-switch, *(-x if x == link else x for x in links)])
        whole = self.switches(replace(cite, part=""))
        assert not self.find([*whole, *self.alone(links)]), "the rule allows a dead end there"
        return switch

    def alone(self, links):
        """Assumptions that say that exactly one of the links is there."""
        switch = self.encoding.cnf.variable()
        self.search.add([-switch, *links])
        for position, link in enumerate(links):
            for other in links[:position]:
                self.search.add([-switch, -link, -other])
        return [switch]

    def follows(self, claim):
        on = [x for cite in claim.cites if cite.role != "layer" for x in self.switches(cite)]
        off = [-selector for selector in set(self.selectors.values()).difference(on)]
        finds = [self.literal(mark) for mark in claim.finds]
        return not finds or self.find([*on, *off], [-x for x in finds]) is None

    def learn(self, claim):
        for mark in claim.finds:
            self.search.add([self.literal(mark)])


class EvaluatorCheck:
    """Takes a rule as a whole, and a clue at its place."""

    def __init__(self, puzzle, assignments):
        self.left = [(each, broken_by(puzzle, each)) for each in assignments]

    def follows(self, claim):
        cited = {
            (
                cite.name,
                cite.instance.bindings[0] if cite.role == "clue" and cite.instance else None,
            )
            for cite in claim.cites
        }
        return all(has(each, claim.finds) for each, broken in self.left if not cited & broken)

    def learn(self, claim):
        self.left = [pair for pair in self.left if has(pair[0], claim.finds)]


def broken_by(puzzle, assignment):
    found = Evaluation(puzzle, assignment).violations()
    at_places = {(x.name, x.key) for x in found if x.name in clues_of(puzzle)}
    return at_places | {(x.name, None) for x in found}


def has(assignment, marks):
    return all(
        holds_in(assignment[name])(key, value) == truth for (name, key, value), truth in marks
    )


def unproved(check, claims):
    """The claims that do not follow."""
    found = []
    for claim in claims:
        if not check.follows(claim):
            found.append(claim)
        check.learn(claim)
    return found
