"""Each step of a solve path as a short argument."""

from collections.abc import Iterator, Sequence

from pzc.analysis.editing import Site
from pzc.analysis.steps.deduction import Link
from pzc.analysis.steps.findings import Findings
from pzc.analysis.steps.grounding import Citation
from pzc.analysis.steps.marks import union
from pzc.analysis.steps.narration import Step
from pzc.compiler.model.genre import Puzzle
from pzc.publish.phrases import Phrases, joined

_MOST_RECALLED = 4  # earlier marks that a sentence repeats
_MOST_NAMED = 3  # places of one rule in a search
# What goes wrong, by the form of the premise that breaks.
_BREAKS = {
    "one value": "{key} would have two values",
    "last value": "nothing would be left for {key}",
    "repeat": "{value} would come twice {at}",
    "last place": "there would be no place for {value} {at}",
    "dead end": "a line would end {at}",
    "crossing": "two connected groups would have to cross",
    "cut off": "{places} would be cut off ({reason})",
    "closed early": "the line through {first} would close too soon ({reason})",
    "too large": "the group {whose} would be too large",
    "too small": "the group {whose} would have too little room",
    "too many": "{places} would be in one group ({reason})",
    "joined": "{reason} would be in one group",
    "out of reach": "{places} would be out of reach ({reason})",
    "lopsided": "the region {at} could not be symmetric ({reason})",
    "inner wall": "a border would run inside the region at {first}",
    "cover": "no region that the rules allow would fit at {key}",
}
_GROUNDS = {
    "repeat": "no repeat",
    "last place": "the last place",
    "dead end": "no dead end",
    "cover": "the regions that fit",
}
_TYPES = {"lines": "no line branches", "partition": "no border has a loose end"}
_BROKEN_TYPES = {"lines": "the line would branch", "partition": "a border would have a loose end"}


def _lowered(sentence: str) -> str:
    return sentence if sentence[1:2].isupper() else sentence[:1].lower() + sentence[1:]


