"""Writes the tables of docs/styles.md from the records in compiler/model/styles.py."""

import re
from itertools import groupby
from pathlib import Path

from pzc.compiler.model.styles import STYLES

PAGE = Path(__file__).with_name("styles.md")
GROUPS = {"At a place": "place", "Text": "text", "Lines and areas": "stroke", "Choosing": "choice"}
GROUPS |= {"The legend": "legend", "Finishing touches": "finish"}


def _table(group: str) -> str:
    """Styles that differ only in name share a row."""
    lines = ["| Style | Takes | For | Draws |", "|---|---|---|---|"]
    records = (record for record in STYLES.values() if record.group == group)
    for record, alike in groupby(records, key=lambda record: record._replace(name="")):
        names = ", ".join(f"`{each.name}`" for each in alike)
        takes, layers = ", ".join(record.parameters), ", ".join(record.layers) or "anything"
        lines.append(f"| {names} | {takes} | {layers} | {record.sentence} |")
    return "\n".join(lines) + "\n"


def updated(page: str) -> str:
    """The page with a fresh table under each group's heading. Its prose is kept."""
    for heading, group in GROUPS.items():
        before, after = page.split(f"## {heading}\n\n")
        prose = re.sub(r"\A(\|.*\n)*", "", after)
        page = f"{before}## {heading}\n\n{_table(group)}{prose}"
    return page


if __name__ == "__main__":
    PAGE.write_text(updated(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
