"""The verdict on an answer in words, from its JSON form."""

from collections.abc import Iterator

from pzc.publish.explanation import Json, listed

_MOST_LINES = 20


def verification_lines(found: Json) -> Iterator[str]:
    yield "The answer is right." if found["right"] else "The answer is wrong. It breaks:"
    said = set()
    for broken in found["broken"][:_MOST_LINES]:
        line = " ".join(filter(None, (broken["name"], broken.get("value"))))
        line += f" at {broken['place']}" * bool(broken["place"])
        if broken["sentence"] and (broken["name"], broken["sentence"]) not in said:
            said.add((broken["name"], broken["sentence"]))
            line += f": {broken['sentence']}"
        yield f"  {line}"
        if "found" in broken:
            yield f"    the answer has {broken['found']}"
        if broken["culprits"] and listed(broken["culprits"]) != broken["place"]:
            yield f"    look at {listed(broken['culprits'])}"
        if broken["missing"]:
            yield f"    short of {listed(broken['missing'])}"
    if (more := len(found["broken"]) - _MOST_LINES) > 0:
        yield f"  and {more} more"
    if names := ", ".join(f"`{name}`" for name in found["filled"]):
        doubt = " No choice obeys every rule, but another may break a different one."
        yield f"pzc filled in {names}.{doubt * (not found['right'])}"
