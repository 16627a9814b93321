"""The names of the API, the command line, the language and the library only ever grow."""

from compatibility.surface import current, frozen


def lacking(names, others):
    return {
        key: names[key] - others.get(key, set())
        for key in names
        if key not in others or not names[key] <= others[key]
    }


def test_no_name_is_lost():
    assert lacking(frozen(), current()) == {}


def test_every_name_is_frozen():
    assert lacking(current(), frozen()) == {}, "run tests/compatibility/surface.py"
