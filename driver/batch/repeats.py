"""Finds the puzzles of a batch that repeat an earlier one."""

from collections.abc import Iterable, Iterator

from pzc.batch.outcome import Outcome, Repeat


def with_repeats(outcomes: Iterable[Outcome]) -> Iterator[Outcome]:
    """Of two copies, the one that is checked later names the other."""
    seen: dict[str, Outcome] = {}
    as_typed: dict[str, Outcome] = {}
    for outcome in outcomes:
        prints = outcome.fingerprints
        same = as_typed.get(prints[0]) if prints else None
        first = same or next((seen[each] for each in prints if each in seen), None)
        named = Outcome(outcome.input, outcome.status, title=outcome.title, number=outcome.number)
        for each in prints:
            seen.setdefault(each, named)
        if prints:
            as_typed.setdefault(prints[0], named)
        if first:
            repeat = Repeat(first.input, first.number, first.title, turned=same is None)
            how = ", turned or mirrored" * repeat.turned
            warnings = (*outcome.warnings, f"this is the same puzzle as {first.name}{how}")
            outcome = outcome._replace(same_as=repeat, warnings=warnings)
        yield outcome
