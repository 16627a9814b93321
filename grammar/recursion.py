"""Raises Python's recursion limit while pzc is at work, and then puts it back."""

import sys
from _thread import allocate_lock
from collections.abc import Iterator
from contextlib import contextmanager

# A level of nesting takes up to twenty frames, and Python's own limit allows for fewer than five.
FRAMES = 4000

_lock = allocate_lock()
_users = 0  # the limit is one for all threads, so the last to leave restores it
_usual = 0


@contextmanager
def room_to_recurse() -> Iterator[None]:
    global _users, _usual
    with _lock:
        if not _users:
            _usual = sys.getrecursionlimit()
            sys.setrecursionlimit(max(_usual, FRAMES))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users and sys.getrecursionlimit() == FRAMES:
                sys.setrecursionlimit(_usual)
