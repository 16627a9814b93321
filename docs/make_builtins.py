"""Writes the tables of docs/builtins.md from the records in compiler/model/builtins.py."""

import json
import re
from pathlib import Path

from pzc.compiler.model.builtins import TOPICS, Builtin, Parameter

PAGE = Path(__file__).with_name("builtins.md")


def _form(parameter: Parameter) -> str:
    if not parameter.optional:
        return parameter.name
    default = parameter.default
    return f"{parameter.name}: {'...' if default in (None, '') else json.dumps(default)}"


def _row(builtin: Builtin) -> str:
    arguments = f"({', '.join(map(_form, builtin.parameters))})" if builtin.parameters else ""
    takes = "; ".join(parameter.need.words for parameter in builtin.parameters)
    return f"| `{builtin.name}{arguments}` | {takes} | {builtin.sentence} |\n"


def updated(page: str) -> str:
    """The page with a fresh table at the end of each section. Its prose is kept."""
    opening, *sections = re.split(r"(?m)^(?=## )", page)
    for number, section in enumerate(sections):
        prose = re.sub(r"(?m)^\|.*\n", "", section).rstrip()
        rows = "".join(map(_row, TOPICS[prose.partition("\n")[0].removeprefix("## ")]))
        sections[number] = f"{prose}\n\n| Built-in | Takes | Value |\n|---|---|---|\n{rows}"
    return opening + "\n".join(sections)


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
