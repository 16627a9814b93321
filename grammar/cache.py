"""A private, per-user cache for what this package computes. Any failure is only a miss.

Unpickling can run code, so nothing is read from a folder or file that another user could write to.
"""

import os
import pickle
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TypeVar

T = TypeVar("T")

_PACKAGE = os.path.dirname(__file__)


def cached(name: str, key: str, build: Callable[[], T]) -> T:
    """Calls `build`, or reads its result from the cache.

    The result must depend only on `key` and on the files of this package.
    """
    folder = _private_folder()
    if folder is None:
        return build()
    # One file for each name and installation, so that the cache does not grow.
    path = os.path.join(folder, f"{name}-{_checksum(os.fsencode(_PACKAGE)).hex()}")
    heading = _code_version() + ascii((sys.version, key)).encode()
    with suppress(OSError), open(path, "rb") as file:
        if _is_private(os.fstat(file.fileno())) and file.read(len(heading)) == heading:
            checksum, content = file.read(4), file.read()
            if content and checksum == _checksum(content):
                stored: T = pickle.loads(content)
                return stored
    value = build()
    content = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    _store(path, heading + _checksum(content) + content)
    return value


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "big")


@cache
def _code_version() -> bytes:
    version = b""
    for name in sorted(os.listdir(_PACKAGE)):
        if name.endswith((".py", ".lark")):
            with open(os.path.join(_PACKAGE, name), "rb") as file:
                version += _checksum(file.read())
    return version


def _is_private(status: os.stat_result) -> bool:
    return sys.platform == "win32" or (status.st_uid == os.getuid() and not status.st_mode & 0o022)


def _private_folder() -> str | None:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = os.path.join(base or os.path.expanduser("~/.cache"), "pzc")
    if os.path.isabs(folder):
        with suppress(OSError):
            os.makedirs(folder, mode=0o700, exist_ok=True)
            return folder if _is_private(os.stat(folder)) else None
    return None


def _store(path: str, content: bytes) -> None:
    partial = f"{path}.{os.urandom(6).hex()}.part"
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            os.remove(partial)
