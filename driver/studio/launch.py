"""`open_studio`: starts the server, on a thread of its own."""

import os
import threading
from importlib.util import find_spec
from typing import Self

from pzc.grammar.diagnostics import error
from pzc.workers import Limits


class Studio:
    """A running studio. Leaving a `with` block closes it."""

    def __init__(self, path: str, port: int, limits: Limits) -> None:
        if not (find_spec("aiohttp") and find_spec("pygments")):
            advice = "install it with `pip install '.[studio]'` in pzc's folder"
            raise error("E0730", "the studio needs the `studio` extra", None, advice)
        from pzc.studio.serving.running import Running

        self._running = Running(path, port, limits)

    @property
    def url(self) -> str:
        """The address of its first page. Whoever has it on this machine can edit the puzzles."""
        return self._running.url

    def open_browser(self) -> None:
        import webbrowser

        address = self._running.guard.single_use_address()
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    def wait(self) -> None:
        """Until another thread closes it, or Ctrl-C is pressed."""
        self._running.wait()

    def close(self) -> None:
        """Saves what open pages have sent, and stops."""
        self._running.stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def open_studio(
    path: str | os.PathLike[str] = ".",
    *,
    port: int = 0,
    timeout: float | None = 60,
    memory: int | None = 4096,
) -> Studio:
    """Serves a folder or one .pz file on this machine. With no `port`, a free one is taken.

    The limits are for the results of one draft.
    """
    return Studio(os.fspath(path), port, Limits(timeout or None, memory or None))
