"""The values that are left at one key, as a few short texts."""

from collections.abc import Callable, Sequence

from pzc.compiler.model.values import Value

EMPTY = "•"  # among candidates: the place may stay empty
_MOST_FIXED = 10
_MOST_CHARACTERS = 12


def notes(
    left: Sequence[Value], everything: Sequence[Value], label: Callable[[Value], str]
) -> tuple[str, ...]:
    """Of a few values, each keeps its own position, and those that are gone leave a gap."""
    if len(everything) <= _MOST_FIXED and all(len(label(x)) == 1 for x in everything):
        return tuple(label(value) if value in left else "" for value in everything)
    texts = runs([label(value) for value in everything if value in left])
    return texts if sum(map(len, texts)) <= _MOST_CHARACTERS else (f"({len(left)})",)


def is_count(items: Sequence[str]) -> bool:
    """Whether `notes` only said how many there are."""
    return len(items) == 1 and items[0].startswith("(")


def runs(texts: Sequence[str], shortest: int = 4) -> tuple[str, ...]:
    """Writes a run of numbers as "3-7"."""
    groups: list[list[str]] = []
    for text in texts:
        last = groups[-1][-1] if groups else ""
        if last.isdecimal() and text == str(int(last) + 1):
            groups[-1].append(text)
        else:
            groups.append([text])
    return tuple(x for g in groups for x in ([f"{g[0]}-{g[-1]}"] if len(g) >= shortest else g))
