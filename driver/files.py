"""Writing results to files."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress

from pzc.grammar.diagnostics import error


def write_file(path: str, content: str | bytes | Iterable[str]) -> None:
    """Whatever happens, the file is either as it was or complete."""
    pieces = [content] if isinstance(content, str | bytes) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            _write(path, pieces)  # a device or a pipe cannot be replaced
        else:
            _replace(os.path.realpath(path), pieces)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise error("E0705", f"cannot write `{path}`: {problem.strerror}") from None


def check_output(path: str, inputs: Iterable[str], force: bool = False) -> None:
    """Refuse, before the work is done, an output that is an input or cannot be written."""
    folder = os.path.dirname(path) or "."
    if not os.path.isdir(folder):
        raise error("E0705", f"cannot write `{path}`: there is no folder `{folder}`")
    if os.path.isdir(path):
        raise error("E0705", f"cannot write `{path}`: it is a folder")
    if force or not os.path.isfile(path):
        return
    if any(os.path.isfile(source) and os.path.samefile(path, source) for source in inputs):
        raise error(
            "E0706",
            f"`{path}` is an input",
            None,
            "choose another name",
        )


def _replace(target: str, pieces: Iterable[str | bytes]) -> None:
    draft = os.path.join(os.path.dirname(target), f".pzc-{os.urandom(6).hex()}.tmp")
    try:
        _write(draft, pieces)
        with suppress(FileNotFoundError):
            os.chmod(draft, stat.S_IMODE(os.stat(target).st_mode))
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _write(path: str, pieces: Iterable[str | bytes]) -> None:
    with open(path, "wb") as file:
        for piece in pieces:
            file.write(piece.encode("utf-8", "replace") if isinstance(piece, str) else piece)
