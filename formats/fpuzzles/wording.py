"""Looks through a link's rules text for a rule that its constraints lack.

It goes by words, so it can raise a doubt but never adds a rule.
"""

import re
from collections.abc import Iterator

from pzc.formats.fpuzzles import vocabulary as v
from pzc.formats.fpuzzles.geometry import regular_boxes
from pzc.formats.fpuzzles.sheet import Sheet
from pzc.grammar.diagnostics import error

LONGEST_TEXT = 20_000
_LONGEST_SENTENCE = 600
_CAGES = {"cage", "split_cage", "root_cage"}
_THERMOS = {"thermo", "slow_thermo"}
_ARROWS = {"arrow", "pill_arrow", "double_arrow", "little_killer", "minimum", "maximum"}
_DIAGONALS = {"falling_diagonal", "rising_diagonal"}
_INDEXERS = set(v.INDEXER_KEYS.values())
_NEGATIVES = {"nonconsecutive", *v.NEGATIVE_KEYS.values()}
_ALL_GIVEN = r"\A(?!.*(?:\bnot\b|n't|\bno\b)).*\ball\b.{{0,30}}{}.{{0,30}}\b(?:given|shown|marked)"
# Words that name a rule, and the entries of which the link must then have one.
_NAMED: dict[str, set[str]] = {
    r"knight": {"anti_knight"},
    r"\b(?:anti)?king": {"anti_king"},
    r"disjoint": {"disjoint_groups"},
    r"non.?consecutive": {"nonconsecutive", "diagonal_nonconsecutive", "nabner"},
    r"thermo": _THERMOS,
    r"slow thermo": {"slow_thermo"},
    r"arrow": _ARROWS | {"sign"},
    r"\bcage": _CAGES | {"clone", "extra_region"} | _INDEXERS,
    r"killer": _CAGES | {"little_killer"},
    r"little killer": {"little_killer"},
    r"sandwich": {"sandwich", "between"},
    r"\bx.?sums?\b(?! to)": {"x_sum"},
    r"skyscraper": {"skyscraper"},
    r"palindrom": {"palindrome"},
    r"renban": {"renban"},
    r"nabner": {"nabner"},
    r"whisper": v.WHISPERS,
    r"entrop": {"entropic"},
    r"modular": {"modular"},
    r"zipper": {"zipper"},
    r"lockout": {"lockout"},
    r"between.?line": {"between"},
    r"region.sum": {"region_sum"},
    r"kropki": v.DOTS | _NEGATIVES,
    r"\bx/?v\b": {"xv", "negative_xv"},
    r"\bclon(?:e|ing)": {"clone"},
    r"\bquad(?:ruple)?s?\b": {"quad"},
    r"index": _INDEXERS,
    r"windoku|extra.region": {"extra_region"},
    r"inequalit": {"sign", "thermo"},
    r"(?:main|long|both|marked) diagonals": _DIAGONALS | {"little_killer"},
    r"taxicab": {"self_taxicab"},
    r"digital root": {"root_cage"},
    _ALL_GIVEN.format(r"(?<!black )\bdots"): {"nonconsecutive", "negative_ratio"},
    _ALL_GIVEN.format(r"\bwhite"): {"nonconsecutive"},
    _ALL_GIVEN.format(r"\bblack"): {"negative_ratio"},
    _ALL_GIVEN.format(r"\b(?:xv|[xv])'?s?\b"): {"negative_xv"},
    r"\A(?!.*(?:\bno|n't|without)).*negative constraint": _NEGATIVES,
    r"\b(?:liars?|lying|wrogn|doublers?|halvers?|negators?|schr.dinger|primes?|products?"
    r"|multipl(?:y|ied|es? of)|divisible|magic square|snake|cipher|average|fibonacci|yin.yang"
    r"|chaos|deconstruct\w*|toroidal|queens?|bishops?|ambiguous)\b"
    r"|(?:may|can) repeat (?:with)?in (?:a |the )?cage|sudoku rules do(?: not|n't) apply": set(),
}
# Words that describe a mark or a rule, and the entries that they may speak of.
_DESCRIBED: dict[str, set[str]] = {
    r"\blines?\b|stripe|\bbulb|\btip\b|diamond": v.LINES | _DIAGONALS,
    r"circle|\bpill|\boval": {"odd", "quad", "between", "x_sum", *_ARROWS, *v.DOTS},
    r"\bdots?\b|ratio": v.DOTS | _NEGATIVES,
    r"consecutive": v.DOTS | {"nonconsecutive", "diagonal_nonconsecutive", "renban", "nabner"},
    r"\b[xv]'?s?\b": {"xv", "negative_xv", "x_sum", *_INDEXERS},
    r"\bodd\b": {"odd", "zipper"},
    r"\beven\b": {"even", "zipper"},
    r"diagonal": _DIAGONALS | {"little_killer", "anti_king", "diagonal_nonconsecutive"},
    r"outside|\bclues?\b": v.SIDES | _CAGES | {"quad"},
    r"gr[ae]y|shaded|colou?red|highlighted|blue|green|\bred\b|yellow|purple|orange": (
        v.CELL_MARKS | {"extra_region", "clone"}
    ),
    r"\bm(?:in|ax)(?:imum)?\b|fortress": {"minimum", "maximum"},
    r"(?:position|place|location).*(?:box|region)": {"disjoint_groups", "box_indexer"},
    r"indicates?.*(?:column|row|position)|(?:column|row).*indicate": _INDEXERS,
    r"\bsigns?\b": {"sign", "thermo"},
    r"pencil|candidate|small (?:digit|number)": {"candidates", "quad", *_CAGES},
    r"building|taller|higher": {"skyscraper"},
}
# Kinds of marks, and all that could be taken for one. A rule for marks that are absent is idle.
_DRAWN: dict[str, set[str]] = {
    r"(?:killer )?\bcages?\b": v.AREAS | _INDEXERS,
    r"gr[ae]y (?:circle|square)": v.CELL_MARKS | {"extra_region", "clone"},
    r"thermo": v.LINES,
}
_UNDRAWN = r"r[0-9]+c[0-9]|hidden|invisible|determine|deduce|discover|\bfind|draw|missing|\bevery"
_SUBJECT = (
    r"\b(?:digit|number|numeral|cell|value|row|column|box|corner|neighbou?r|line|dot|[1-9]'?s\b)"
)
_RELATION = (
    r"\b(?:sums?|adds?|total|differ|consecutive|adjacent|neighbou?r|touch|ratio|greater|larger"
    r"|higher|smaller|lower|less|increas|decreas|odd\b|even\b|equal|apart|away|diagonal|count)"
)
_DUTY = r"\b(?:must|cannot|can't|may not|never|not be|repeat|contain|indicate|same|exactly)"
_CLASSIC = (
    r"\brows?\b.*\bcolumn|\bcolumns?\b.*\brow|sudoku|\b(?:each|every) (?:\S+ )?(?:box|region)"
)
_OTHER_RULES = (
    r"\b(?!(?:normal|standard|usual|default|classic|regular|sudoku|sodoku)\b)\w+ rules? appl"
)
_SEQUEL = r"\W*(?:they|these|this|those|it|such|i\.?e|e\.?g|for (?:example|instance)|so|that)\b"
_ENGLISH = r"\b(?:the|and|of|are|is|must|rules?|apply|digits?|by|to|for|from|normal|standard)\b"


