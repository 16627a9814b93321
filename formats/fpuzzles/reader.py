"""From a link to a puzzle."""

from pzc.compiler.model.genre import Puzzle
from pzc.formats.fpuzzles.address import Address, parse_address
from pzc.formats.fpuzzles.compact import read_compact
from pzc.formats.fpuzzles.drawn import read_drawn
from pzc.formats.fpuzzles.fields import parsed
from pzc.formats.fpuzzles.meanings import DECORATION, interpret
from pzc.formats.fpuzzles.native import read_native
from pzc.formats.fpuzzles.packing import unpack
from pzc.formats.fpuzzles.sheet import Sheet
from pzc.formats.fpuzzles.shorthand import expanded
from pzc.formats.fpuzzles.typesetting import puzzle_of
from pzc.formats.fpuzzles.vocabulary import SWITCHES
from pzc.formats.fpuzzles.wording import doubtful_sentences
from pzc.formats.prose import puzzle_rules
from pzc.grammar.diagnostics import MAX_DIAGNOSTICS, Diagnostic, PzError, error
from pzc.grammar.escaping import escaped

_SWITCHES = f"the rules that it can switch on: {', '.join(sorted(SWITCHES))}; join them with `+`"


def read_link(link: str) -> Puzzle:
    address = parse_address(link)
    sheet = _sheet(address)
    stated = address.meanings.get("rules")
    for name in stated.split("+") if stated and stated != DECORATION else ():
        if name not in SWITCHES:
            raise error("E0652", f"the rules text cannot mean {name[:40]!r}", None, _SWITCHES)
        sheet.add(name)
    if questions := interpret(sheet, address.meanings):
        raise PzError(*questions[:MAX_DIAGNOSTICS])
    puzzle = puzzle_of(sheet)
    if not stated:
        own = set(rules_lines(puzzle))
        text = "\n".join(line for line in sheet.rules.splitlines() if line not in own)
        if doubts := [_doubt(sentence) for sentence in doubtful_sentences(sheet, text)]:
            raise PzError(*doubts[:MAX_DIAGNOSTICS])
    return puzzle


def rules_lines(puzzle: Puzzle) -> list[str]:
    """The rules text that pzc writes for this puzzle."""
    return [f"{rule}." for _, rules in puzzle_rules(puzzle) for rule in rules]


def _sheet(address: Address) -> Sheet:
    if address.form == "scf":
        return read_compact(address.data)
    text = unpack(address.data)
    return read_native(parsed(text)) if address.form == "fpuzzles" else read_drawn(expanded(text))


def _doubt(sentence: str) -> Diagnostic:
    quoted = escaped(sentence[:200])
    advice = (
        f"if the text adds no rule, end the link with `#rules={DECORATION}`",
        f"or write, for instance, `#rules=anti_knight`; {_SWITCHES}",
        "for any other rule, convert the link to .pz in that way, and add the rule there",
    )
    message = f'the rules text may state a rule that the link does not hold: "{quoted}"'
    return Diagnostic("E0652", message, help=advice)
