"""The spellings that give each item a token of its own: numbers, arrows and short lists."""

from pzc.compiler.model.values import UNKNOWN
from pzc.formats.puzzlink.body import BodyReader, spell
from pzc.formats.puzzlink.spellings import AIMS, DIRECTIONS, Code, Codes, Number, Tokens

# A prefix, how many hexadecimal digits follow it, and what they are added to.
_HEXADECIMAL = {"-": (2, 0), "+": (3, 0), "=": (3, 4096), "@": (3, 8192)}
_HEXADECIMAL |= {"%": (3, 8192), "*": (4, 12240), "$": (5, 77776)}


def read_hexadecimal(link: BodyReader) -> Number:
    prefix = link.peek()
    if prefix in _HEXADECIMAL:
        link.at += 1
        count, offset = _HEXADECIMAL[prefix]
        return link.digits(count, 16) + offset
    return UNKNOWN if link.accept(".") else link.digits(1, 16)


def write_hexadecimal(code: Code | None) -> str:
    if type(code) is not int or code < 0:
        return "." if code is UNKNOWN else ""
    for prefix, (count, offset) in {"": (1, 0), **_HEXADECIMAL}.items():
        if code - offset < 16**count:
            return prefix + spell(code - offset, count, 16)
    return ""


def _read_decimal(link: BodyReader) -> Codes:
    return {"": UNKNOWN if link.accept(".") else link.digits(1, 10)}


def _write_decimal(item: Codes) -> str:
    code = item.get("")
    return "." if code is UNKNOWN else str(code) if code in range(10) else ""


def _read_arrow(link: BodyReader) -> Codes:
    if link.accept("-"):
        return {AIMS[link.digits(1, 5)]: link.digits(3, 16)}
    long, aim = divmod(link.digits(1, 10), 5)
    return {AIMS[aim]: UNKNOWN if not long and link.accept(".") else link.digits(1 + long, 16)}


def _write_arrow(item: Codes) -> str:
    for aim, field in enumerate(AIMS):
        code = item.get(field)
        if code is UNKNOWN:
            return f"{aim}."
        if type(code) is int and 0 <= code < 4096:
            return f"{aim if code < 16 else aim + 5 if code < 256 else f'-{aim}'}{code:x}"
    return ""


def _read_tinted_arrow(link: BodyReader) -> Codes:
    tint: Codes = {"tint": link.digits(1, 3)}
    return tint if link.accept("0.") else tint | _read_arrow(link)


def _write_tinted_arrow(item: Codes) -> str:
    return f"{item['tint']}{_write_arrow(item) or '0.'}" if item.get("tint") in range(3) else ""


def _read_tinted_number(link: BodyReader) -> Codes:
    code = read_hexadecimal(link)
    if not isinstance(code, int):
        link.at -= 1
        raise link.junk()
    return {"tint": code % 2, "": code // 2} if code > 1 else {"tint": code}


def _write_tinted_number(item: Codes) -> str:
    number, tint = item.get(""), item.get("tint")
    if not isinstance(tint, int) or tint not in range(2):
        return ""
    return write_hexadecimal(2 * (number if isinstance(number, int) else 0) + tint)


def _read_four(link: BodyReader) -> Codes:
    codes = [(direction, read_hexadecimal(link)) for direction in DIRECTIONS]
    return {"mark": 1, **{direction: code for direction, code in codes if code is not UNKNOWN}}


def _write_four(item: Codes) -> str:
    return "".join(write_hexadecimal(item.get(direction)) or "." for direction in DIRECTIONS)


def _read_arrow_list(link: BodyReader) -> Codes:
    """In decimal, the first digit is a direction and the others are items, with 0 for unknown."""
    start, code = link.at, read_hexadecimal(link)
    if code == 0:
        return {"": UNKNOWN}
    if not isinstance(code, int) or code < 10 or str(code)[0] > "4":
        raise link.fault("this is no arrow with a list of numbers", start)
    aim, *items = map(int, str(code))
    return {AIMS[aim]: tuple(item or UNKNOWN for item in items)}


def _write_arrow_list(item: Codes) -> str:
    for aim, field in enumerate(DIRECTIONS, 1):
        codes = item.get(field)
        if isinstance(codes, tuple) and codes and (digits := decimal_digits(codes)):
            return write_hexadecimal(int(f"{aim}{digits[:9]}"))
    return "0" if item.get("") is UNKNOWN else ""


def decimal_digits(codes: tuple[Number, ...]) -> str:
    """A digit for each item, with 0 for unknown; or "" if one does not fit."""
    if not all(code is UNKNOWN or code in range(1, 10) for code in codes):
        return ""
    return "".join("0" if code is UNKNOWN else str(code) for code in codes)


class _Lists:
    """One digit or `.` for a single number. A longer list is a number in two base-36 digits.

    `forms` gives for each length a prefix, the base of the items (0 is unknown) and an offset.
    `nine` is the list that the digit 9 stands for, if any.
    """

    def __init__(self, forms: dict[int, tuple[str, int, int]], nine: tuple[int, ...] = ()) -> None:
        self.forms = forms
        self.nine = nine

    def read(self, link: BodyReader) -> Codes:
        start, first = link.at, link.text[link.at]
        if first in ".012345678" or (first == "9" and self.nine):
            link.at += 1
            return {
                "": (UNKNOWN,) if first == "." else self.nine if first == "9" else (int(first),)
            }
        link.at += first in "+-"
        number = link.digits(2, 36)
        for length, (prefix, base, offset) in self.forms.items():
            if prefix == (first if first in "+-" else "") and 0 <= number - offset < base**length:
                return {"": tuple(int(d) or UNKNOWN for d in spell(number - offset, length, base))}
        raise link.fault("this is no list of numbers", start)

    def write(self, item: Codes) -> str:
        codes = item.get("")
        if not isinstance(codes, tuple):
            return ""
        if self.nine and codes == self.nine:
            return "9"
        if len(codes) == 1:
            return _write_decimal({"": codes[0]}) if codes[0] != 9 else ""
        prefix, base, offset = self.forms.get(len(codes), ("", 0, 0))
        if not base or not all(code is UNKNOWN or code in range(1, base) for code in codes):
            return ""
        number = int("".join("0" if code is UNKNOWN else str(code) for code in codes), base)
        return prefix + spell(number + offset, 2, 36)


_SHORT = _Lists({2: ("", 6, 360), 3: ("", 4, 396), 4: ("", 2, 460)}, nine=(1, 1, 1, 1))
_LONG = _Lists({2: ("", 8, 360), 3: ("+", 7, 36), 4: ("-", 6, 36)})

NUMBER16 = Tokens(
    lambda link: {"": read_hexadecimal(link)}, lambda item: write_hexadecimal(item.get("")), "g"
)
NUMBER10 = Tokens(_read_decimal, _write_decimal, "a")
ARROWS16 = Tokens(_read_arrow, _write_arrow, "a")
TINTED_ARROWS16 = Tokens(_read_tinted_arrow, _write_tinted_arrow, "a")
ARROW_LISTS16 = Tokens(_read_arrow_list, _write_arrow_list, "g")
TINTED16 = Tokens(_read_tinted_number, _write_tinted_number, "g")
FOUR16 = Tokens(_read_four, _write_four, "g")
SHORT_LISTS = Tokens(_SHORT.read, _SHORT.write, "g")
LONG_LISTS = Tokens(_LONG.read, _LONG.write, "g")
