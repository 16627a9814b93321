"""The editor's file, book.toml. docs/book.md describes it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from pzc.grammar.source import Source, Span
from pzc.publish.book.tables import Table, Written, read_table
from pzc.publish.book.wording import WORDS, blanks_in

# Width and height, in millimetres.
PAPERS = {
    "a5": (148.0, 210.0),
    "a4": (210.0, 297.0),
    "a3": (297.0, 420.0),
    "b5": (176.0, 250.0),
    "letter": (215.9, 279.4),
    "legal": (215.9, 355.6),
    "tabloid": (279.4, 431.8),
}
_TOP = (
    *("title", "subtitle", "introduction", "language", "paper", "two_sided", "smallest_cell"),
    *("answer_keys", "fonts", "font_folder", "omit", "round", "wording", "labels", "genre"),
    *("puzzle", "example_seconds"),
)
_LANGUAGE = re.compile(r"[a-z]{2,3}(-[a-z]{2})?")


class RoundSettings(NamedTuple):
    title: str = ""
    minutes: int | None = None
    start: str = ""
    introduction: tuple[str, ...] = ()
    puzzles: tuple[Written, ...] | None = None  # None for all of them
    span: Span | None = None


class OwnWords(NamedTuple):
    """What the editor writes in place of pzc's words, for a genre or for one puzzle."""

    name: str = ""
    rules: tuple[str, ...] = ()
    key: str = ""


@dataclass(frozen=True, kw_only=True)
class Settings:
    title: str = ""
    subtitle: str = ""
    introduction: tuple[str, ...] = ()
    language: str = "en"
    paper: str = "a4"
    two_sided: bool = False
    smallest_cell: float = 6.5
    answer_keys: str = "marked"
    example_seconds: float = 30
    fonts: tuple[Written, ...] = ()
    font_folders: tuple[Written, ...] = ()
    omit: tuple[Written, ...] = ()
    rounds: tuple[RoundSettings, ...] = ()
    wording: dict[str, str] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    genres: dict[Written, OwnWords] = field(default_factory=dict)
    puzzles: dict[Written, OwnWords] = field(default_factory=dict)


def read_settings(source: Source) -> Settings:
    table = read_table(source).allowing(_TOP)
    language = table.text("language").lower().replace("_", "-") or Settings.language
    if not _LANGUAGE.fullmatch(language):
        raise table.mistake("language", '`language` must be a code such as "de" or "pt-BR"')
    rounds = tuple(map(_round, table.sections("round")))
    labels, seconds = table.section("labels"), table.number("example_seconds", 0, 100_000)
    return Settings(
        title=table.text("title"),
        subtitle=table.text("subtitle"),
        introduction=_paragraphs(table, "introduction"),
        language=language,
        paper=table.choice("paper", PAPERS) or Settings.paper,
        two_sided=bool(table.get("two_sided", bool)),
        smallest_cell=table.number("smallest_cell", 3, 20) or Settings.smallest_cell,
        answer_keys=table.choice("answer_keys", ("marked", "all", "none")) or Settings.answer_keys,
        example_seconds=Settings.example_seconds if seconds is None else seconds,
        fonts=table.texts("fonts"),
        font_folders=table.texts("font_folder"),
        omit=table.texts("omit"),
        rounds=rounds,
        wording=_wording(table.section("wording")),
        labels={name: labels.text(name) for name in labels.values},
        genres=_own_words(table.section("genre")),
        puzzles=_own_words(table.section("puzzle")),
    )


def _round(table: Table) -> RoundSettings:
    table = table.allowing(("title", "minutes", "start", "introduction", "puzzles"), _TOP)
    table.number("minutes", 1, 100_000)
    return RoundSettings(
        title=table.text("title"),
        minutes=table.get("minutes", int),
        start=table.text("start"),
        introduction=_paragraphs(table, "introduction"),
        puzzles=table.texts("puzzles") if "puzzles" in table.values else None,
        span=table.span,
    )


def _paragraphs(table: Table, key: str) -> tuple[str, ...]:
    """Each text of a list is a paragraph, and an empty line starts a new one too."""
    parts = (part for each in table.texts(key) for part in re.split(r"\n\s*\n", each.text))
    return tuple(re.sub(r"[ \t]*\n[ \t]*", " ", part) for part in parts if part.strip())


def _wording(table: Table) -> dict[str, str]:
    table = table.allowing(WORDS, _TOP)
    for name in table.values:
        allowed = blanks_in(WORDS[name])
        for blank in blanks_in(table.text(name)):
            if blank not in allowed:
                usual = f'the usual wording is "{WORDS[name]}"'
                raise table.mistake(name, f"`{name}` has no blank `{{{blank}}}`", usual)
    return {name: table.text(name) for name in table.values}


def _own_words(table: Table) -> dict[Written, OwnWords]:
    found = {}
    for name in table.values:
        own = table.section(name).allowing(OwnWords._fields, _TOP)
        words = OwnWords(own.text("name"), _paragraphs(own, "rules"), own.text("key"))
        found[Written(name, own.span)] = words
    return found
