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
_MOST_NAMED = 6  # rules and clues of a search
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
    "too large": "the group {at} would be too large for {reason}",
    "too small": "the group {at} would have too little room for {reason}",
    "too many": "{places} would be in one group ({reason})",
    "joined": "{reason} would be in one group",
    "out of reach": "{places} would be out of reach ({reason})",
    "inner wall": "a border would run inside the region at {first}",
    "cover": "no region that the rules allow would fit at {key}",
}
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
            argument = self._direct(deduction.links, found)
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

    def _direct(self, links: Sequence[Link], found: int) -> str:
        link, phrases = links[0], self.phrases
        cite = link.cites[0]
        said, at = self._said(found, cite), phrases.at(cite.name, cite.key)
        if link.form == "last value":
            return f"With its other candidates gone, {said}."
        if link.form == "last place":
            return (
                f"There is one place left for {phrases.value(cite.name, link.value)} {at}: {said}."
            )
        if link.form == "dead end":
            return f"No line can end {joined(phrases.at(cite.name, x.cites[0].key) for x in links)}, so {said}."
        if link.form == "crossing":
            return f"Two connected groups cannot cross, so {said}."
        if link.form == "cover":
            whose = phrases.clue(cite) if cite.instance else phrases.place(cite.name, link.value)
            return f"In each way that the region of {whose} can lie, {said}."
        if cite.role == "clue":
            return f"To satisfy {phrases.clue(cite)}, {said}."
        reason = self._reason([cite for each in links for cite in each.cites if not cite.part])
        if 0 < len(self.findings.of(link.why)) <= _MOST_RECALLED:
            return f"Since {self._said(link.why, cite)}, {said} ({reason})."
        return f"{at[:1].upper()}{at[1:]}, {said} ({reason})." if at else f"Here {said} ({reason})."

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
        follows = [
            f"{self._said(link.found, link.cites[0])}{self._ground(link, told)}"
            for link in links[:-1]
            if link.form != "one value"
        ]
        sentences = [f"Suppose that {supposed}."]
        sentences += [f"Then {'; then '.join(follows)}."] if follows else []
        sentences.append(f"{'Now' if follows else 'Then'} {self._break(links[-1])}.")
        return " ".join([*sentences, f"So {self._said(found)}."])

    def _ground(self, link: Link, told: set[str]) -> str:
        """Why a link of a chain follows. A rule's sentence is told once."""
        cite = link.cites[0]
        at = self.phrases.at(cite.name, cite.key)
        if link.is_free:
            return " (its last candidate)" if link.form == "last value" else ""
        if link.form in ("repeat", "last place", "dead end", "cover"):
            words = {
                "repeat": "no repeat",
                "last place": "the last place",
                "dead end": "no dead end",
            }
            return f" ({words.get(link.form, 'the regions that fit')} {at or self.phrases.at(cite.name, link.value)})"
        if cite.role == "clue":
            return f", for {self.phrases.clue(cite)}"
        is_told = cite.name in told
        told.add(cite.name)
        return f" (likewise{f' {at}' * bool(at)})" if is_told else f" ({self._reason([cite])})"

    def _break(self, link: Link) -> str:
        phrases, cite = self.phrases, link.cites[0]
        name, at = cite.name, phrases.at(cite.name, cite.key)
        if link.form in _BREAKS:
            places = link.value if type(link.value) is tuple else ()
            return _BREAKS[link.form].format(
                at=at,
                key=phrases.key(Site(name, link.value)),
                value=phrases.value(name, link.value),
                places=joined(phrases.key(Site(name, place)) for place in places) or "a group",
                first=phrases.place(name, places[:1]),
                reason=self._reason(link.cites),
            )
        if cite.role == "clue":
            return f"{phrases.clue(cite)} could not be satisfied"
        kind = phrases.layers[name].type.kind if link.is_free and name in phrases.layers else ""
        return (
            _BROKEN_TYPES.get(kind)
            or f"a rule would break{f' {at}' * bool(at)} ({self._reason([cite])})"
        )

    def _search(self, cites: Sequence[Citation], found: int) -> str:
        phrases = self.phrases
        named = [phrases.clue(cite) for cite in cites if cite.role == "clue"]
        places: dict[str, list[str]] = {}
        for cite in cites:
            if cite.role != "clue":
                rule = "No line ends" if cite.part else phrases.sentence(cite)
                places.setdefault(f"“{rule}”", []).append(phrases.at(cite.name, cite.key))
        for rule, where in places.items():
            is_few = len(where) <= _MOST_NAMED // 2
            named.append(
                f"{rule} {joined(filter(None, where)) if is_few else f'at {len(where)} places'}".strip()
            )
        if not named:
            return f"In every way that is left, {self._said(found)}."
        return f"In every way to satisfy {joined(named)}, {self._said(found, cites[0])}."
