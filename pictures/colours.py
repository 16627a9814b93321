"""The paint of each colour that a look may name, and how well two paints can be told apart."""

# Each colour as ink, and as the ground of a cell.
PAINTS = {
    "black": ("#000", "#000"),
    "dark": ("#555", "#707070"),
    "grey": ("#999", "#bbb"),
    "gray": ("#999", "#bbb"),
    "light": ("#ccc", "#ddd"),
    "white": ("#fff", "#fff"),
    "red": ("#d33", "#fbb"),
    "orange": ("#e82", "#fda"),
    "yellow": ("#ec2", "#fea"),
    "green": ("#294", "#beb"),
    "blue": ("#37d", "#bdf"),
    "purple": ("#84b", "#dcf"),
    "pink": ("#e6a", "#fde"),
    "brown": ("#853", "#dcb"),
}


def paint(colour: str, ground: bool = False) -> str:
    """The code of a colour, such as "#d33". A code stands for itself."""
    return PAINTS[colour][ground] if colour in PAINTS else colour


def is_dark(colour: str, ground: bool) -> bool:
    """Whether text on it should be white."""
    red, green, blue = _channels(paint(colour, ground))
    return 3 * red + 6 * green + blue < 1250


def contrast(one: str, two: str) -> int:
    """The largest difference in a channel of two paints, from 0 to 255."""
    return max(abs(a - b) for a, b in zip(_channels(one), _channels(two)))


def _channels(code: str) -> bytes:
    return bytes.fromhex(code[1:] if len(code) == 7 else "".join(x * 2 for x in code[1:]))
