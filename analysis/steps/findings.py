"""Marks in a solver's terms: the value at a key, or values that it cannot have."""

from typing import NamedTuple

from pzc.analysis.candidates import candidate_truths
from pzc.analysis.deduction import Possible
from pzc.analysis.editing import Site, layers_of
from pzc.analysis.steps.building import Premises
from pzc.analysis.steps.marks import bits
from pzc.compiler.graph.literals import Bool, Lit, negate, settled
from pzc.compiler.model.values import Value


class Finding(NamedTuple):
    """The key has the one of `values` if `holds`, and otherwise none of them.

    With `holds` and several values, it has one of them.
    """

    site: Site
    values: tuple[Value, ...]
    holds: bool


class Findings:
    def __init__(self, premises: Premises) -> None:
        self.marks = premises.marks
        self._truths = {
            Site(name, key): truths
            for name, layer in layers_of(premises.puzzle, "answer", "hidden").items()
            for key, truths in candidate_truths(layer, premises.graph.layers[name]).items()
        }
        self._order = {site: position for position, site in enumerate(self._truths)}
        self._answers = layers_of(premises.puzzle, "answer")

    def _holds(self, truth: Bool, marks: int) -> bool:
        truth = settled(truth)
        return self.marks.mask[truth] & marks != 0 if type(truth) is Lit else truth

    def _sites(self, marks: int) -> list[Site]:
        return sorted({self.marks.site_of(bit) for bit in bits(marks)}, key=self._order.__getitem__)

    def of(self, marks: int, state: int | None = None) -> list[Finding]:
        """With the state that they are added to, the values left are told if that is shorter."""
        found = []
        for site in self._sites(marks):
            truths = {v: t for v, t in self._truths[site].items() if type(settled(t)) is Lit}
            held = tuple(value for value, truth in truths.items() if self._holds(truth, marks))
            struck = tuple(v for v, truth in truths.items() if self._holds(negate(truth), marks))
            if state is not None and not held:
                left = [v for v, t in truths.items() if not self._holds(negate(t), state | marks)]
                held = tuple(left) if 1 < len(left) < len(struck) else ()
            found.append(Finding(site, held or struck, bool(held)))
        return found

    def at_start(self, state: int) -> list[Finding]:
        """Each key of the answer that has a value by now, or has lost a candidate."""
        found = []
        for site, truths in self._truths.items():
            held = tuple(value for value, truth in truths.items() if self._holds(truth, state))
            struck = tuple(v for v, truth in truths.items() if self._holds(negate(truth), state))
            if site.name in self._answers and (held or struck):
                found.append(Finding(site, held or struck, bool(held)))
        return found

    def possible(self, state: int, changed: int | None = None) -> Possible:
        """The values that are left, at every key of the answer or where some marks lie."""
        found: Possible = {name: {} for name in self._answers} if changed is None else {}
        for site in self._truths if changed is None else self._sites(changed):
            truths = self._truths[site]
            left = [v for v, truth in truths.items() if not self._holds(negate(truth), state)]
            if self._is_meeting(site) and not any(self._holds(t, state) for t in truths.values()):
                left.append(None)
            if site.name in self._answers:
                found.setdefault(site.name, {})[site.key] = left
        return found

    def _is_meeting(self, site: Site) -> bool:
        """Where lines may meet, they may also not."""
        layer = self._answers.get(site.name)
        return layer is not None and layer.type.kind == "lines" and True not in self._truths[site]
