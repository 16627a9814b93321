"""The keywords of pz.lark by where they stand, for editors. Tests keep the two in step."""

from pzc.grammar.tokens import RESERVED

TOP = ("pz", "import", "def", "genre", "puzzle")
MODIFIERS = ("replace", "weak")
SECTIONS = ("solution", "generate")
# fmt: off
ITEMS = (
    "given", "answer", "hidden", "rule", "def", "clue", "decode", "read", "blank", "accept", "show",
    "drop", "uses", "aka", "grid", "move", "look", "puzzlink", "hint", "key", "turnable",
    "say", "title",
)
# fmt: on
CONTEST = ("author", "points", "notes", "example")  # in a puzzle only
INNER = ("extends", "is", "at", "when", "among", "from", "to", "without", "on", "implies")
CONSTANTS = ("true", "false", "none")
OPERATORS = tuple(sorted(RESERVED - set(CONSTANTS)))
