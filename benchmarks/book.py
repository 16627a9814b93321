"""Times a book against checking its puzzles, and looks in it for text that is out of place."""

import argparse
import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

_MARGIN = 25.0  # points that no text may enter
_WORD = re.compile(r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>')


def misplaced_words(pdf: Path) -> Iterator[str]:
    """Those at the edge of the paper, or on top of another. It needs poppler's pdftotext."""
    listing = subprocess.check_output(["pdftotext", "-bbox", pdf, "-"], encoding="utf-8")
    for number, page in enumerate(listing.split("<page ")[1:], 1):
        width, height = map(float, page.split('"')[1:4:2])
        placed: list[tuple[float, float, float, float, str]] = []
        for *box, word in _WORD.findall(page):
            left, top, right, bottom = map(float, box)
            if min(left, top, width - right, height - bottom) < _MARGIN:
                yield f"page {number}: `{word}` is at the edge"
            # A word's box has white above and below its letters, and a little beside them.
            white = (bottom - top) / 4
            left, top, right, bottom = left + 0.5, top + white, right - 0.5, bottom - white
            for x0, y0, x1, y1, other in placed:
                if left < x1 and x0 < right and top < y1 and y0 < bottom:
                    yield f"page {number}: `{word}` overlaps `{other}`"
            placed.append((left, top, right, bottom, word))


def timed(*words: str) -> tuple[float, float]:
    """Seconds on the clock, and of all its processes' CPU."""
    start, spent = time.monotonic(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([sys.executable, "-m", "pzc", *words], check=True, stdout=subprocess.DEVNULL)
    return time.monotonic() - start, sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - spent


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other words go to both commands (default: corpus)."
    )
    parser.add_argument("--keep", metavar="FOLDER", help="leave the book here")
    args, words = parser.parse_known_args()
    with TemporaryDirectory() as scratch:
        folder, words = args.keep or scratch, words or ["corpus"]
        check, book = timed("check", *words), timed("book", *words, "-o", folder)
        pdfs = sorted(Path(folder).glob("*.pdf"))
        faults = [f"{pdf.name}, {fault}" for pdf in pdfs for fault in misplaced_words(pdf)]
    for name, checking, printing in zip(("clock", "CPU"), check, book):
        share = printing / (2 * checking + 60)
        print(f"{name:<6}check {checking:.0f} s, book {printing:.0f} s: {share:.0%} of the aim")
    print("The aim is twice the time of checking, plus a minute.")
    print(*faults, f"{len(faults)} words are out of place", sep="\n")


if __name__ == "__main__":
    main()
