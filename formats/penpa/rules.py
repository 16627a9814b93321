"""The rules that a link shows to its solver."""

import html
from collections.abc import Iterator

from pzc.compiler.model.genre import Puzzle
from pzc.formats.penpa.answers import Entering
from pzc.formats.prose import puzzle_rules
from pzc.grammar.escaping import escaped


def rules_text(puzzle: Puzzle, checked: dict[str, Entering], retraced: bool) -> str:
    """The rules, and what the answer check looks for, as a field of the link's header."""
    lines = []
    for heading, rules in puzzle_rules(puzzle):
        lines += [heading] * bool(heading) + [f"• {rule}" for rule in rules]
    lines += _instructions(checked) if checked else ()
    lines += ["Where your line runs along a printed one, draw it there too."] * retraced
    for prefix, grid in puzzle.with_grids():
        where = f" of {prefix[:-1]}" * bool(prefix)
        lines += [f"Answer key{where}: {', '.join(map(str, grid.key_lines))}"] * bool(
            grid.key_lines
        )
    text = html.escape("\n".join(map(escaped, lines)), quote=False)
    for character, escape in (("\n", "%2D"), (",", "%2C"), ("&", "%2E"), ("=", "%2F")):
        text = text.replace(character, escape)
    return text


def _instructions(plans: dict[str, Entering]) -> Iterator[str]:
    yield from ("", "The answer check looks for:")
    for name, entering in plans.items():
        ways = [entering, entering.other] if entering.other else [entering]
        yield f"• {name.replace('_', ' ')}: {'; or '.join(map(_words, ways))}"


def _words(entering: Entering) -> str:
    words = " and ".join(tool.words for tool in entering.tools) or "not checked"
    return f"{words} ({entering.remark})" if entering.remark else words
