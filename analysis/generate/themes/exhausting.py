"""Tries every filling of a theme that has a solution. Only this can prove that none is unique.

The theme with `?` for each value has all the solutions of all its fillings. Take one, try the
fillings that are true of it, and rule them out; until no solution is left.
"""

from collections.abc import Iterator
from itertools import islice, product

from pzc.analysis import editing
from pzc.analysis.generate.themes.choosing import Chooser, Filling, Menu, Option, filled
from pzc.analysis.generate.themes.menus import has_unknown, is_guessed, true_options
from pzc.analysis.generate.themes.shortlist import Shortlist
from pzc.analysis.search import answers_only
from pzc.analysis.truths import Truths, is_literal
from pzc.compiler.data.openings import Opening
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.usage import calls, enforced_texts, reached
from pzc.compiler.model.values import Assignment
from pzc.encoders.cnf import Clause
from pzc.grammar.expressions import Obeys

_MOST_PER_SOLUTION = 64


class Exhauster:
    """It takes solutions of `design`, and so proves nothing if that has more rules."""

    def __init__(self, puzzle: Puzzle, design: Puzzle, outline: Menu, shortlist: Shortlist) -> None:
        self.puzzle, self.design, self.outline, self.shortlist = puzzle, design, outline, shortlist
        self.effort = shortlist.effort
        self.clues = editing.clues_of(puzzle)
        self.is_dry = False
        is_plain = editing.rules_of(design) == editing.rules_of(puzzle)
        self.is_whole = is_plain and _is_exact(puzzle, outline)  # nothing was passed over
        self.tried: list[tuple[Filling, Filling]] = []  # as in the outline, and with its values
        self.spent: list[tuple[Filling, Assignment]] = []  # where values cannot be denied

    def run(self, trials: int) -> None:
        """The solver is made anew from time to time, to deny the values that have been met."""
        batch = 1
        while trials > 0 and not (self.is_dry or self.shortlist.is_content()):
            with Chooser(self.design, self.outline, self.effort, self._denied()) as chooser:
                done = len(list(islice(self._trials(chooser), batch)))
            trials, batch = trials - done, min(2 * batch, trials)

    def _denied(self) -> Menu:
        denied: dict[Opening, dict[Option, None]] = {}
        for outlined, filling in self.tried:
            for opening, option in filling.items():
                if option != outlined[opening]:
                    denied.setdefault(opening, {})[option] = None
        return {opening: list(options) for opening, options in denied.items()}

    def _trials(self, chooser: Chooser) -> Iterator[None]:
        chooser.demand_a_filling()
        for outlined, filling in self.tried:
            denials = [chooser.denials[o][x] for o, x in filling.items() if x != outlined[o]]
            chooser.search.add([*_negated(chooser.literals(outlined)), *denials])
        for outlined, solution in self.spent:
            chooser.search.add(_negated([*chooser.literals(outlined), *chooser.pins(solution)]))
        unknown = editing.layers_of(self.puzzle, "answer", "hidden")
        while not self.shortlist.is_content():
            if not (model := chooser.find()):
                self.is_dry = True
                return
            solution = chooser.encoding.decode(model)
            outlined = {o: chooser.options_in(model, o)[0] for o in self.outline}
            givens = {o: option for o, option in outlined.items() if o.name not in self.clues}
            truths = Truths(filled(self.puzzle, givens), solution)
            each = [true_options(truths, opening, option) for opening, option in outlined.items()]
            fillings = [dict(zip(outlined, x)) for x in islice(product(*each), _MOST_PER_SOLUTION)]
            self.is_whole &= len(fillings) < _MOST_PER_SOLUTION
            for filling in fillings:
                self.shortlist.offer(filling, answers_only(self.puzzle, solution))
            patterns = [o for o, option in outlined.items() if has_unknown(option.value)]
            if fillings and all(self._can_deny(opening) for opening in patterns):
                self.tried.append((outlined, fillings[0]))
            else:
                self.spent.append((outlined, {name: solution[name] for name in unknown}))
            others = chooser.encoding.blocking_clause(model, unknown) if patterns else []
            chooser.search.add([*_negated(chooser.literals(outlined)), *others])
            yield

    def _can_deny(self, opening: Opening) -> bool:
        """Whether one solution gives the clue only one value."""
        clue = self.clues[opening.name]
        return is_literal(clue) and not clue.among


def _negated(literals: list[int]) -> Clause:
    return [-literal for literal in literals]


def _is_exact(puzzle: Puzzle, outline: Menu) -> bool:
    """Whether `?` relaxes every value, and the values that are true of a solution can be listed."""
    genres = [grid.genre for _, grid in puzzle.with_grids()]
    texts = (e for genre in genres for text in enforced_texts(genre) for e in reached(text, genres))
    if any(calls(e, "written") or isinstance(e, Obeys) for e in texts):
        return False
    if editing.compares_solutions(puzzle) or any(genre.move for genre in genres):
        return False
    clues, givens = editing.clues_of(puzzle), editing.layers_of(puzzle, "given")
    for opening in outline:
        if opening.name in givens:
            if is_guessed(givens[opening.name]):
                return False
        elif not is_literal(clue := clues[opening.name]) or (
            opening.is_aimed_freely and clue.blank
        ):
            return False
    return True
