"""The standard streams, whatever state the shell left them in."""

import codecs
import io
import os
import re
import sys

_LOOK_ALIKES = {
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"),  # the box-drawing signs
    **dict.fromkeys("─━═╌╴╶", "-"),
    **dict.fromkeys("│┃║╎╵╷", "|"),
    **dict(zip("█·╱╲╳×●○◆◇■□★↑→↓←", "#./\\Xx@o@o#o*^>v<", strict=True)),
}


def prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            # It is closed, and the next file to be opened would take its number.
            number = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(number, True)
            setattr(sys, name, os.fdopen(number, "r" if name == "stdin" else "w"))
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, what a full disk or a closed pipe does not take is lost unnoticed.
        sys.stdout = open(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)  # noqa: SIM115
    codecs.register_error("look-alike", _look_alike)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or file gets UTF-8, like .pz files; a terminal keeps its own encoding.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="look-alike")


def printable(text: str) -> str:
    """Text from a file must not steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def _look_alike(problem: UnicodeError) -> tuple[str, int]:
    """Keeps pictures legible on a terminal that lacks their signs."""
    assert isinstance(problem, UnicodeEncodeError)
    lacking = problem.object[problem.start : problem.end]
    return "".join(_LOOK_ALIKES.get(sign, "?") for sign in lacking), problem.end
