"""Deductions in words, from their JSON form."""

from collections.abc import Iterator

from pzc.publish.explanation import HEADLINES, Json

_NO_VERDICT = "Time ran out before it was known how many solutions there are."


def deduction_lines(found: Json) -> Iterator[str]:
    yield HEADLINES.get(found["status"], _NO_VERDICT)
    if found["status"] == "none":
        yield "`pzc explain` says which clues and rules clash."
    if found["status"] in ("none", "unique"):
        return
    for name, table in found["possible"].items():
        forced = sum(len(values) == 1 for values in table.values())
        counts = {"forced": forced, "open": len(table) - forced}
        counts["undecided"] = len(found["untested"].get(name, ()))
        words = [word for word, count in counts.items() if count]
        if sum(counts.values()) == 1 or words == ["forced"]:
            yield f"`{name}` is {words[0]}."
        elif words:
            others = "".join(f", {word} at {counts[word]}" for word in words if word != "forced")
            yield f"`{name}` is forced at {forced} of {sum(counts.values())} places{others}."
        crossings = found.get("crossings", {}).get(name, {}).values()
        if "open" not in words and any(len(ways) > 1 for ways in crossings):
            yield f"Where its lines meet, `{name}` can pair them up in more than one way."
