"""A puzzle's rules as a booklet prints them, put together from its genre's own sentences."""

import re
from collections.abc import Collection, Iterable, Iterator

from pzc.analysis.idle import is_idle
from pzc.compiler.evaluate import Evaluation
from pzc.compiler.load import library_genre
from pzc.compiler.model.genre import Clue, Formula, Genre, Layer, Puzzle, Reading, Rule
from pzc.compiler.model.usage import reached
from pzc.compiler.model.values import UNKNOWN, Bag, Value
from pzc.formats.glosses import glosses
from pzc.grammar import expressions as ex
from pzc.grammar.diagnostics import Diagnostic, raise_any
from pzc.grammar.recursion import room_to_recurse
from pzc.grammar.source import Span
from pzc.pictures.captions import grid_label
from pzc.publish.wording import filled, in_words, is_range, told_names

_VARIANT = " (variant)"
_SMALL_WORDS = {"a", "and", "as", "at", "by", "in", "of", "on", "or", "the", "to", "with"}
_FINISHED = re.compile(r"[.!。！…][\"'”’»)]*$")
# A flat picture does not show that these boards wrap.
_BOARDS = {
    "cylinder": "The grid wraps round: its left and right edges are joined",
    "torus": "The grid wraps round: its left and right edges are joined, as are its top and bottom",
}

Told = Layer | Rule | Clue | Reading | Formula


def genre_title(genre: Genre) -> str:
    """The genre's `title`, or else its name in capitalised words."""
    if genre.name == "(own rules)":
        return "Puzzle"
    return _plain_title(genre) + " Variant" * _changes_rules(genre)


@room_to_recurse()
def rule_paragraphs(puzzle: Puzzle) -> list[str]:
    """One paragraph; or for a linked puzzle, its own and then one for each kind of grid.

    Raises a PzError if something in force has no sentence.
    """
    evaluation = Evaluation(puzzle, {})
    unsaid: list[Diagnostic] = []
    measured = _measured_clues(puzzle)
    own: list[str] = []
    kinds: dict[tuple[str, str], list[str]] = {}
    for prefix, part in puzzle.with_grids():
        # Grids of one genre share a paragraph, even if only some of them have a kind of clue.
        alike = (other for _, other in puzzle.with_grids() if other.genre.name == part.genre.name)
        used = measured | {name for other in alike for name, data in other.data.items() if data}
        text = _Paragraph(part, evaluation, prefix, used, unsaid).text()
        if prefix:
            kinds.setdefault((_plain_title(part.genre), text), []).append(
                grid_label(puzzle.genre, prefix[:-1]) or prefix[:-1]
            )
        else:
            own.append(text)
    raise_any(unsaid)
    headed = [
        f"{_heading(title, names, len(kinds) == 1)}: {text}"
        for (title, text), names in kinds.items()
        if text
    ]
    return [*filter(None, own), *headed] or [""]


