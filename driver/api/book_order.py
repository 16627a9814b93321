"""Puts a book's puzzles into rounds: as the editor's file lists them, or else folder by folder."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from pzc.api.book_inputs import Entry, path_of, real_path
from pzc.grammar.diagnostics import Diagnostic, did_you_mean, error, raise_any
from pzc.grammar.source import Span
from pzc.publish.book.settings import RoundSettings, Settings
from pzc.publish.book.tables import BAD_SETTING, Written

_MOST_NAMED = 8


class Order(NamedTuple):
    rounds: list[tuple[RoundSettings, list[Entry]]]
    examples: list[Entry]
    omitted: list[Entry]

    @property
    def contest(self) -> list[Entry]:
        return [entry for _, entries in self.rounds for entry in entries]


def omitted_paths(settings: Settings) -> list[str]:
    """These are not even read, so a draft may be in any state."""
    return [path for path in map(path_of, settings.omit) if os.path.exists(path)]


def put_in_order(entries: Sequence[Entry], settings: Settings) -> Order:
    unread = omitted_paths(settings)
    named = [each for each in settings.omit if path_of(each) not in unread]
    omitted = [entry for each in named for entry in entries_named(each, entries)]
    omitted += [entry for path in unread for entry in _within(path, entries)]
    kept = [entry for entry in entries if entry not in omitted]
    contest = [entry for entry in kept if not entry.puzzle.contest.example]
    if not contest:
        reason = "every puzzle is marked `example`" if kept else "the input holds no puzzle"
        raise error("E0707", f"there is nothing to print: {reason}")
    if not settings.rounds:
        rounds = _by_folder(contest)
    elif len(settings.rounds) == 1 and settings.rounds[0].puzzles is None:
        rounds = [(settings.rounds[0], contest)]
    else:
        rounds = _as_listed(settings.rounds, kept)
    return Order(rounds, [entry for entry in kept if entry.puzzle.contest.example], omitted)


def entries_named(name: Written, entries: Sequence[Entry]) -> list[Entry]:
    """By a file or folder; by `FILE#TITLE` or `FILE#NUMBER`; or by a title alone."""
    for path in (path_of(name), path_of(name) + ".pz") if name.text else ():
        if found := _within(path, entries):
            return found
    file, mark, which = name.text.partition("#")
    path = path_of(name._replace(text=file.strip()))
    found = [x for x in entries if name.text and x.puzzle.title == name.text] or [
        entry
        for entry in _within(path, entries)
        if mark and which.strip() in (entry.puzzle.title, str(entry.number or 1))
    ]
    if len(found) == 1:
        return found
    if found:
        message = f"`{name.text}` is the title of {len(found)} puzzles"
        advice = f"name one of {some_of([_reference(x, name.span) for x in found])}"
        raise error(BAD_SETTING, message, name.span, advice)
    known = [text for x in entries for text in (_reference(x, name.span), x.puzzle.title)]
    helps = did_you_mean(name.text, known) or ("name a file, a folder or a puzzle's title",)
    if name.text and os.path.exists(path_of(name)):
        helps = ("it holds no puzzle, is omitted, or is not among the inputs",)
    raise error(BAD_SETTING, f"the book has no puzzle `{name.text}`", name.span, *helps)


def title_from(folder: str) -> str:
    """`02-loop_day` gives "Loop day"."""
    words = re.sub(r"[-_ ]+", " ", os.path.basename(folder)).strip()
    return words[:1].upper() + words[1:]


def _by_folder(contest: Sequence[Entry]) -> list[tuple[RoundSettings, list[Entry]]]:
    folders: dict[str, list[Entry]] = {}
    for entry in contest:
        folders.setdefault(entry.folder, []).append(entry)
    rounds = []
    for folder, entries in folders.items():
        unnumbered = re.sub(r"(?i)^(round|r)?[-_ ]*[0-9]{1,2}([-_. ]+|$)", "", title_from(folder))
        rounds.append((RoundSettings(title_from(unnumbered) if len(folders) > 1 else ""), entries))
    return rounds


def _as_listed(
    rounds: Sequence[RoundSettings], entries: Sequence[Entry]
) -> list[tuple[RoundSettings, list[Entry]]]:
    listed: dict[Entry, Span] = {}
    filled, mistakes = [], []
    for round in rounds:
        own = []
        for name in round.puzzles or ():
            found = [x for x in entries_named(name, entries) if not x.puzzle.contest.example]
            if not found:
                message = f"`{name.text}` is marked `example`, so it cannot be in a round"
                advice = "take it off the list: examples go into the instructions by themselves"
                raise error(BAD_SETTING, message, name.span, advice)
            for entry in found:
                if entry in listed:
                    message, first = f"{entry.name} is listed twice", (listed[entry], "first here")
                    mistakes.append(Diagnostic(BAD_SETTING, message, name.span, related=(first,)))
                listed.setdefault(entry, name.span)
            own += found
        if not own:
            advice = 'list them, as in `puzzles = ["a.pz", "b.pz"]`'
            raise error(BAD_SETTING, "this round has no puzzles", round.span, advice)
        filled.append((round, own))
    if left := [x for x in entries if x not in listed and not x.puzzle.contest.example]:
        span = list(listed.values())[-1]
        message = f"no round lists {some_of([_reference(entry, span) for entry in left])}"
        advice = "add each to a round's `puzzles`, or to `omit = [...]` at the top of the file"
        mistakes.append(Diagnostic(BAD_SETTING, message, rounds[-1].span, help=(advice,)))
    raise_any(mistakes)
    return filled


def _within(path: str, entries: Sequence[Entry]) -> list[Entry]:
    home = real_path(path)
    return [entry for entry in entries if entry.home.startswith(home)]


def _reference(entry: Entry, span: Span) -> str:
    """What the editor's file would call it."""
    if not os.path.isfile(entry.input):
        return entry.puzzle.title or entry.name
    path = os.path.relpath(entry.input, os.path.dirname(span.source.name) or ".")
    return path + (f"#{entry.number}" if entry.number else "")


def some_of(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(f"`{x}`" for x in names[:_MOST_NAMED]) + f" and {more} more" * (more > 0)
