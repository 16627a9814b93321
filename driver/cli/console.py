"""What `pzc check` prints: results as they come, and a summary."""

from __future__ import annotations

import os
import sys
import time
from argparse import Namespace
from collections import Counter
from contextlib import nullcontext
from typing import TYPE_CHECKING, NoReturn

from termcolor import colored

from pzc.batch.outcome import Outcome
from pzc.cli.output import FAILED, IN_ERROR, LATE, PASSED, printable
from pzc.inputs.folders import expanded, walk
from pzc.inputs.origins import find_origins, stored

if TYPE_CHECKING:
    from tqdm import tqdm

_IN_SUMMARY = {
    "pinned": "newly pinned",
    "unique": "unique",
    "unpinned": "not wholly pinned",
    "wrong": "not as pinned",
    "multiple": "with several solutions",
    "none": "with no solution",
    "timeout": "timed out",
    "error": "in error",
}
_PASSED_OVER = {
    "rules": ("file of rules", "files of rules"),
    "other": ("other file", "other files"),
    "excluded": ("excluded path", "excluded paths"),
    "hidden": ("name that starts with `.`", "names that start with `.`"),
}
_PASSING = ("unique", "pinned")
_COLOURS = {"unique": "green", "pinned": "green", "timeout": "yellow"}
_BAR = "{bar:24} {n}/{total}{postfix}, {elapsed}"
_LONGEST_LIST = 20


class Console:
    def __init__(self, args: Namespace) -> None:
        self._args = args
        self._rule_files = 0
        self._json: bool = args.json
        self._quiet: bool = args.quiet
        self._counts: Counter[str] = Counter()
        self._failures: list[str] = []
        self._start = time.monotonic()
        self._bar: tqdm[NoReturn] | None = None
        self._total = _count_origins(args) if sys.stderr.isatty() else None
        self._show_total()

    def on_file(self, size: int) -> None:
        """Corrects the total: a file that was counted as one puzzle holds `size`."""
        if self._total is not None:
            self._total += size - 1
            self._show_total()

    def pass_over_rules(self) -> None:
        self._rule_files += 1

    def add(self, outcome: Outcome) -> None:
        passed = outcome.standing in _PASSING
        self._counts[outcome.standing] += 1
        if not passed and len(self._failures) < _LONGEST_LIST:
            self._failures.append(self._heading(outcome))
        if self._json:
            import json

            self._print(json.dumps(outcome.to_json()))
        elif outcome.warnings or not (self._quiet and passed):
            self._print(self._describe(outcome))
        if self._bar is not None:
            failed = self._failed()
            self._bar.set_postfix_str(f"{failed} failed" if failed else "", refresh=False)
            self._bar.update()

    def summarise(self, interrupted: bool) -> None:
        self.close()
        if self._json:
            return
        counts, total = self._counts, self._counts.total()
        failed = self._failed()
        if failed and total > _LONGEST_LIST:  # they may have scrolled away
            more = failed - len(self._failures)
            print("", *self._failures, *([f"and {more} more"] if more else []), sep="\n")
        parts = ", ".join(
            f"{counts[key]} {text}" for key, text in _IN_SUMMARY.items() if counts[key]
        )
        noun = "puzzle" if total == 1 else "puzzles"
        opening = "Interrupted after " if interrupted else ""
        elapsed = time.monotonic() - self._start
        last = f"{opening}{total} {noun} in {elapsed:.1f} s: {parts or 'no result'}"
        print("", *self._scope(), last, sep="\n", flush=True)

    def _failed(self) -> int:
        return self._counts.total() - sum(self._counts[key] for key in _PASSING)

    def _scope(self) -> list[str]:
        """Which folders were read, and what was not, so that a puzzle left out is noticed."""
        folders = list(filter(os.path.isdir, expanded(self._args.inputs)))
        left = Counter(f.passed_over for each in folders for f in walk(each, self._args.exclude))
        left["rules"] = self._rule_files
        parts = ", ".join(
            f"{left[key]} {nouns[left[key] > 1]}"
            for key, nouns in _PASSED_OVER.items()
            if left[key]
        )
        if not folders:
            return [f"Passed over {parts}"] * bool(parts)
        names = printable(", ".join(map(os.path.abspath, folders)))
        return [f"In {names}: passed over {parts or 'nothing'}"]

    def exit_status(self) -> int:
        counts = self._counts
        if counts["error"]:
            return IN_ERROR
        if counts["multiple"] or counts["none"] or counts["wrong"] or counts["unpinned"]:
            return FAILED
        return LATE if counts["timeout"] else PASSED

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def _show_total(self) -> None:
        """One puzzle gets no progress bar, so a quick check does not pay for the import."""
        if self._bar is not None:
            self._bar.total = self._total
        elif (self._total or 0) > 1:
            self._bar = _progress_bar(self._total, self._counts.total())

    def _print(self, text: str) -> None:
        with nullcontext() if self._bar is None else self._bar.external_write_mode():
            sys.stdout.write(text + "\n")  # one write, so that Ctrl-C leaves no half line
            sys.stdout.flush()

    def _heading(self, outcome: Outcome) -> str:
        word = colored(f"{outcome.standing:<8}", _COLOURS.get(outcome.standing, "red"))
        genre = f"{outcome.genre}, " if outcome.genre else ""
        return f"{word} {printable(outcome.name)} [{genre}{outcome.cpu_s:.2f} s]"

    def _describe(self, outcome: Outcome) -> str:
        details = [f"warning: {warning}" for warning in outcome.warnings]
        details += [outcome.complaint, *outcome.explanation]
        if outcome.standing == "wrong" and outcome.picture:
            details.append("solution 1 is the puzzle's, and solution 2 the pinned one")
        details.append(outcome.picture)
        lines = [line for detail in details if detail for line in detail.split("\n")]
        indented = [f"    {printable(line)}".rstrip() for line in lines]
        return "\n".join([self._heading(outcome), *indented])


def _progress_bar(total: int | None, done: int) -> tqdm[NoReturn]:
    from threading import RLock

    from tqdm import tqdm

    # By default it starts a thread, after which workers cannot be forked, and a lock for processes.
    tqdm.monitor_interval = 0
    tqdm.set_lock(RLock())
    return tqdm(total=total, initial=done, leave=False, miniters=1, bar_format=_BAR)


def _count_origins(args: Namespace) -> int:
    """A pipe counts as one puzzle, like a link."""
    files = stored(args.inputs)
    others = len(list(expanded(args.inputs))) - len(files)
    return others + sum(1 for _ in find_origins(files, args.exclude))
