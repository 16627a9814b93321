"""The rules that a link shows to its solver."""

import html
from collections.abc import Iterator

from pzc.compiler.model.genre import Clue, Puzzle, Reading, Rule
from pzc.formats.penpa.answers import Entering
from pzc.grammar.escaping import escaped


def rules_text(puzzle: Puzzle, checked: dict[str, Entering]) -> str:
    """As a field of the link's header."""
    lines = [*_sentences(puzzle), *(_instructions(checked) if checked else ())]
    text = html.escape("\n".join(map(escaped, lines)), quote=False)
    for character, escape in (("\n", "%2D"), (",", "%2C"), ("&", "%2E"), ("=", "%2F")):
        text = text.replace(character, escape)
    return text


def _sentences(puzzle: Puzzle) -> Iterator[str]:
    for name, part in {"": puzzle, **puzzle.grids}.items():
        genre = part.genre
        sentences = [_sentence(rule) for rule in genre.rules.values()]
        for clue in genre.clues.values():
            if part.data.get(clue.name) or clue.blank:
                sentences += [_sentence(x) for x in (clue, clue.decode, clue.read, clue.blank) if x]
        givens = (x for x in genre.layers.values() if x.sentence and part.data.get(x.name))
        sentences += [f"{layer.name.replace('_', ' ')}: {layer.sentence}" for layer in givens]
        if name or genre.description:
            yield ": ".join(filter(None, (name, genre.description)))
        yield from (f"• {sentence}" for sentence in sentences)


def _sentence(item: Rule | Clue | Reading) -> str:
    return item.sentence or " ".join(item.span.text.split())


def _instructions(plans: dict[str, Entering]) -> Iterator[str]:
    yield from ("", "The answer check looks for:")
    for name, entering in plans.items():
        words = " and ".join(tool.words for tool in entering.tools) or "not checked"
        yield f"• {name.replace('_', ' ')}: {words}{entering.remark and f' ({entering.remark})'}"
