"""Short ways to load a few lines of .pz in a test."""

from pathlib import Path
from textwrap import dedent, indent

import pytest

from pzc.compiler.load import open_text
from pzc.grammar.diagnostics import PzError

FAULTS = (LookupError, AttributeError, TypeError, AssertionError, NameError, ArithmeticError)


def document(text):
    return open_text("pz 1\n" + dedent(text).lstrip("\n"), "t.pz")


def last_genre(text):
    return list(document(text).genres.values())[-1]


def in_genre(items):
    return "genre g:\n" + indent(dedent(items).lstrip("\n"), "    ")


def mistakes(text):
    with pytest.raises(PzError) as caught:
        loaded = document(text)
        for number in range(len(loaded.titles)):
            loaded.draft(number)
    return caught.value.diagnostics


def codes(text):
    return [mistake.code for mistake in mistakes(text)]


def pinned_cases(path):
    """A file of `==== name`, a .pz text, `----`, and the whole message for it."""
    cases = []
    for case in Path(path).read_text(encoding="utf-8").split("==== ")[1:]:
        name, _, rest = case.partition("\n")
        text, _, message = rest.partition("\n----\n")
        cases.append(pytest.param(text + "\n", message.strip("\n"), id=name))
    return cases


def message_for(text):
    with pytest.raises(PzError) as caught:
        loaded = open_text(text, "t.pz")
        for number in range(len(loaded.titles)):
            loaded.draft(number)
    return str(caught.value)


def assert_authors_mistake(refusal):
    """Fails if the error is a fault in pzc, even one that was caught and given a code."""
    assert str(refusal).startswith("error[E0") and "error[E0799]" not in str(refusal)
    cause = refusal
    while cause := cause.__context__:  # `raise ... from None` hides it, but does not clear it
        assert not isinstance(cause, FAULTS), f"{cause!r} was reported as: {refusal}"
