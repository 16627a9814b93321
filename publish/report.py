"""One self-contained HTML page for a corpus, failures first."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

_HEADINGS = {
    "error": "Error",
    "wrong": "Wrong solution",
    "none": "No solution",
    "multiple": "Several solutions",
    "timeout": "Timed out",
    "unique": "Unique",
}
_STYLE = """
body{font:15px/1.45 system-ui,sans-serif;color:#1c1c1c;max-width:70em;margin:2em auto;padding:0 1em}
body{overflow-wrap:anywhere}
nav a{margin-right:1.2em;color:inherit}
article{border:1px solid #ccc;border-left:6px solid #c33;border-radius:4px;padding:.8em 1em;
margin:1em 0;break-inside:avoid}
article.unique{border-left-color:#294}
article.timeout{border-left-color:#e82}
.passed{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(19em,100%),1fr));gap:0 1em}
h3{margin:0}
.input{color:#555;margin:.2em 0 .6em;font-size:.9em}
pre{white-space:pre-wrap;background:#f5f5f5;padding:.6em;margin:.6em 0}
img{max-width:100%}
"""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class ReportEntry(NamedTuple):
    """One puzzle. Any `status` but "unique" is a failure."""

    title: str
    input: str
    status: str
    message: str = ""
    svg: str = ""
    explanation: Sequence[str] = ()


def report_html(entries: Iterable[ReportEntry], title: str = "pzc report", remark: str = "") -> str:
    listed = list(entries)
    counts = Counter(entry.status for entry in listed)
    statuses = [s for s in counts if s not in _HEADINGS] + [s for s in _HEADINGS if s in counts]
    links, sections = [], []
    for number, status in enumerate(statuses):
        heading = f"{escape(_HEADINGS.get(status, status))} ({counts[status]})"
        articles = "\n".join(_article(entry) for entry in listed if entry.status == status)
        layout = "passed" if status == "unique" else "failed"
        links.append(f'<a href="#s{number}">{heading}</a>')
        sections.append(f'<h2 id="s{number}">{heading}</h2><div class="{layout}">{articles}</div>')
    noun = "puzzle" if len(listed) == 1 else "puzzles"
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width,initial-scale=1">',
            f"<title>{escape(title)}</title><style>{_STYLE}</style></head><body>",
            f"<h1>{escape(title)}</h1>",
            *[f"<p><strong>{escape(remark)}</strong></p>"] * bool(remark),
            f'<p id="summary">{counts["unique"]} of {len(listed)} {noun} unique.</p>',
            f"<nav>{''.join(links)}</nav>",
            *sections,
            "</body></html>\n",
        ]
    )


def _article(entry: ReportEntry) -> str:
    title = escape(entry.title or "Untitled")
    parts = [f"<h3>{title}</h3>", f'<p class="input">{escape(entry.input)}</p>']
    if entry.message:
        parts.append(f'<pre class="message">{escape(entry.message)}</pre>')
    if entry.svg:
        # As an image, a picture can neither run anything nor restyle the page.
        source = quote(entry.svg, safe=" =/:,;()'", errors="replace")
        parts.append(f'<img alt="Picture of {title}" src="data:image/svg+xml,{source}">')
    if entry.explanation:
        lines = escape("\n".join(entry.explanation))
        parts.append(f'<pre class="explanation">{lines}</pre>')
    return f'<article class="{escape(entry.status)}">{"".join(parts)}</article>'
