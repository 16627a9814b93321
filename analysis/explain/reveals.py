"""Parts of an answer that, if printed, would leave it as the only one."""

from contextlib import suppress

from pzc.analysis import editing
from pzc.analysis.editing import Printed, Site
from pzc.analysis.inquiry import Effort, Inquiry, Undecided
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment, Value


def facts_of(inquiry: Inquiry, answer: Assignment) -> dict[Site, tuple[Value, int]]:
    """The answer's value at each key, and the literal that says so."""
    held, facts = set(inquiry.pins(answer)), {}
    for name in editing.layers_of(inquiry.puzzle, "answer"):
        for bit in inquiry.search.graph.layers[name].bits:
            _, key, meaning = bit.args[0]
            site, literal = Site(name, key), inquiry.encoding.cnf.literals[bit]
            if bit.value or (bit.value is None and literal in held):
                facts[site] = meaning, literal
            elif meaning is True:
                facts.setdefault(site, (False, -literal))
    return facts


def find_reveal(
    puzzle: Puzzle, answer: Assignment, rivals: list[Assignment], effort: Effort
) -> Printed:
    """None of them can be left out. Empty if the budget ran out."""
    with suppress(Undecided), Inquiry(puzzle, effort) as inquiry:
        if inquiry.compares_solutions:
            return {}
        facts = {x: (site, value) for site, (value, x) in facts_of(inquiry, answer).items()}
        known = [set(inquiry.pins(rival)) for rival in rivals]
        inquiry.search.add(inquiry.differing(answer))

        def merit(literal: int) -> tuple[int, bool]:
            return sum(-literal in rival for rival in known), bool(facts[literal][1])

        chosen: list[int] = []
        while model := inquiry.find(chosen):
            best = max((x for x in facts if -x in model), key=merit, default=None)
            if best is None:
                return {}
            chosen.append(best)
            known = [rival for rival in known if -best not in rival]
        for literal in chosen[:-1]:
            if not inquiry.find([x for x in chosen if x != literal]):
                chosen.remove(literal)
        return dict(fact for literal, fact in facts.items() if literal in chosen)
    return {}
