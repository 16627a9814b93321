"""Writing results to files, without losing what someone wrote."""

import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import BinaryIO

from pzc.grammar.diagnostics import error
from pzc.inputs.sniffing import holds_work


def write_file(path: str, content: str | bytes | Iterable[str]) -> None:
    """Writes atomically: whatever happens, the file is either as it was or complete."""
    pieces = [content] if isinstance(content, str | bytes) else content
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as file:  # a device or a pipe cannot be replaced
                _write(file, pieces)
        else:
            _replace(os.path.realpath(path), pieces)
    except BrokenPipeError:
        raise
    except OSError as problem:
        raise error("E0705", f"cannot write `{path}`: {problem.strerror}") from None


def replace_unless_changed(path: str, old: bytes, new: bytes) -> bool:
    """As `write_file`, but only if the file still holds `old` when all else is ready."""
    check_output(path, force=True)
    try:
        return _replace(os.path.realpath(path), [new], old)
    except OSError as problem:
        raise error("E0705", f"cannot write `{path}`: {problem.strerror}") from None


def check_output(path: str, force: bool, inputs: Iterable[str] = ()) -> None:
    """Refuse, before the work is done, an output that cannot be written or holds someone's work."""
    if path == "-":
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
    if force or not os.path.isfile(path):
        return
    advice = "choose another name, or add --force"
    if any(is_same(path, each) for each in inputs):
        raise error("E0706", f"`{path}` is an input", None, advice)
    is_named_pz = path.lower().endswith(".pz") or real.lower().endswith(".pz")
    if (is_named_pz and os.path.getsize(path)) or holds_work(path):
        message = f"`{path}` already exists, and may hold puzzles, rules or links"
        raise error("E0706", message, None, advice)


def format_of(path: str | None, formats: Sequence[str]) -> str:
    """The format that the file's extension names. Without a file, the first of `formats`."""
    if path is None or path == "-":
        return formats[0]
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in formats:
        advice = "end it in one of " + ", ".join("." + each for each in formats)
        raise error("E0708", f"the name `{path}` does not tell what to write", None, advice)
    return extension


def folder_of(output: str | None) -> str:
    """Where the imports in .pz text start from. Printed text is for the working directory."""
    if not output or output == "-" or (os.path.exists(output) and not os.path.isfile(output)):
        return ""
    return os.path.dirname(os.path.realpath(output))


def is_same(path: str, source: str) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.stat(0 if source == "-" else source))
    except (OSError, ValueError):
        return False


def _replace(target: str, pieces: Iterable[str | bytes], expected: bytes | None = None) -> bool:
    draft = os.path.join(os.path.dirname(target), f".pzc-{os.urandom(6).hex()}.tmp")
    old = os.stat(target) if os.path.exists(target) else None
    mode = 0o600 if old else 0o666  # the old file may be private, so its successor starts so
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            _write(file, pieces)
            if old:
                os.fsync(file.fileno())  # or a crash could leave neither
        if old:
            _take_on(draft, old)
        if expected is not None:
            with open(target, "rb") as present:
                if present.read(len(expected) + 1) != expected:
                    return False
        os.replace(draft, target)
        return True
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _take_on(path: str, old: os.stat_result) -> None:
    """Copies the owner, group and permissions of the old file, as far as that is allowed."""
    if sys.platform != "win32":
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(path, owner, old.st_gid)
    lost_group = os.stat(path).st_gid != old.st_gid
    os.chmod(path, stat.S_IMODE(old.st_mode) & ~(stat.S_IRWXG if lost_group else 0))


def _write(file: BinaryIO, pieces: Iterable[str | bytes]) -> None:
    for piece in pieces:
        file.write(piece.encode("utf-8", "replace") if isinstance(piece, str) else piece)
    file.flush()
