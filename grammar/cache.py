"""A private, per-user cache of plain data. It is only ever a short cut: any failure is a miss.

Nothing is unpickled, and a folder that another user could write to is not used at all.
"""

import marshal
import os
import sys
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def cached(name: str, key: bytes, build: Callable[[], Any]) -> Any:
    """What `build` gives, which must depend on `key` alone."""
    folder = _private_folder()
    if folder is None:
        return build()
    path = os.path.join(folder, f"{name}-{sys.implementation.cache_tag}-{zlib.crc32(key):08x}")
    with suppress(OSError, ValueError, EOFError, TypeError), open(path, "rb") as file:
        checksum, content = file.read(4), file.read()
        if checksum == _checksum(content):
            stored_key, value = marshal.loads(content)
            if stored_key == key:
                return value
    value = build()
    _store(path, marshal.dumps((key, value)))
    return value


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4, "big")


def _private_folder() -> str | None:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    folder = os.path.join(base or os.path.expanduser("~/.cache"), "pzc")
    if not os.path.isabs(folder):
        return None
    try:
        os.makedirs(folder, mode=0o700, exist_ok=True)
        status = os.stat(folder)
    except OSError:
        return None
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        return None
    return folder


def _store(path: str, content: bytes) -> None:
    partial = f"{path}.{os.urandom(6).hex()}.part"
    try:
        with open(partial, "xb") as file:
            file.write(_checksum(content) + content)
        os.replace(partial, path)
    except OSError:
        with suppress(OSError):
            os.remove(partial)
