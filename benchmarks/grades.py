"""Spearman's correlation between `grade` and other people's scales of difficulty."""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from statistics import correlation

import pzc


def ranks(values: list[float]) -> list[float]:
    """Equal values share the mean of their ranks."""
    rising = sorted(values)
    return [rising.index(value) + (rising.count(value) - 1) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "file", type=Path, help="JSON lines with `scale`, `level`, and `url` or `pz`"
    )
    scales: dict[str, list[tuple[float, float]]] = defaultdict(list)
    for row in map(json.loads, parser.parse_args().file.read_text("utf-8").splitlines()):
        puzzle = pzc.load(row["url"]) if "url" in row else pzc.loads(row["pz"])
        scales[row["scale"]].append((row["level"], pzc.grade(puzzle).grade or 0))
    for scale, pairs in sorted(scales.items()):
        levels, grades = (ranks(list(column)) for column in zip(*pairs))
        print(f"{scale:<16}{len(pairs):>5}{correlation(levels, grades):>7.2f}")


if __name__ == "__main__":
    main()