class _Paragraph:
    """The rules of one grid."""

    def __init__(
        self,
        puzzle: Puzzle,
        evaluation: Evaluation,
        prefix: str,
        used: Collection[str],
        unsaid: list[Diagnostic],
    ) -> None:
        self.puzzle, self.evaluation, self.prefix = puzzle, evaluation, prefix
        self.used, self.unsaid = used, unsaid
        self.mentioned: set[str] = set()  # the givens whose values have been told

    def text(self) -> str:
        genre = self.puzzle.genre
        task = [*self._task(genre), _BOARDS.get(self.puzzle.board.kind, "")]
        rules = list(self._rules(genre, ()))
        parts = list(self._obeyed(genre, ()))
        told = [*task, *rules, *self._options(genre)]
        notes = [*glosses(self.puzzle, " ".join([*told, *parts])), self._wildcards(" ".join(told))]
        return " ".join([*_sentences([*told, *notes]), *parts])

    def _wildcards(self, told: str) -> str:
        """A word on clues that are written `?`, unless the genre has its own."""
        written = [self.puzzle.data.get(name) for name in self.puzzle.genre.clues]
        values = [value for clue in written if isinstance(clue, dict) for value in clue.values()]
        if "?" in told or "question mark" in told or not any(map(_has_wildcard, values)):
            return ""
        return "A question mark, or a blank in a clue, stands for a value that is not given"

    def _said(self, genre: Genre, item: Told | None) -> str | None:
        """What the nearest `say` has for the item, or with None for the board."""
        about = item.span if item else None
        for wording in reversed(genre.wordings):
            if wording.about == about:
                self.mentioned.update(told_names(wording, genre))
                return filled(wording, genre, self.evaluation, self.prefix)
        return None

    def _task(self, genre: Genre) -> Iterator[str]:
        answers = [layer for layer in genre.layers.values() if layer.role == "answer"]
        said = {wording.about for wording in genre.wordings if not wording.is_description}
        opening = [self._said(genre, item) for item in (None, *answers)]
        yield from [text for text in opening if text is not None] or [genre.description]
        for layer in answers:
            if layer.span not in said:
                yield self._range(layer)

    def _range(self, layer: Layer) -> str:
        """A description cannot know which values this puzzle's cells take, so they are told."""
        if layer.type.kind != "among" or not layer.domain:
            return ""
        name = self.prefix + layer.name
        lists = {self.evaluation.options(name, key) for key in self.evaluation.keys(name)}
        if len(lists) != 1:
            return ""
        [values] = lists
        if is_range(values):
            return f"Use the numbers from {in_words(values)}"
        words = in_words(values, "or")
        return f"Each entry is {words}" if words and values != self.puzzle.board.directions else ""

    def _rules(self, genre: Genre, without: Collection[str]) -> Iterator[str]:
        """The givens that need a word, the rules in force, and then the clues in use."""
        for layer in genre.layers.values():
            if layer.role == "hidden" or (layer.role == "given" and self._has(layer)):
                yield self._said(genre, layer) or ""
        if genre.move:
            yield self._required(genre, genre.move, "", "this `move`", 'say move "..."')
        for name, rule in genre.rules.items():
            if name not in without and not is_idle(rule, self.puzzle):
                form = f'rule {name} "...":'
                yield self._required(genre, rule, rule.sentence, f"the rule `{name}`", form)
        for name, clue in genre.clues.items():
            if clue.enforced and name not in without and (name in self.used or clue.blank):
                yield from self._clue(genre, clue)

    def _clue(self, genre: Genre, clue: Clue) -> Iterator[str]:
        items = {"clue": clue, "decode": clue.decode, "read": clue.read, "blank": clue.blank}
        for kind, item in items.items():
            if item:
                head = f"{kind} {clue.name}"
                yield self._required(genre, item, item.sentence, f"`{head}`", f'{head} "..."')

    def _required(self, genre: Genre, item: Told, sentence: str, what: str, form: str) -> str:
        said = self._said(genre, item)
        if said is None and not sentence.strip():
            advice = [f"give it one, as in `{form}`"]
            if isinstance(item, Rule):
                advice.append(f'if solvers need not be told of it, add `say {item.name} ""`')
            message = f"{what} has no sentence, so the rules cannot be printed"
            self.unsaid.append(Diagnostic("E0770", message, item.span, help=tuple(advice)))
        return sentence if said is None else said

    def _has(self, given: Layer) -> bool:
        """Whether the given is switched on, or holds anything."""
        value = self.evaluation.givens[self.prefix + given.name]
        return not (value is None or value is False or _is_empty(value))

    def _options(self, genre: Genre) -> Iterator[str]:
        """The givens that have no place on the board, and that no `say` has dealt with."""
        said = {wording.about for wording in genre.wordings}
        switches = {name for rule in genre.rules.values() if (name := _switch(rule))}
        for name, layer in genre.layers.items():
            is_option = layer.role == "given" and layer.domain is None and self._has(layer)
            if is_option and layer.span not in said and name not in self.mentioned:
                value = self.evaluation.givens[self.prefix + name]
                words = "yes" if value is True and name not in switches else in_words(value)
                is_bank = any(part.kind != "int" for part in layer.type.parts)
                if words and not is_bank:
                    yield f"{layer.sentence.rstrip('.') or name.replace('_', ' ')}: {words}"

    def _obeyed(self, genre: Genre, without: Collection[str]) -> Iterator[str]:
        """The rules of each genre that a part of the board obeys."""
        rules = (rule for name, rule in genre.rules.items() if name not in without)
        bodies = [rule.body for rule in rules if not is_idle(rule, self.puzzle)]
        found = [x for x in reached(bodies[::-1], [genre]) if isinstance(x, ex.Obeys)]
        for other, skipped in dict.fromkeys((x.genre, x.without) for x in found):
            sentences = _sentences([*self._task(other), *self._rules(other, skipped)])
            yield " ".join([f"{_plain_title(other)}:", *sentences])
            yield from self._obeyed(other, skipped)


