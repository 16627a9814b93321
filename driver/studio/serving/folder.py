"""The files that the studio may touch: those named .pz under its path, and no others."""

import os
import re
from itertools import count
from pathlib import Path

from pzc.grammar.diagnostics import PzError, error
from pzc.grammar.text import MAX_BYTES
from pzc.inputs.imports import imported_by
from pzc.inputs.origins import read_bytes, stamp_of
from pzc.outputs.files import replace_unless_changed
from pzc.studio.sketches import Reach, Snapshot, refusal

CHANGED_ELSEWHERE = "E0741"


class Folder:
    """A name is a file's path from the folder, with `/`. If the path is a file, it is `only`."""

    def __init__(self, path: str) -> None:
        real = os.path.realpath(path)
        if not os.path.exists(real):
            raise error("E0701", f"there is no file or folder `{path}`")
        self.only = "" if os.path.isdir(real) else os.path.basename(real)
        self.root = os.path.dirname(real) if self.only else real
        if self.only and not _is_pz(real):
            advice = "start the studio on a folder, and paste this file's text into its first page"
            raise error("E0701", f"`{path}` is not a .pz file", None, advice)
        # Rules that the author's files already import may be read, wherever they are.
        paths = [os.path.join(self.root, name) for name in self.names()]
        imported = frozenset(map(os.path.realpath, imported_by(paths, _is_pz)))
        self.reach = Reach(self.root, imported.union(paths if self.only else ()), not self.only)

    def names(self) -> list[str]:
        if self.only:
            return [self.only]
        found = []
        for folder, inner, files in os.walk(self.root):
            inner[:] = sorted(name for name in inner if not name.startswith("."))
            names = (Path(folder, file).relative_to(self.root).as_posix() for file in sorted(files))
            found += [name for name in names if self._real(name)]
        return found

    def path_of(self, name: str) -> str:
        real = self._real(name)
        if real is None:
            raise refusal(f"the studio's folder has no .pz file `{name}`")
        return real

    def _real(self, name: str) -> str | None:
        is_hidden = any(part.startswith(".") for part in re.split(r"[/\\]", name))
        if not _is_pz(name) or "\0" in name or (name != self.only if self.only else is_hidden):
            return None
        real = os.path.realpath(os.path.join(self.root, name))
        is_inside = real.startswith(os.path.join(self.root, ""))
        return real if is_inside and _is_pz(real) and os.path.isfile(real) else None

    def read(self, name: str, position: int = 0) -> Snapshot:
        path = self.path_of(name)
        imported = imported_by([path], self.reach.holds)
        stamps = tuple(map(stamp_of, imported))
        return Snapshot(self.reach, path, read_bytes(path, MAX_BYTES + 1), position, stamps)

    def unborn(self) -> Snapshot:
        """Stands for a file that is about to be made. Its stamp is like no other's."""
        return Snapshot(self.reach, os.path.join(self.root, "new puzzle"), b"", 0, (os.urandom(8),))

    def save(self, name: str, old: bytes, new: bytes) -> None:
        if len(new) > MAX_BYTES or len(old) > MAX_BYTES:
            raise refusal("a file may hold 8 MB at most")
        if not replace_unless_changed(self.path_of(name), old, new):
            raise changed_elsewhere(name)

    def create(self, wish: str, content: bytes) -> str:
        """Makes a file with a name like `wish` that nothing has yet, and gives that name."""
        stem = "-".join(re.findall(r"[^\W_]+", wish.lower()))[:60] or "puzzle"
        for number in count(1):
            name = f"{stem}-{number}.pz" if number > 1 else f"{stem}.pz"
            try:
                Path(self.root, name).touch(exist_ok=False)
            except FileExistsError:
                continue
            except OSError as problem:
                raise error("E0705", f"cannot write `{name}`: {problem.strerror}") from None
            break
        self.save(name, b"", content)
        return name


def changed_elsewhere(name: str) -> PzError:
    return error(CHANGED_ELSEWHERE, f"`{name}` was changed elsewhere, so this edit was not made")


def _is_pz(path: str) -> bool:
    return path.lower().endswith(".pz")
