"""Replaces several files of one folder, all or none."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack, suppress
from tempfile import TemporaryDirectory

from pzc.grammar.diagnostics import error
from pzc.outputs.files import check_output


def check_folder(folder: str, names: Iterable[str]) -> None:
    """Refuses, before the work is done, a folder in which these files cannot be written."""
    nearest = os.path.abspath(folder)
    while not os.path.lexists(nearest):
        nearest = os.path.dirname(nearest)
    if not os.path.isdir(nearest):
        raise error("E0705", f"cannot write in `{folder}`: `{nearest}` is not a folder")
    for name in names if os.path.isdir(folder) else ():
        check_output(os.path.join(folder, name), force=False)


def write_together(folder: str, contents: Mapping[str, bytes]) -> None:
    """Every file is written in full before any takes its place. If one cannot, the rest go back."""
    path = folder
    try:
        os.makedirs(folder, exist_ok=True)
        with ExitStack() as stack:
            staged = []
            for name, content in contents.items():
                path = os.path.realpath(os.path.join(folder, name))
                stage = stack.enter_context(TemporaryDirectory("", ".pzc-", os.path.dirname(path)))
                staged.append((path, *_stage(path, content, stage)))
            with ExitStack() as undo:
                for path, new, old in staged:
                    undo.callback(_put_back, path, new, old)
                    os.replace(new, path)
                undo.pop_all()
    except OSError as problem:
        advice = ("close it, if it is open",) * isinstance(problem, PermissionError)
        raise error("E0705", f"cannot write `{path}`: {problem.strerror}", None, *advice) from None


def _stage(path: str, content: bytes, stage: str) -> tuple[str, str]:
    """The new file, and the name of a copy of the old one if there is one."""
    new, old = os.path.join(stage, "new"), os.path.join(stage, "old")
    with open(new, "wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    with suppress(FileNotFoundError):
        shutil.copy2(path, old)
        shutil.copymode(path, new)  # the solutions may be private
    return new, old


def _put_back(path: str, new: str, old: str) -> None:
    if os.path.exists(new):  # it never took its place
        return
    if os.path.exists(old):
        os.replace(old, path)
    else:
        os.unlink(path)
