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


def check_output(path: str, inputs: Iterable[str], force: bool | None = None) -> None:
    """Refuse, before the work is done, an output that is an input or cannot be written.

    `force` is None where the command has no such flag.
    """
    if path == "-" and force is not None:
        return
    folder = os.path.dirname(path) or "."
    if not os.path.isdir(folder):
        raise error("E0705", f"cannot write `{path}`: there is no folder `{folder}`")
    if os.path.isdir(path):
        raise error("E0705", f"cannot write `{path}`: it is a folder")
    real = os.path.realpath(path)
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise error("E0705", f"cannot write `{path}`: it is read-only")
    is_device = os.path.exists(path) and not os.path.isfile(path)
    if not is_device and not os.access(os.path.dirname(real), os.W_OK):
        raise error("E0705", f"cannot write `{path}`: its folder is read-only")
    if not force and os.path.isfile(path) and any(_is_same(path, each) for each in inputs):
        advice = "choose another name" + ("" if force is None else ", or add --force")
        raise error("E0706", f"`{path}` is an input", None, advice)


def folder_of(output: str | None) -> str:
    """Where the imports in .pz text start from. Printed text is for the working directory."""
    return os.path.dirname(output or "")


def _is_same(path: str, source: str) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.stat(0 if source == "-" else source))
    except (OSError, ValueError):
        return False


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
