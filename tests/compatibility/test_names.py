"""What the last release named is still there, and nothing newer clashes with an author's names."""

from compatibility.surface import current, frozen, promised

from pzc.compiler.load import library_genre


def lacking(names, others):
    return {
        key: names[key] - others.get(key, set())
        for key in names
        if key not in others or not names[key] <= others[key]
    }


def test_no_released_name_is_lost():
    assert lacking(frozen(), current()) == {}


def test_every_released_name_is_still_in_the_manual():
    assert lacking(frozen(), promised()) == {}


def test_an_item_added_to_a_released_genre_is_weak():
    """Otherwise a stored variant that has an item of that name would no longer open."""
    released, clashing = frozen(), {}
    for key, added in lacking(current(), released).items():
        if key.startswith("genre ") and key in released:
            weak = {name for _, name in library_genre(key.split()[1]).weak}
            if strong := {item for item in added if item.split()[1] not in weak}:
                clashing[key] = strong
    assert clashing == {}
