"""The files as the next commit would have them, and those that its changes can affect."""

import os
from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from pzc.grammar.diagnostics import error
from pzc.inputs.folders import expanded, walk
from pzc.inputs.genres import files_of
from pzc.inputs.git import git
from pzc.inputs.imports import imported_by


@contextmanager
def staged_copy(inputs: Sequence[str]) -> Iterator[set[Path]]:
    """Moves to the same folder in a copy of git's index. Gives the real paths that changed there.

    A renamed file has changed under both its names.
    """
    top = os.path.realpath(git(".", "rev-parse", "--show-toplevel"))
    for given in expanded(inputs):
        if not (os.path.lexists(given) and Path(os.path.realpath(given)).is_relative_to(top)):
            message = f"--staged needs files or folders in the repository, and `{given}` is none"
            raise error("E0708", message)
    names = git(top, "diff", "--cached", "--name-only", "--no-renames", "-z").split("\0")[:-1]
    with TemporaryDirectory(prefix="pzc-staged-") as scratch:
        copy = os.path.join(os.path.realpath(scratch), os.path.basename(top), "")
        git(top, "checkout-index", "--all", f"--prefix={copy}")
        here = os.path.join(copy, os.path.relpath(os.getcwd(), top))
        os.makedirs(here, exist_ok=True)
        with chdir(here):
            yield {Path(os.path.realpath(os.path.join(copy, name))) for name in names}


def affected(
    changed: set[Path], inputs: Sequence[str], excluded: Sequence[str], genre: str | None
) -> list[str]:
    """The files among the inputs that have changed, or that import one that has, or is gone."""

    def has_changed(path: str) -> bool:
        real = Path(os.path.realpath(path))
        return not changed.isdisjoint([real, *real.parents])  # a link to a folder can change

    files = []
    for given in expanded(inputs):
        if os.path.isdir(given):
            files += [found.path for found in walk(given, excluded) if not found.passed_over]
        elif os.path.lexists(given):
            files.append(given)
    if any(map(has_changed, files_of(genre))):
        return files
    return [path for path in files if any(map(has_changed, [path, *imported_by([path])]))]
