"""Parts of an answer that, if printed, would leave it as the only one."""

from contextlib import suppress

from pzc.analysis import editing
from pzc.analysis.editing import Printed, Site
from pzc.analysis.incremental import Effort, IncrementalSolver, Undecided
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value


def facts_of(solver: IncrementalSolver, answer: Assignment) -> dict[Site, tuple[Value, int]]:
    """The answer's value at each key, and the literal that says so."""
    held, facts = set(solver.pins(answer)), {}
    for name in editing.layers_of(solver.puzzle, "answer"):
        for lit, (_, key, meaning) in solver.search.graph.layers[name].variables.items():
            site, literal = Site(name, key), solver.encoding.cnf.literals[lit]
            if lit.value or (lit.value is None and literal in held):
                facts[site] = meaning, literal
            elif meaning is True:
                facts.setdefault(site, (False, -literal))
    return facts


def find_reveal(
    puzzle: Puzzle, answer: Assignment, alternatives: list[Assignment], effort: Effort
) -> Printed:
    """None of them can be left out. Empty if the budget ran out."""
    with suppress(Undecided), IncrementalSolver(puzzle, effort) as solver:
        if solver.compares_solutions:
            return {}
        facts = {x: (site, value) for site, (value, x) in facts_of(solver, answer).items()}
        known = [set(solver.pins(alternative)) for alternative in alternatives]
        solver.search.add(solver.differing(answer))

        def merit(literal: int) -> tuple[int, bool]:
            return sum(-literal in alternative for alternative in known), bool(facts[literal][1])

        chosen: list[int] = []
        while model := solver.find(chosen):
            best = max((x for x in facts if -x in model), key=merit, default=None)
            if best is None:
                return {}
            chosen.append(best)
            known = [alternative for alternative in known if -best not in alternative]
        for literal in chosen[:-1]:
            if not solver.find([x for x in chosen if x != literal]):
                chosen.remove(literal)
        return dict(fact for literal, fact in facts.items() if literal in chosen)
    return {}
