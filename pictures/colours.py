"""The paint of each colour that a look may name, and how well two paints can be told apart."""

from colorsys import rgb_to_hsv

# Each colour as ink, and as the ground of a cell.
PAINTS = {
    "black": ("#000", "#000"),
    "dark": ("#555", "#707070"),
    "grey": ("#999", "#bbb"),
    "gray": ("#999", "#bbb"),
    "light": ("#ccc", "#ddd"),
    "white": ("#fff", "#fff"),
    "red": ("#d33", "#fbb"),
    "orange": ("#e82", "#fc9"),
    "yellow": ("#ec2", "#fd6"),
    "green": ("#294", "#beb"),
    "blue": ("#37d", "#bdf"),
    "purple": ("#84b", "#dcf"),
    "pink": ("#e6a", "#fcd"),
    "brown": ("#853", "#dcb"),
}
# Where each hue ends on the colour wheel, in degrees.
_HUES = {"red": 14, "brown": 28, "orange": 42, "yellow": 70, "green": 170, "blue": 250}
_HUES |= {"purple": 305, "pink": 345}


def paint(colour: str, ground: bool = False) -> str:
    """The code of a colour, such as "#d33". A code stands for itself."""
    return PAINTS[colour][ground] if colour in PAINTS else colour


def is_dark(colour: str, ground: bool) -> bool:
    """Whether text on it should be white."""
    return grey_level(paint(colour, ground)) < 125


def grey_level(code: str) -> float:
    """How light a paint comes out in black and white, from 0 to 255."""
    red, green, blue = _channels(code)
    return (3 * red + 6 * green + blue) / 10


def hue_of(code: str) -> str:
    """The plain name of a paint's hue, or "" for a grey."""
    channels = _channels(code)
    if max(channels) - min(channels) < 24:
        return ""
    angle = rgb_to_hsv(*channels)[0] * 360
    return next((name for name, end in _HUES.items() if angle < end), "red")


def contrast(one: str, two: str) -> int:
    """The largest difference in a channel of two paints, from 0 to 255."""
    return max(abs(a - b) for a, b in zip(_channels(one), _channels(two)))


def _channels(code: str) -> bytes:
    return bytes.fromhex(code[1:] if len(code) == 7 else "".join(x * 2 for x in code[1:]))
