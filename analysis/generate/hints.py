"""Reads the `hint NAME: ...` lines of a `generate:` block."""

from copy import deepcopy
from typing import NamedTuple

from pzc.analysis.editing import with_genres
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import prelude_defs
from pzc.compiler.load.resolver import Resolver, Surroundings
from pzc.compiler.model.genre import Annotation, Clue, Def, Genre, Layer, Puzzle
from pzc.compiler.model.values import Bag, Partition, Value, ordered
from pzc.grammar.diagnostics import Diagnostic, PzError, did_you_mean, error, raise_any
from pzc.grammar.expressions import Call, Expr, Name
from pzc.grammar.items import Word

# Each word: whether it takes an argument, and what it may be said of.
WORDS = {
    "density": (True, ("layer", "clue")),
    "symmetric": (False, ("layer", "clue")),
    "count": (True, ("partition", "figure")),
    "sizes": (True, ("partition", "figure")),
    "rectangles": (False, ("partition",)),
    "on": (True, ("clue",)),
    "one_per": (True, ("clue",)),
    "values": (True, ("clue", "figure")),
    "spare": (False, ("clue", "figure")),
}
_SUBJECTS = {
    "layer": "a layer that the solver chooses",
    "clue": "a clue",
    "partition": "a given partition",
    "figure": "something drawn on figures",
    "given": "a given that the solver does not choose",
}


class Hint(NamedTuple):
    word: str
    argument: Def  # of a word that takes none, the word itself, never evaluated
    prefix: str

    def number(self, evaluation: Evaluation, least: int, most: int) -> int:
        value = evaluation.value(self.argument, self.prefix)
        if type(value) is not int or not least <= value <= most:
            raise self.misfit(f"a number from {least} to {most}")
        return value

    def items(self, evaluation: Evaluation) -> tuple[Value, ...]:
        value = evaluation.value(self.argument, self.prefix)
        if isinstance(value, Partition | Bag):
            return value[0]
        if isinstance(value, frozenset):
            return ordered(value)
        if type(value) is not tuple:
            raise self.misfit("a list or a set")
        return value

    def sizes(self, evaluation: Evaluation) -> tuple[int, ...]:
        items = self.items(evaluation)
        sizes = tuple(size for size in items if type(size) is int and size > 0)
        if not sizes or len(sizes) < len(items):
            raise self.misfit("a list of sizes, such as `2..4`")
        return sizes

    def misfit(self, expected: str) -> PzError:
        return error("E0801", f"`{self.word}` takes {expected}", self.argument.span)


Hints = dict[str, dict[str, Hint]]  # by the name of a layer or clue, then by word


def read_hints(design: Puzzle) -> Hints:
    """A later line for a name replaces the earlier ones."""
    hints: Hints = {}
    for prefix, grid in design.with_grids():
        genre = grid.genre
        items: dict[str, Layer | Clue] = {**genre.layers, **genre.clues}
        for note in genre.annotations:
            for head in _heads(note) if note.kind == "hint" else ():
                is_own = note.genre == genre.name
                if head.name not in items and is_own:
                    message = f"there is no layer or clue called `{head.name}`"
                    raise error("E0801", message, head.span, *did_you_mean(head.name, items))
                if head.name in items:
                    found = [_hint(expr, genre, prefix) for expr in note.body]
                    subject = _subject(items[head.name])
                    fitting = [hint for hint in found if subject in WORDS[hint.word][1]]
                    # A variant may have made something else of a name that its parent hints at.
                    for hint in found if is_own else ():
                        if hint not in fitting:
                            message = f"`{hint.word}` cannot be said of {_SUBJECTS[subject]}"
                            raise error("E0801", message, hint.argument.span)
                    hints[prefix + head.name] = {hint.word: hint for hint in fitting}
    return hints


def densities(puzzle: Puzzle) -> dict[str, float]:
    """The share of keys that the `generate:` block wishes true or filled, for each name."""
    design = with_genres(puzzle, lambda _, genre: genre.generating or genre)
    evaluation = Evaluation(design, {})
    return {
        name: words["density"].number(evaluation, 0, 100) / 100
        for name, words in read_hints(design).items()
        if "density" in words
    }


def _heads(note: Annotation) -> list[Name]:
    names = [head for head in note.heads if isinstance(head, Name)]
    if not names or len(names) != len(note.heads):
        raise error("E0801", "a hint starts with names, as in `hint rooms: sizes(2..4)`", note.span)
    return names


def _subject(item: Layer | Clue) -> str:
    if item.domain and item.domain.kind == "figure":
        return "figure"
    if isinstance(item, Clue):
        return "clue"
    if item.role == "given":
        return "partition" if item.type.kind == "partition" else "given"
    return "layer"


def _hint(expr: Expr, genre: Genre, prefix: str) -> Hint:
    name = expr.function if isinstance(expr, Call) else expr
    word = name.name if isinstance(name, Name) else expr.span.text
    if word not in WORDS:
        advice = did_you_mean(word, WORDS) or ("the hints are " + ", ".join(WORDS),)
        raise error("E0801", f"there is no hint called `{word}`", expr.span, *advice)
    arguments = expr.arguments if isinstance(expr, Call) else ()
    if len(arguments) != WORDS[word][0] or (isinstance(expr, Call) and expr.keywords):
        wanted = "one argument" if WORDS[word][0] else "no argument"
        raise error("E0801", f"`{word}` takes {wanted}", expr.span)
    if not arguments:
        return Hint(word, Def(word, None, {}, expr, expr.span), prefix)
    # Each variant resolves the names of an inherited hint for itself.
    argument = Def(word, None, {}, deepcopy(arguments[0]), expr.span)
    members = {("value", name) for name in (*genre.layers, *genre.clues, *genre.grids)}
    around = Surroundings(
        (frozenset(members | set(map(_key, genre.defs.values()))),),
        {_key(definition): definition for definition in prelude_defs().values()},
        _refuse_obeys,
    )
    mistakes: list[Diagnostic] = []
    resolver = Resolver(around, mistakes)
    resolver.item(argument)
    resolver.finish()
    raise_any(mistakes)
    return Hint(word, argument, prefix)


def _key(definition: Def) -> tuple[str, str]:
    return "value" if definition.parameters is None else "function", definition.name


def _refuse_obeys(name: Word, _: tuple[str, ...]) -> tuple[Genre, tuple[str, ...]]:
    raise error("E0801", "a hint cannot use `obeys`", name.span, "put it in a def, and name that")
