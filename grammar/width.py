"""How many columns of a terminal a text takes."""

import re

# ASCII, and the arrows, boxes and shapes of text pictures, take one column each. Most texts have
# nothing else, and are spared the 0.1 s that wcwidth takes to import.
_NARROW = re.compile("[ -~·×←-↙─-◼]*")


def display_width(text: str) -> int:
    if _NARROW.fullmatch(text):
        return len(text)
    import wcwidth

    return wcwidth.width(text, control_codes="ignore")
