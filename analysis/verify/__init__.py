"""Whether someone's answer obeys the rules and, if not, what it breaks. No pin plays a part.

The evaluator decides wherever it can. A solver is asked only about what is *open*: layers that
the answer may leave out, such as hidden ones, and the pairing of lines where four meet.
"""

from contextlib import suppress
from typing import NamedTuple

from pzc.analysis import editing
from pzc.analysis.incremental import Effort
from pzc.analysis.verdict import collector_off
from pzc.analysis.verify.completion import completion, nearest_completion
from pzc.analysis.verify.omissions import blanks_for, crossed
from pzc.compiler.evaluate import Evaluation, Violation, certain_violations
from pzc.compiler.model.genre import Puzzle
from pzc.compiler.model.values import Assignment
from pzc.grammar.diagnostics import PzError


class Judgement(NamedTuple):
    """The answer is right if there are no `violations`.

    `judged` is the answer, with the layers named in `filled` as pzc chose them.
    """

    violations: list[Violation]
    judged: Assignment
    filled: tuple[str, ...] = ()


def judge(puzzle: Puzzle, written: Assignment, effort: Effort) -> Judgement:
    """A layer that the solver must write counts as empty if it is left out."""
    blanks = blanks_for(puzzle, written)
    found = judge_as_far_as_written(puzzle, written | blanks, effort)
    if not (found.violations and blanks):
        return found
    layers = editing.layers_of(puzzle, "answer")
    lacking = [Violation(x, None, layers[x].span, f"the answer has no `{x}`") for x in blanks]
    return Judgement(lacking, written)


def judge_as_far_as_written(
    puzzle: Puzzle, written: Assignment, effort: Effort, known_wrong: bool = False
) -> Judgement:
    """Every layer that is left out is open. If `known_wrong`, only the blame is sought."""
    layers, guess = editing.layers_of(puzzle, "answer", "hidden"), crossed(written)
    filled = tuple(name for name in layers if name not in written)
    unpaired = [x for x in written if guess[x] != written[x] and "twice" in layers[x].type.options]
    as_guessed: list[Violation] = []
    if not filled:
        as_guessed = Evaluation(puzzle, guess, effort.steps).violations()
        is_settled = not (unpaired if as_guessed else editing.compares_solutions(puzzle))
        if is_settled:
            return Judgement(as_guessed, guess)
    sure = {name: value for name, value in written.items() if name not in unpaired}
    certain = certain_violations(puzzle, sure, effort.steps)
    if certain.violations:
        return Judgement(as_guessed or certain.violations, guess)
    with collector_off():
        whole = None if known_wrong else completion(puzzle, written, unpaired, effort)
        if whole is not None:
            return Judgement([], whole, filled)
        if as_guessed:
            return Judgement(as_guessed, guess)
        whole = nearest_completion(puzzle, guess, certain.undecided, effort) if filled else guess
    with suppress(PzError):  # the choice may be one on which a later rule has no meaning
        if whole is not None and (broken := Evaluation(puzzle, whole, effort.steps).violations()):
            return Judgement(broken, whole, filled)
    return Judgement(_unplaced(puzzle, filled or tuple(written), whole is not None), guess)


def _unplaced(puzzle: Puzzle, open_layers: tuple[str, ...], rest_holds: bool) -> list[Violation]:
    """What to blame when the solver has proved the answer wrong, but no place was found."""
    if rest_holds and (rules := editing.comparing_rules(puzzle)):
        return [Violation(name, None, rule.span, rule.sentence) for name, rule in rules.items()]
    layers = editing.layers_of(puzzle, "answer", "hidden")
    return [
        Violation(name, None, layers[name].span, f"no choice of `{name}` obeys the rules")
        for name in open_layers
    ]
