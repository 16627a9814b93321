"""Finds the library genre for a link's id and flags, and loads as few others as it can."""

from collections.abc import Iterator
from dataclasses import replace

from pzc.compiler.data.spelling import word
from pzc.compiler.load import library_genre
from pzc.compiler.load.library import quoted_words
from pzc.compiler.model.boards import make_board
from pzc.compiler.model.genre import Entry, Genre
from pzc.formats.puzzlink.address import Address, parse_address
from pzc.formats.puzzlink.notation import Form, forms_of
from pzc.grammar.diagnostics import error
from pzc.grammar.source import Source, Span


def forms_with(link_id: str) -> Iterator[Form]:
    """The forms that read this id or alias. Short names come first: they are seldom variants."""
    for name in sorted(quoted_words().get(link_id, ()), key=len):
        for form in forms_of(library_genre(name)):
            if link_id in form.ids and not form.writes_only:
                yield form


def genre_with_id(link_id: str) -> Genre | None:
    """The genre of a link that has this id and no flag, with the data that the id sets."""
    if not any(forms_with(link_id)):
        return None
    form = form_for(parse_address(f"https://puzz.link/p?{link_id}/1/1"))
    if not form.settings:
        return form.genre
    kept = [entry for entry in form.genre.entries if entry.name not in form.settings]
    return replace(form.genre, entries=(*kept, *_entries(form)))


def _entries(form: Form) -> Iterator[Entry]:
    """What the id sets, as data that the genre supplies."""
    board = make_board("square", 1, 1)
    for name, value in form.settings.items():
        text = f"{name}: {word(board, form.genre.layers[name].type, value, nested=True)}"
        source = Source(f"<{form.ids[0]}>", text)
        yield Entry(name, "", Span(source, 0, len(name)), Span(source, len(name) + 1, len(text)))


def form_for(address: Address) -> Form:
    """The form that accounts for every flag, and requires the most of them."""
    named = next(forms_with(address.id), None)
    if named is None:
        from difflib import get_close_matches

        words = get_close_matches(address.id, quoted_words(), 5)
        near = [f"did you mean `{word}`?" for word in words if any(forms_with(word))]
        message = f"no genre of the library has the puzz.link id `{address.id}`"
        raise error("E0602", message, address.id_span, *near[:1])

    flags = set(address.flags)
    possible = []
    for form in forms_with(named.ids[0]):
        if set(form.required) == flags:
            return form
        if set(form.required) < flags:
            possible.append(form)
    if fitting := [form for form in possible if flags <= set(form.flags)]:
        return max(fitting, key=lambda form: len(form.required))
    unknown = min((flags - set(form.flags) for form in possible), key=len, default=flags)
    if not unknown:
        message = f"the library has no genre for `{address.id}` without a flag"
        raise error("E0602", message, address.id_span)
    message = f"the flag `{min(unknown)}` may change the rules of `{address.id}`, and is not known"
    help = "take out the flag, convert the link to .pz, and add the flag's rule there"
    raise error("E0603", message, address.flags_span, help)