class Arguments:
    def __init__(self, puzzle: Puzzle, findings: Findings) -> None:
        self.phrases, self.findings = Phrases(puzzle), findings

    def text(self, step: Step) -> str:
        deduction = step.deduction
        found = deduction.found & ~step.before
        if deduction.method == "direct":
            argument = self._direct(deduction.links, found, step.before)
        elif deduction.method == "chain":
            argument = self._chain(deduction.links, deduction.found)
        elif deduction.method == "search":
            argument = self._search(step.cites, found)
        else:
            argument = (
                f"No short argument was found. Trying every case shows that {self._said(found)}."
            )
        return " ".join([argument, *self._struck(step.strikes)])

    def _said(self, marks: int, cite: Citation | None = None) -> str:
        return self.phrases.findings(self.findings.of(marks), cite.key if cite else None)

    def _reason(self, cites: Sequence[Citation]) -> str:
        phrases = self.phrases
        clues = joined(phrases.clue(cite) for cite in cites if cite.role == "clue")
        rules = [_lowered(phrases.sentence(cite)) for cite in cites if cite.role != "clue"]
        return "; ".join(filter(None, [clues, *dict.fromkeys(rules)]))

    def _direct(self, links: Sequence[Link], found: int, before: int) -> str:
        link, phrases = links[0], self.phrases
        cite = link.cites[0]
        said = phrases.findings(self.findings.of(found, before), cite.key)
        at = phrases.at(cite.name, cite.key)
        if link.form == "last value":
            return f"With its other candidates gone, {said}."
        if link.form == "last place":
            return (
                f"There is one place left for {phrases.value(cite.name, link.value)} {at}: {said}."
            )
        if link.form == "dead end":
            ends = joined((phrases.at(cite.name, each.cites[0].key) for each in links), "or")
            return f"No line can end {ends}, so {said}."
        if link.form == "crossing":
            return f"Two connected groups cannot cross, so {said}."
        if link.form == "cover" and [x.site.key for x in self.findings.of(found)] == [link.value]:
            return f"No shape that the rules allow fits {at}, so {said}."
        if link.form == "cover":
            whose = phrases.clue(cite) if cite.instance else phrases.place(cite.name, link.value)
            return f"In each way that the region of {whose} can lie, {said}."
        if cite.role == "clue":  # its phrase starts with "the"
            return f"T{phrases.clue(cite)[1:]} means that {said}."
        reason = self._reason([cite for each in links for cite in each.cites if not cite.part])
        if 0 < len(self.findings.of(link.why)) <= _MOST_RECALLED:
            return f"Since {self._said(link.why, cite)}, {said} ({reason})."
        where = joined(phrases.place(cite.name, each.cites[0].key) for each in links)
        return f"{phrases.sentence(cite)}{f' ({where})' * bool(where)}, so {said}."

    def _struck(self, strikes: Sequence[Link]) -> Iterator[str]:
        if strikes and all(link.form == "repeat" for link in strikes):
            name = strikes[0].cites[0].name
            for value in dict.fromkeys(link.value for link in strikes):
                cites = [link.cites[0] for link in strikes if link.value == value]
                places = joined(self.phrases.place(cite.name, cite.key) for cite in cites)
                yield f"Strike {self.phrases.value(name, value)} from the rest of {places}."
        elif strikes:
            reason = self._reason([cite for link in strikes for cite in link.cites])
            yield f"Then {self._said(union(link.found for link in strikes))} ({reason})."

    def _chain(self, links: Sequence[Link], found: int) -> str:
        supposed = self._said(self.findings.marks.opposite(found))
        told: set[str] = set()
        # That a line cannot branch goes without saying where it closes.
        unsaid = ("one value", "") if links[-1].form == "closed early" else ("one value",)
        moves: dict[object, list[Link]] = {}
        for link in links[:-1]:
            if not (link.is_free and link.form in unsaid):
                is_run = (
                    link.is_free
                    and not link.form
                    and bool(moves)
                    and list(moves.values())[-1][0].is_free
                )
                key = next(reversed(moves)) if is_run else link.move
                moves.setdefault(key, []).append(link)
        follows = [
            self._said(union(link.found for link in move), move[0].cites[0])
            + self._ground(move, told)
            for move in moves.values()
        ]
        sentences = [f"Suppose that {supposed}."]
        sentences += [f"Then {'; then '.join(follows)}."] if follows else []
        last = links[-2].found if len(links) > 1 else None
        sentences.append(f"{'Now' if follows else 'Then'} {self._break(links[-1], last)}.")
        return " ".join([*sentences, f"So {self._said(found)}."])

    def _ground(self, move: Sequence[Link], told: set[str]) -> str:
        """Why a move of a chain follows. A rule's sentence is told once."""
        link, cite = move[0], move[0].cites[0]
        at = self.phrases.at(cite.name, cite.key) if len(move) == 1 else ""
        if link.is_free:
            ground = "its last candidate" if link.form else _TYPES.get(self._kind(cite))
            return f" ({ground})" if ground else ""
        if link.form in _GROUNDS:
            return f" ({_GROUNDS[link.form]} {at or self.phrases.at(cite.name, link.value)})"
        if cite.role == "clue":
            return f", for {self.phrases.clue(cite)}"
        is_told = cite.name in told
        told.add(cite.name)
        return f" (likewise{f' {at}' * bool(at)})" if is_told else f" ({self._reason([cite])})"

    def _break(self, link: Link, just_said: int | None) -> str:
        phrases, cite = self.phrases, link.cites[0]
        name, at = cite.name, phrases.at(cite.name, cite.key)
        if link.form in _BREAKS:
            places = link.value if type(link.value) is tuple else ()
            return _BREAKS[link.form].format(
                at=at,
                whose=f"of {phrases.clue(cite)}"
                if cite.role == "clue"
                else f"{at} ({self._reason([cite])})",
                key=phrases.key(Site(name, link.value)),
                value=phrases.value(name, link.value),
                places=joined(phrases.key(Site(name, place)) for place in places) or "a group",
                first=phrases.place(name, places[:1]),
                reason=self._reason(link.cites),
            )
        if cite.role == "clue":
            return f"{phrases.clue(cite)} could not be satisfied"
        if link.is_free and self._kind(cite) in _BROKEN_TYPES:
            return _BROKEN_TYPES[self._kind(cite)]
        is_few = 0 < len(self.findings.of(link.why)) <= _MOST_RECALLED
        if is_few and link.why != just_said and not at.startswith("in "):
            return f"{self._said(link.why, cite)}, which breaks “{phrases.sentence(cite)}”"
        return f"“{phrases.sentence(cite)}” would fail {at}".rstrip()

    def _kind(self, cite: Citation) -> str:
        layer = self.phrases.layers.get(cite.name)
        return layer.type.kind if layer else ""

    def _search(self, cites: Sequence[Citation], found: int) -> str:
        phrases = self.phrases
        named = [phrases.clue(cite) for cite in cites if cite.role == "clue"]
        places: dict[str, list[str]] = {}
        for cite in cites:
            if cite.role != "clue":
                rule = "No line ends" if cite.part else phrases.sentence(cite)
                places.setdefault(f"“{rule}”", []).append(phrases.at(cite.name, cite.key))
        for rule, where in places.items():
            is_few = len(where) <= _MOST_NAMED
            listed = joined(filter(None, where)) if is_few else f"at {len(where)} places"
            named.append(f"{rule} {listed}".strip())
        cases = f"the cases for {joined(named)}" if named else "the cases"
        return f"Trying {cases} shows that {self._said(found, cites[0] if cites else None)}."
