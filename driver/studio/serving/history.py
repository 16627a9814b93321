"""The earlier contents of a file, for undo and redo."""

from time import monotonic

_MOST_BYTES = 64 << 20
_PAUSE_SECONDS = 1.0  # typing is undone back to the last such pause


class History:
    """It starts anew if the file is changed elsewhere, so no undo overwrites such a change."""

    def __init__(self) -> None:
        self.past: list[bytes] = []
        self.future: list[bytes] = []
        self._present: bytes | None = None
        self._typed_at = -_PAUSE_SECONDS

    def observe(self, content: bytes) -> None:
        if content != self._present:
            self.past, self.future, self._present = [], [], content

    def record(self, old: bytes, new: bytes, is_typed: bool = False) -> None:
        self.observe(old)
        if not (is_typed and self.past and monotonic() - self._typed_at < _PAUSE_SECONDS):
            self.past.append(old)
            del self.past[: -max(_MOST_BYTES // (len(old) + 1), 1)]
        self.future, self._present = [], new
        self._typed_at = monotonic() if is_typed else -_PAUSE_SECONDS

    def neighbour(self, back: bool) -> bytes | None:
        """What an undo, or else a redo, would bring."""
        return next(reversed(self.past if back else self.future), None)

    def step(self, back: bool) -> None:
        """To be called once the `neighbour` is saved."""
        source, sink = (self.past, self.future) if back else (self.future, self.past)
        assert self._present is not None
        sink.append(self._present)
        self._present, self._typed_at = source.pop(), -_PAUSE_SECONDS
