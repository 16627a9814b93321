"""Takes the solutions out of .pz text."""

import re

_SOLUTION = re.compile(r"^( +)solution:.*\n(?:\n*\1 .*\n)*", re.MULTILINE)


def without_solutions(text):
    return _SOLUTION.sub("", text)
