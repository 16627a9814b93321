"""An explanation in words, from its JSON form."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

Json = dict[str, Any]  # `Any`, since this is the nested output of `pzc explain --json`

HEADLINES = {
    "unique": "The puzzle has one solution.",
    "multiple": "The puzzle has more than one solution.",
    "none": "The puzzle has no solution.",
}
_NO_REPAIR = {
    "no clues": "No added clue can repair it, since the genre has none: change the givens near the "
    "places that differ.",
    "impossible": "No added clue can leave only solution 1: each one that it allows is true of "
    "solution 2 as well. Change a clue or a given near the places that differ.",
    "not found": "No repair was found: each clue tried that solution 1 allows is true of "
    "solution 2 as well.",
    "undecided": "The search for a repair ran out of budget.",
}
_GRID_WORDS = {"unique": "one solution", "multiple": "ambiguous", "none": "no solution"}
_MOST_PLACES = 40
_MOST_IN_LINE = 12


def explanation_lines(found: Json) -> list[str]:
    """All but the headline."""
    parts = (
        ("pinned", _pinned),
        ("grids", _grids),
        ("conflict", _conflict),
        ("ambiguity", _ambiguity),
        ("slack", _slack),
    )
    text = [line for field, lines in parts if field in found for line in lines(found[field])]
    if found["status"] == "unique" and found.get("pinned", {}).get("valid") is False:
        text.append("In the picture, solution 1 is the true one and solution 2 the pinned one.")
    return text


def listed(words: list[str], most: int = _MOST_IN_LINE, between: str = ", ") -> str:
    return between.join(words[:most]) + f" and {len(words) - most} more" * (len(words) > most)


def _pinned(pinned: Json) -> Iterator[str]:
    if pinned["valid"]:
        yield "The pinned solution obeys every rule."
    elif pinned["valid"] is None:
        yield "The budget ran out before the pinned solution was checked."
    elif not pinned["breaks"]:
        yield "The pinned solution is wrong, but no single rule was found to blame."
    else:
        filled = ", with the layers that are not pinned filled in," * pinned["completed"]
        yield f"The pinned solution{filled} breaks:"
        for broken in pinned["breaks"]:
            yield _member(broken)
            if broken["culprits"] and listed(broken["culprits"]) != broken["place"]:
                yield f"    look at {listed(broken['culprits'])}"
            if broken["missing"]:
                yield f"    short of {listed(broken['missing'])}"


def _grids(grids: Json) -> Iterator[str]:
    yield "Grids:"
    for name, standing in grids.items():
        alone, linked = (_GRID_WORDS.get(standing[key], "undecided") for key in ("alone", "linked"))
        yield f"  {name}: {alone} alone; {linked} within the round"


def _conflict(conflict: Json) -> Iterator[str]:
    members = [*conflict["clues"], *conflict["rules"]]
    if not members:
        yield "No clue or rule is to blame: the answer layers' own types cannot be met."
        return
    yield "These clash" + (
        ", and without any one of them they do not:" if conflict["minimal"] else ":"
    )
    yield from (_member(clue, sentence=False) for clue in conflict["clues"])
    for name, sentence in {clue["name"]: clue["sentence"] for clue in conflict["clues"]}.items():
        if sentence:
            yield f"    ({name}: {sentence})"
    yield from (_member(rule, "rule ") for rule in conflict["rules"])
    yield from _instances(conflict)
    for name in conflict["places_kept"]:
        yield f"Where each `{name}` stands is taken as fixed; one that is left out counts as `?`."
    yield from _undecided(conflict, "these were shown to be needed")


def _instances(conflict: Json) -> Iterator[str]:
    lines: dict[tuple[str, int], list[Json]] = {}
    for instance in conflict["instances"]:
        lines.setdefault((instance["name"], instance["source"]["line"]), []).append(instance)
    if any(instance["place"] for instance in conflict["instances"]):
        doubt = ", though the budget ran out before each place was shown to be needed"
        yield f"The rules clash here{doubt * (not conflict['instances_minimal'])}:"
        for instances in lines.values():
            places = [instance["place"] for instance in instances if instance["place"]]
            joined = listed(places, _MOST_PLACES, "; ")
            name = instances[0]["name"] + ", this line as a whole" * (not places)
            yield _member(instances[0] | {"name": name, "place": joined}, sentence=False)


def _ambiguity(ambiguity: Json) -> Iterator[str]:
    for name, layer in ambiguity["layers"].items():
        forced, loose = layer["forced"], layer["open"]
        if loose == [""]:
            yield f"`{name}` is not forced."
        elif loose:
            total = len(forced) + len(loose)
            share = f"is forced at {len(forced)} of {total} places, and " * ambiguity["complete"]
            yield f"`{name}` {share}differs at:"
            text = listed(loose, _MOST_PLACES)
            yield from wrap(
                text, 96, initial_indent="  ", subsequent_indent="  ", break_on_hyphens=False
            )
        elif ambiguity["complete"]:
            yield f"`{name}` is forced."
    if not ambiguity["complete"]:
        yield "The budget ran out, so the places marked `?` in the picture may differ too."
    if not ambiguity["repairs"]:
        yield from wrap(_NO_REPAIR[ambiguity["repair"]], 96)
        if ambiguity["reveal"]:
            yield "Printing this much of solution 1 would leave it as the only one:"
            yield from map(_revealed, ambiguity["reveal"])
        return
    yield "Each of these repairs was solved, and leaves only solution 1:"
    for number, repair in enumerate(ambiguity["repairs"], 1):
        for position, clue in enumerate(repair):
            grid = clue["name"].rpartition(".")[0]
            notes = f"  (in grid {grid})" * bool(grid)
            notes += "  (replacing what is there)" * clue["replaces"]
            yield f"  {'  ' if position else f'{number}.'} {clue['entry']}{notes}"


def _revealed(fact: Json) -> str:
    value, place = fact["value"], fact["place"]
    word = str(value).lower() if value is None or isinstance(value, bool) else value
    return f"  {fact['name']}{f' at {place}' * bool(place)} is {word}"


def _slack(slack: Json) -> Iterator[str]:
    headings = {
        "removable": "Any one of these clues can go, though perhaps not two together:",
        "maskable": "Any one of these could be `?`:",
        "unneeded_rules": "The puzzle does not need these rules, each taken by itself:",
    }
    for field, heading in headings.items():
        if slack[field]:
            yield heading
            yield from (_member(member, sentence="value" not in member) for member in slack[field])
        elif field != "maskable" and not slack["undecided"]:
            yield "No clue can be removed." if field == "removable" else "Every rule is needed."
    yield from _undecided(slack, "it was known whether these are needed")


def _undecided(section: Json, what: str) -> Iterator[str]:
    if section["undecided"]:
        yield f"The budget ran out before {what}:"
        yield from (_member(member, sentence=False) for member in section["undecided"])


def _member(member: Json, kind: str = "", sentence: bool = True) -> str:
    text = f"  {kind}{member['name']}"
    if member.get("value", "#") != "#":
        text += f" {member['value']}"
    if member.get("place"):
        text += f" at {member['place']}"
    if sentence and member["sentence"]:
        text += f": {member['sentence']}"
    source = member["source"]
    return text + (f"  [{source['file']}:{source['line']}]" if source else "")
