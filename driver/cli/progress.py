"""A progress bar on standard error, when that is a terminal."""

import os
import sys
import time
from collections.abc import Callable

_BAR_WIDTH = 24
_SECONDS_BETWEEN_DRAWS = 0.1


class Progress:
    def __init__(self, count: Callable[[], int]) -> None:
        """`count` gives the number of tasks, and is called only if there is a bar to draw."""
        self._enabled = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        self._total = count() if self._enabled else 0
        self._done = self._failed = 0
        self._start = time.monotonic()
        self._drawn_at: float | None = None
        self._draw()

    def extend(self, more: int) -> None:
        self._total += more
        self._draw()

    def advance(self, failed: bool = False) -> None:
        self._done += 1
        self._failed += failed
        if self._drawn_at is None or time.monotonic() - self._drawn_at > _SECONDS_BETWEEN_DRAWS:
            self._draw()

    def clear(self) -> None:
        if self._drawn_at is not None:
            self._drawn_at = None
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def _draw(self) -> None:
        if not self._enabled or self._total < 2:
            return
        total = max(self._total, self._done)
        bar = ("#" * (_BAR_WIDTH * self._done // total)).ljust(_BAR_WIDTH, ".")
        self._drawn_at = time.monotonic()
        failed = f", {self._failed} failed" if self._failed else ""
        line = f"[{bar}] {self._done}/{total}{failed}, {self._drawn_at - self._start:.0f} s"
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        print(f"\r{line[: columns - 1]}\x1b[K", end="", file=sys.stderr, flush=True)
