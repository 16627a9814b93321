"""A solve path's JSON, in words."""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]


def closing_remark(status: str, open_places: int | None) -> str:
    if status == "none":
        return "The puzzle has no solution, so it has no solve path. `pzc explain` says why."
    if status == "unique":
        return "That solves the puzzle."
    places = "1 place is" if open_places == 1 else f"{open_places} places are"
    return f"Logic goes no further: the puzzle has more than one solution, and {places} open."


def grade_text(data: Json) -> str:
    hardest = data["hardest"]
    text = f"{data['grade']:.1f}, {data['level']}"
    where = f", at {hardest['place']}" if hardest and hardest["place"] else ""
    return f"{text}; the hardest step is number {hardest['step']}{where}" if hardest else text


def step_lines(data: Json) -> Iterator[str]:
    width = len(str(len(data["steps"])))
    for number, step in enumerate(data["steps"], 1):
        yield f"{number:>{width}}. {step['text']}"
    yield closing_remark(data["status"], data["open"])
    if data["grade"] is not None:
        yield f"Grade {grade_text(data)}."