def doubtful_sentences(sheet: Sheet, text: str) -> Iterator[str]:
    if len(text) > LONGEST_TEXT:
        raise error("E0604", f"this link's rules text has more than {LONGEST_TEXT} characters")
    if len(text.strip().encode(errors="replace")) > 40 and not re.search(_ENGLISH, text.lower()):
        yield text.strip()
        return
    names, has_topic = sheet.names, False
    for sentence in re.split(r"(?<=[.!?])\s+|\n+", text):
        words = " ".join(sentence.lower().replace("’", "'").split())
        if len(words) > _LONGEST_SENTENCE:
            yield sentence.strip()
            continue
        absent = _absent_marks(sheet, names, words)
        rest = re.sub("|".join(absent), "", words)
        named = [bool(names & own) for word, own in _NAMED.items() if re.search(word, rest)]
        named += [True] * len(absent)
        described = any(names & own and re.search(word, words) for word, own in _DESCRIBED.items())
        has_topic = any(named) or described or (has_topic and bool(re.match(_SEQUEL, words)))
        if not all(named) or (not has_topic and _is_other_rule(sheet, words)):
            yield sentence.strip()


def _absent_marks(sheet: Sheet, names: set[str], words: str) -> list[str]:
    if sheet.marks or re.search(_UNDRAWN, words):
        return []
    return [word for word, own in _DRAWN.items() if re.search(word, words) and not names & own]


def _is_other_rule(sheet: Sheet, words: str) -> bool:
    if re.search(r"irregular|jigsaw", words):
        return sheet.boxes == regular_boxes(sheet.size)
    if re.search(_OTHER_RULES, words):
        return True
    if not re.search(_SUBJECT, words):
        return False
    if re.search(_RELATION, words):
        return True
    if re.search(_CLASSIC, words):
        ranges = re.findall(r"\b([0-9]{1,2}) ?(?:-|–|to|through) ?([0-9]{1,2})\b", words)
        return any(each != ("1", str(sheet.size)) for each in ranges)
    return bool(re.search(_DUTY, words))
