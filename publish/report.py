"""One self-contained HTML page for a corpus, failures first."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

_HEADINGS = {
    "error": "Error",
    "wrong": "Wrong solution",
    "none": "No solution",
    "multiple": "Several solutions",
    "unpinned": "Not wholly pinned",
    "timeout": "Timed out",
    "unique": "Unique",
}


class ReportEntry(NamedTuple):
    """One puzzle. Any `status` but "unique" is a failure."""

    title: str
    input: str
    status: str
    message: str = ""
    svg: str = ""
    explanation: Sequence[str] = ()


def report_html(entries: Iterable[ReportEntry], title: str = "pzc report", remark: str = "") -> str:
    groups: dict[str, list[ReportEntry]] = {}
    for entry in entries:
        groups.setdefault(entry.status, []).append(entry)
    statuses = [s for s in groups if s not in _HEADINGS] + [s for s in _HEADINGS if s in groups]
    loader = PackageLoader("pzc.publish", ".")
    jinja = Environment(loader=loader, autoescape=True, trim_blocks=True, undefined=StrictUndefined)
    return jinja.get_template("report.html").render(
        title=title,
        remark=remark,
        total=sum(map(len, groups.values())),
        unique=len(groups.get("unique", ())),
        sections=[(status, _HEADINGS.get(status, status), groups[status]) for status in statuses],
        quote=partial(quote, safe=" =/:,;()'", errors="replace"),
    )
