"""Finds the library genre for a link's id and flags, parsing no other."""

import re
from functools import cache
from typing import NamedTuple

from pzc.compiler.load import library_genre, library_names, library_path
from pzc.formats.puzzlink.address import Address
from pzc.formats.puzzlink.notation import Form, forms_of
from pzc.grammar.diagnostics import error

# A line's ids, and the rest of its heads: whatever precedes the first colon outside brackets.
_LINE = re.compile(rb'\n[ \t]+puzzlink ((?:\s*"[^"]*"\s*,?)+)((?:[^:(]|\([^)]*\))*):')


class Claim(NamedTuple):
    genre: str
    required: frozenset[str]


class Index(NamedTuple):
    first_ids: dict[str, str]  # of each alias
    claims: dict[str, list[Claim]]  # on each first id


@cache
def index() -> Index:
    found = Index({}, {})
    for genre in library_names():
        with open(library_path(genre) or "", "rb") as file:
            lines = _LINE.findall(file.read())
        for quoted, heads in lines:
            if b"writes_only" not in heads:
                ids = re.findall(r'"([^"]*)"', quoted.decode())
                required = frozenset(re.findall(r'flag\(\s*"(.)"\s*\)', heads.decode()))
                found.first_ids.update(dict.fromkeys(ids, ids[0]))
                found.claims.setdefault(ids[0], []).append(Claim(genre, required))
    return found


def form_for(address: Address) -> Form:
    """The form that accounts for every flag, and requires the most of them."""
    first_ids, claims = index()
    if address.id not in first_ids:
        from difflib import get_close_matches

        near = [f"did you mean `{name}`?" for name in get_close_matches(address.id, first_ids, 1)]
        message = f"no genre of the library has the puzz.link id `{address.id}`"
        raise error("E0602", message, address.id_span, *near)

    name, flags = first_ids[address.id], set(address.flags)
    unknown = flags
    for claim in sorted(claims[name], key=lambda claim: -len(claim.required)):
        for form in forms_of(library_genre(claim.genre)) if claim.required <= flags else ():
            if form.ids[0] == name and set(form.required) == claim.required:
                if flags <= set(form.flags):
                    return form
                unknown = min(unknown, flags - set(form.flags), key=len)
    if not unknown:
        message = f"the library has no genre for `{address.id}` without a flag"
        raise error("E0602", message, address.id_span)
    message = f"the flag `{min(unknown)}` may change the rules of `{address.id}`, and is not known"
    help = "take out the flag, convert the link to .pz, and add the flag's rule there"
    raise error("E0603", message, address.flags_span, help)
