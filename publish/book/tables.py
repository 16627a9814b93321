"""A TOML file, read so that each mistake has its place. tomllib itself keeps no positions."""

import re
import tomllib
from collections.abc import Collection, Iterator
from typing import NamedTuple, TypeVar

from pzc.grammar.diagnostics import PzError, did_you_mean, error
from pzc.grammar.source import Source, Span

BAD_SETTING = "E0750"
T = TypeVar("T")
_KINDS = {str: "text in quotes", int: "a whole number", bool: "true or false", dict: "a section"}
_POSITION = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)$")


class Written(NamedTuple):
    text: str
    span: Span


class Table:
    """`span` is where it starts. Its keys are looked for from there on."""

    def __init__(self, values: dict[str, object], span: Span) -> None:
        self.values, self.span = values, span

    def place(self, key: str) -> Span:
        spelled = rf"""(?<![\w-])["']?({re.escape(key)})["']?[ \t]*[=.\]]"""
        return _find(spelled, self.span) or self.span

    def mistake(self, key: str, message: str, *advice: str) -> PzError:
        return error(BAD_SETTING, message, self.place(key), *advice)

    def allowing(self, known: Collection[str], outer: Collection[str] = ()) -> "Table":
        """With its keys in small letters. It is an error if one is not known."""
        values: dict[str, object] = {}
        for key, value in self.values.items():
            if key.lower() not in known:
                advice = did_you_mean(key, known) or (f"here there are: {', '.join(known)}",)
                if key.lower() in outer:
                    advice = ("move it to the top, above the first line in square brackets",)
                raise self.mistake(key, f"there is no setting `{key}` here", *advice)
            if key.lower() in values:
                raise self.mistake(key, f"`{key}` is set twice")
            values[key.lower()] = value
        return Table(values, self.span)

    def get(self, key: str, kind: type[T]) -> T | None:
        value = self.values.get(key)
        if value is None or type(value) is kind:
            return value
        raise self.mistake(key, f"`{key}` must be {_KINDS[kind]}")

    def text(self, key: str) -> str:
        return (self.get(key, str) or "").strip()

    def number(self, key: str, least: int, most: int) -> float | None:
        value = self.values.get(key)
        if value is None:
            return None
        if isinstance(value, bool) or not (
            isinstance(value, int | float) and least <= value <= most
        ):
            raise self.mistake(key, f"`{key}` must be a number from {least} to {most}, unquoted")
        return value

    def choice(self, key: str, options: Collection[str]) -> str | None:
        value = self.values.get(key)
        if value is None:
            return None
        if isinstance(value, str) and value.strip().lower() in options:
            return value.strip().lower()
        listed = ", ".join(f'"{option}"' for option in options)
        raise self.mistake(key, f"`{key}` must be one of {listed}")

    def texts(self, key: str) -> tuple[Written, ...]:
        """A list of texts. One text alone will do."""
        value = self.values.get(key, [])
        items = value if isinstance(value, list) else [value]
        found, span = [], self.place(key)
        for item in items:
            if not isinstance(item, str):
                raise self.mistake(key, f'`{key}` must be a list of texts, such as ["a", "b"]')
            span = _find(rf"""["']({re.escape(item)})["']""", span._replace(start=span.end)) or span
            found.append(Written(item.strip(), span))
        return tuple(found)

    def section(self, key: str) -> "Table":
        return Table(self.get(key, dict) or {}, self.place(key))

    def sections(self, key: str) -> Iterator["Table"]:
        """Each `[[key]]`."""
        value, span = self.values.get(key, []), self.span
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                raise self.mistake(key, f"start each {key} with a line `[[{key}]]`")
            span = _find(rf"\[ *({key}) *\]", span._replace(start=span.end)) or self.place(key)
            yield Table(item, span)


def read_table(source: Source) -> Table:
    try:
        return Table(tomllib.loads(source.text), Span(source, 0, 0))
    except (ValueError, RecursionError) as problem:
        reason, start = str(problem), len(source.text.rstrip())
    if where := _POSITION.search(reason):
        reason = reason[: where.start()]
        if where[1]:
            lines = source.text.split("\n")[: int(where[1]) - 1]
            start = sum(map(len, lines)) + len(lines) + int(where[2]) - 1
    advice = 'write one setting a line, once, with text in quotes: title = "Spring Cup"'
    if "\\" in reason or "hex" in reason:
        advice = "write `/` between folders, and `\\\\` for a backslash"
    message = f"this cannot be read as TOML: {reason[0].lower()}{reason[1:]}"
    raise error(BAD_SETTING, message, Span(source, start, start + 1), advice)


def _find(pattern: str, onwards: Span) -> Span | None:
    """The first group of the first match that is not in a line of comment."""
    either = re.compile(rf"^[ \t]*#.*|{pattern}", re.MULTILINE | re.IGNORECASE)
    matches = either.finditer(onwards.source.text, onwards.start)
    return next((Span(onwards.source, *m.span(1)) for m in matches if m[1] is not None), None)
