"""The entries of the instructions: one for each set of rules, with an example that has them."""

import time
from collections.abc import Container, Mapping
from functools import partial

from pzc.analysis.keys.parts import is_marked
from pzc.api.book_examples import Secrets, Supply, find_example, from_corpus, generated, marked_as
from pzc.api.book_inputs import Entry
from pzc.api.book_likeness import rules_identity
from pzc.api.book_order import Order, some_of
from pzc.api.book_proofs import Manner, Proved
from pzc.api.book_work import Crew
from pzc.grammar.diagnostics import Diagnostic, raise_any
from pzc.publish.book.contents import Lesson
from pzc.publish.book.settings import OwnWords
from pzc.workers import Failure

GIVES_AWAY = "E0752"
_BRISK, _PATIENT = 2.0, 20.0  # seconds for one example


def mark_examples(order: Order) -> None:
    """An example shows how a key is read, if a puzzle with its rules asks for one."""
    keyed = [x.puzzle for x in order.contest if order.examples and is_marked(x.puzzle)]
    by_rules = {rules_identity(puzzle): puzzle for puzzle in reversed(keyed)}
    for entry in order.examples:
        if like := by_rules.get(rules_identity(entry.puzzle)):
            entry.puzzle = marked_as(entry.puzzle, like)


class Lessons:
    def __init__(
        self, order: Order, proved: Mapping[Entry, Proved], words: Mapping[Entry, OwnWords]
    ) -> None:
        self._order, self._proved, self._words = order, proved, words
        self._secrets = {each: entry for entry in order.contest for each in proved[entry].copies}
        self.warnings: list[str] = []
        self.number_of: dict[Entry, int] = {}
        self._leaders: list[Entry] = []  # the first puzzle of each lesson
        numbers: dict[object, int] = {}
        for entry in order.contest:
            question = proved[entry].solved.question
            same = proved[entry].rules.identity, question.genre, question.rules
            self.number_of[entry] = numbers.setdefault(same, len(numbers))
            if len(numbers) > len(self._leaders):
                self._leaders.append(entry)

    def made(self, manner: Manner, crew: Crew, seconds: float) -> list[Lesson]:
        """`seconds` is the time for generating all the examples."""
        self._refuse_copies()
        marked = {leader: self._marked_for(leader) for leader in self._leaders}
        found = {leader: self._proved[x] for leader, x in marked.items() if x}
        found |= self._supplied(found, from_corpus, manner, _hurried(crew, _PATIENT), None)
        until = time.monotonic() + seconds
        # The quick ones first, so that a few hard genres cannot use up all the time.
        for limit in (_BRISK, _PATIENT):
            found |= self._supplied(found, generated, manner, _hurried(crew, limit), until)
        if lacking := [leader.name for leader in self._leaders if leader not in found]:
            advice = "add a puzzle that is marked `example`"
            self.warnings.append(f"there is no example for {some_of(lacking)}; {advice}")
        spare = [entry for entry in self._order.examples if entry not in marked.values()]
        for entry in spare:
            if not any(self._proved[entry].rules.is_near(self._proved[x].rules) for x in marked):
                self.warnings.append(f"the example {entry.name} has the rules of no puzzle")
        lessons = [self._lesson(leader, found.get(leader)) for leader in self._leaders]
        return lessons + [self._lesson(entry, self._proved[entry]) for entry in spare]

    def _refuse_copies(self) -> None:
        mistakes = []
        for entry in self._order.examples:
            for each in sorted(self._proved[entry].copies & self._secrets.keys())[:1]:
                message = (
                    f"the example {entry.name} has the solution of {self._secrets[each].name},"
                    " perhaps turned or mirrored"
                )
                advice = ("the instructions would give it away, so use another example",)
                mistakes.append(Diagnostic(GIVES_AWAY, message, entry.puzzle.span, help=advice))
        raise_any(mistakes)

    def _marked_for(self, leader: Entry) -> Entry | None:
        """The editor's example whose rules read most like this puzzle's."""
        rules = self._proved[leader].rules
        near = [x for x in self._order.examples if self._proved[x].rules.is_near(rules)]
        sentences = set(rules.sentences)
        return min(
            near, key=lambda x: len(sentences ^ set(self._proved[x].rules.sentences)), default=None
        )

    def _supplied(
        self,
        served: Container[Entry],
        supply: Supply,
        manner: Manner,
        crew: Crew,
        until: float | None,
    ) -> dict[Entry, Proved]:
        """The editor's puzzles are not at fault if none is found, or if time runs out."""
        leaders = [leader for leader in self._leaders if leader not in served]
        leaders.sort(key=lambda leader: bool(leader.puzzle.grids))
        secrets = Secrets([entry.puzzle for entry in self._order.contest], set(self._secrets))
        find = partial(find_example, supply, manner, secrets)
        calls = [partial(find, leader.puzzle, self._words[leader]) for leader in leaders]
        results = crew.run(calls, until)
        return {x: got for x, got in zip(leaders, results) if got and not isinstance(got, Failure)}

    def _lesson(self, leader: Entry, example: Proved | None) -> Lesson:
        question, rules = self._proved[leader].solved.question, self._proved[leader].rules
        if example is None:
            return Lesson(question.genre, question.rules, None)
        other = [x for x in example.rules.sentences if x not in rules.sentences]
        differences = "" if self._words[leader].rules else " ".join(other)
        return Lesson(question.genre, question.rules, example.solved, differences)


def _hurried(crew: Crew, seconds: float) -> Crew:
    seconds = min(crew.limits.seconds or seconds, seconds)
    return crew._replace(limits=crew.limits._replace(seconds=seconds))
