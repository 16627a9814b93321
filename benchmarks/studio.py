"""Times the studio from a stroke to its marks, in Chromium, on the corpus's 10x10 classics.

Half of each puzzle's clues are taken out, and then put back one by one with the mouse and the keys.
The clock is the page's own. It runs from the event to the frame after the change.
"""

import argparse
import random
import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

import pzc

CLASSICS = "akari fillomino heyawake masyu nurikabe shikaku slitherlink tapa yajilin"
COLUMNS = ("stroke", "first marks", "all marks")
# Each event starts the clock again, so the last one of a stroke counts.
_STOPWATCH = """() => {
    const after = (name) => {
        const run = window.run;
        if (!run || run.due.has(name)) return;
        run.due.add(name);
        requestAnimationFrame(() => setTimeout(() => { run[name] = performance.now() - run.at; }));
    };
    const start = (event) => { window.run = { at: event.timeStamp, due: new Set() }; };
    for (const type of ["pointerup", "keydown"]) addEventListener(type, start, true);
    new MutationObserver(() => {
        if (document.querySelector(".ghost")) after("stroke");
        if (document.querySelector(".result > *")) after("first marks");
        if (verdict.dataset.settled === "true") after("all marks");
    }).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""
_ARROWS = {"n": "Up", "e": "Right", "s": "Down", "w": "Left"}


def put_back(page: Page, key: str | tuple[str, ...], value: object) -> None:
    place, way = (key, "") if isinstance(key, str) else key
    choice = page.locator(f'[data-choice="{value}"]')
    is_choice = choice.count() > 0
    if is_choice:
        choice.click()
    box = page.locator(f'.target[data-place="{place}"]').bounding_box()
    assert box
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    if way:
        page.keyboard.press(f"Shift+Arrow{_ARROWS[way]}")
        page.wait_for_selector('#verdict[aria-busy="false"]')
    if not is_choice:
        page.keyboard.type("".join(map(str, value)) if isinstance(value, list) else str(value))


def strokes(page: Page, url: str, file: Path, seed: int) -> Iterator[dict[str, float]]:
    puzzle = pzc.loads(pzc.sample_puzzle(file.stem) or "")
    clues = pzc.describe_genre(file.stem).clues
    name = max(clues, key=lambda name: len(puzzle.entries.get(name, ())))
    entries = puzzle.entries[name]
    dropped = random.Random(f"{seed} {file.stem}").sample(sorted(entries), len(entries) // 2)
    for key in dropped:
        puzzle = puzzle.without_entry(name, key)
    file.write_text(pzc.convert(puzzle, "pz"), encoding="utf-8")
    page.goto(f"{url}editor.html?file={file.name}")
    page.click(f'[data-tool="{name}"]')
    page.evaluate(_STOPWATCH)
    for key in dropped:
        page.wait_for_selector('#verdict[aria-busy="false"]')
        page.wait_for_timeout(300)  # a setter's pause
        put_back(page, key, entries[key])
        yield page.wait_for_function("() => run['all marks'] && run").json_value()


def table_line(name: str, runs: list[dict[str, float]]) -> str:
    medians = "".join(f"{median(run[column] for run in runs):>13.0f}" for column in COLUMNS)
    return f"{name:<14}{len(runs):>8}{medians}{max(run['all marks'] for run in runs):>10.0f}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", default=CLASSICS.split())
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    print(f"{'median ms':<14}{'strokes':>8}{''.join(f'{x:>13}' for x in COLUMNS)}{'slowest':>10}")
    everything = []
    with (
        tempfile.TemporaryDirectory() as folder,
        pzc.open_studio(folder) as studio,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.set_default_timeout(90_000)
        for genre in args.genres:
            runs = list(strokes(page, studio.url, Path(folder, f"{genre}.pz"), args.seed))
            print(table_line(genre, runs), flush=True)
            everything += runs
    print(table_line("all", everything))
    return 0


if __name__ == "__main__":
    sys.exit(main())
