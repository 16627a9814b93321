"""The answer check: what Penpa+ is told to look at, and what it should find."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pzc.compiler.model.values import Assignment, Value
from pzc.formats.penpa.answers import Entering
from pzc.formats.penpa.printing import DASHED, HEAVY, THICK, UNCHECKED_SURFACES
from pzc.formats.penpa.sheet import Window
from pzc.formats.penpa.tools import EDGES, LINES, NUMBERS, SHADING, WALLS, Stroke

# Where each tool's entries go among the check's six lists; symbols go last.
_SECTIONS = {SHADING: 0, LINES: 1, EDGES: 2, WALLS: 3, NUMBERS: 4}
# With the switch `ignoreloopline`, the check passes over a line printed in one of these styles.
_UNCHECKED_LINES = (2, 5, 12, 13, 80)


class Checked(NamedTuple):
    """One layer on the sheet."""

    plan: Entering
    window: Window
    given: set[Stroke]  # what the print stands for


class Check:
    """Either every layer must be right; or there is one layer, and either of its two ways."""

    def __init__(self, layers: dict[str, Checked], lettered: bool) -> None:
        self.layers = layers
        self.lettered = lettered
        self.either = next((x for x in layers.values() if x.plan.other), None)
        lines = {
            key
            for layer in layers.values()
            for key, style in layer.window.sheet.printed["line"].items()
            if style in _UNCHECKED_LINES
        }
        given = {x.key for layer in layers.values() for x in layer.given if x.tool is LINES}
        self.waived_lines = lines if lines <= given else set()

    def all_of(self) -> dict[str, bool]:
        names = [tool.switch for layer in self.layers.values() for tool in layer.plan.tools]
        names += ["ignoreloopline"] * bool(self.waived_lines)
        return {} if self.either else {f"sol_{name}": True for name in names}

    def any_of(self) -> dict[str, bool]:
        return {f"sol_or_{tool.switch}": True for way in self._ways() for tool in way.tools}

    def retraced(self) -> bool:
        """Whether a solver's line may lie on a printed one, and must then be drawn all the same."""
        for plan, window, _ in self.layers.values():
            printed = window.sheet.printed
            if LINES in plan.tools and printed["line"].keys() - self.waived_lines:
                return True
            if EDGES in plan.tools and {HEAVY, DASHED} & set(printed["lineE"].values()):
                return True
        return False

    def expected(self, solution: Assignment) -> list[list[str]]:
        values = {name: solution[name] for name in self.layers if solution.get(name) is not None}
        if self.either:
            # Penpa+ compares each list with all that it looks at, so an empty one always passes.
            found = (x for value in values.values() for x in self._alternatives(value))
            return [list(entries) for entries in dict.fromkeys(found) if entries]
        sections: list[list[Stroke]] = [[] for _ in range(6)]
        for name, value in values.items():
            layer = self.layers[name]
            for stroke in layer.plan.strokes(layer.window, value):
                if self._is_asked(stroke, layer):
                    sections[_SECTIONS.get(stroke.tool, 5)].append(stroke)
        return list(map(self._entries, sections))

    def _ways(self) -> list[Entering]:
        plan = self.either.plan if self.either else Entering()
        return [plan, plan.other] if plan.other else []

    def _alternatives(self, value: Value) -> Iterator[tuple[str, ...]]:
        assert self.either
        for way in self._ways():
            strokes = way.strokes(self.either.window, value)
            yield tuple(self._entries(x for x in strokes if self._is_asked(x, self.either)))
        # The other way may leave out what is printed, as the first does.
        given = {stroke.key for stroke in self.either.given}
        strokes = self._ways()[1].strokes(self.either.window, value)
        asked = (x for x in strokes if x.key not in given and self._is_asked(x, self.either))
        yield tuple(self._entries(asked))

    def _entries(self, strokes: Iterable[Stroke]) -> list[str]:
        found = set()
        for tool, key, code in strokes:
            code = code.lower() if self.lettered else code
            found.add(f"{key},{code}{tool.suffix}" if code else key)
        return sorted(found)

    def _is_asked(self, stroke: Stroke, layer: Checked) -> bool:
        """Penpa+ passes over what a solver enters on top of a printed mark of the same sort."""
        printed = layer.window.sheet.printed[stroke.tool.mode].get(stroke.key)
        if stroke.tool is SHADING:
            return printed not in UNCHECKED_SURFACES
        if stroke.tool is EDGES:
            return bool(printed != THICK)
        if stroke.tool is NUMBERS:
            return printed is None or (printed[1:] != [1, "1"] and printed[0] != stroke.code)
        if stroke.tool is LINES and printed:
            return stroke.key not in self.waived_lines
        return stroke not in layer.given
