import pytest

from pzc.grammar.recursion import room_to_recurse


@pytest.fixture(autouse=True, scope="session")
def _room_to_recurse():
    """The API and the command line make this room for the internal modules that tests call."""
    with room_to_recurse():
        yield