def _measured_clues(puzzle: Puzzle) -> set[str]:
    """The names that rules in force measure. Such a clue needs telling even if none is printed."""
    parts = [part for _, part in puzzle.with_grids()]
    bodies = [r.body for part in parts for r in part.genre.rules.values() if not is_idle(r, part)]
    found = list(reached(bodies, [part.genre for part in parts]))
    printed = [x for x in found if isinstance(x, ex.Call) and _reads_print(x)]
    unmeasured = {argument for call in printed for argument in call.arguments}
    names = (x.function if isinstance(x, ex.Call) else x for x in found if x not in unmeasured)
    return {x.name for x in names if isinstance(x, ex.Name) and x.scope not in ("local", "builtin")}


def _reads_print(call: ex.Call) -> bool:
    return call.function.name in ("placed", "written")


def _switch(rule: Rule) -> str | None:
    """The given in a rule that is all under `if GIVEN:`."""
    match rule.body:
        case ex.If(implication=True, condition=ex.Name(name=name, scope="member")):
            return name
    return None


def _has_wildcard(value: Value) -> bool:
    return value is UNKNOWN or (isinstance(value, tuple) and any(map(_has_wildcard, value)))


def _is_empty(value: Value) -> bool:
    return value in ((), frozenset(), Bag(()), {})


def _sentences(texts: Iterable[str]) -> list[str]:
    """Each with a capital and a full stop, and none twice."""
    tidy = filter(None, (" ".join(text.split()) for text in texts))
    ended = (text if _FINISHED.search(text) else f"{text}." for text in tidy)
    return list(dict.fromkeys(text[0].upper() + text[1:] for text in ended))


def _changes_rules(genre: Genre) -> bool:
    """Whether a puzzle's own lines add or drop a rule or clue. A look or a `say` does not."""
    if not genre.name.endswith(_VARIANT):
        return False
    name = genre.parents[0]
    parent = next((base for base in genre.bases if base.name == name), None)
    return _demands(genre) != _demands(parent or library_genre(name.removesuffix(_VARIANT)))


def _demands(genre: Genre) -> set[Span]:
    readings = [x for c in genre.clues.values() for x in (c.decode, c.read, c.blank) if x]
    answers = [layer for layer in genre.layers.values() if layer.role == "answer"]
    items: list[Told] = [*genre.rules.values(), *genre.clues.values(), *readings, *answers]
    return {item.span for item in items}


def _plain_title(genre: Genre) -> str:
    if genre.title or genre.name == "(own rules)":
        return genre.title
    first, *others = re.split(r"[-_]+", genre.name.removesuffix(_VARIANT))
    words = (word if word in _SMALL_WORDS else word.capitalize() for word in others)
    return " ".join([first.capitalize(), *words])


def _heading(title: str, names: list[str], is_only_kind: bool) -> str:
    """The genre's title, with the names printed over its grids if they tell more."""
    listed = ", ".join(names)
    if not title:
        return listed
    is_same = re.sub(r"\W", "", title).lower() == re.sub(r"\W", "", listed).lower()
    return title if is_only_kind or is_same else f"{title} ({listed})"
