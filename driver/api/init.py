"""`init`: a corpus of one's own, from the files in templates/."""

import os
import shlex
import shutil
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from pzc.grammar.diagnostics import PzError, error
from pzc.inputs.folders import walk
from pzc.inputs.git import git
from pzc.outputs.files import write_file

# Where each template goes.
_TOOLS = {
    "Makefile": "Makefile",
    "local.mk": "local.mk",
    "README.md": "README.md",
    ".gitignore": "gitignore",
    ".github/workflows/check-unique.yml": "workflow.yml",
}
_SAMPLES = {"house.pz": "house.pz", "puzzles/sample.pz": "sample.pz"}
_HOOK_TARGET = "check-staged"


@dataclass(frozen=True, kw_only=True)
class NewCorpus:
    """Paths start from the corpus's folder."""

    written: tuple[str, ...]
    kept: tuple[str, ...]  # they were there already
    warnings: tuple[str, ...]  # what is left for the author to do


def init(folder: str | os.PathLike[str]) -> NewCorpus:
    """Adds what the folder lacks of a corpus, and replaces nothing. A failure undoes it all."""
    root = Path(folder)
    try:
        with ExitStack() as undo:
            made = _fill(root, undo)
            undo.pop_all()
    except OSError as problem:
        place = f"`{problem.filename}`: " if problem.filename else ""
        message = f"cannot make a corpus in `{root}`: {place}{problem.strerror}"
        raise error("E0705", message) from None
    return made


def _fill(root: Path, undo: ExitStack) -> NewCorpus:
    _refuse_other_makefile(root)
    _make_folder(root, undo)
    has_puzzles = any(not found.passed_over for found in walk(str(root)))
    wanted = _TOOLS | ({} if has_puzzles else _SAMPLES)
    hook, warnings = _place_for_hook(root, undo)
    if hook:
        wanted[hook] = "pre-commit"
    kept = tuple(name for name in wanted if os.path.lexists(root / name))
    written = tuple(name for name in wanted if name not in kept)
    for name in written:
        path = root / name
        _make_folder(path.parent, undo)
        undo.callback(path.unlink, missing_ok=True)
        write_file(str(path), _template(wanted[name]))
        if name == hook:
            path.chmod(0o755)
    if hook in kept and not _mentions(root / hook, _HOOK_TARGET):
        warnings.append(f"the pre-commit hook is your own; have it run `make {_HOOK_TARGET}`")
    if ".gitignore" in kept and not _mentions(root / ".gitignore", "local.mk"):
        warnings.append("add `local.mk` to .gitignore, since it is for this machine alone")
    return NewCorpus(written=written, kept=kept, warnings=tuple(warnings))


def _refuse_other_makefile(root: Path) -> None:
    """The hook and the workflow would run targets that it does not have."""
    for path in (root / name for name in ("GNUmakefile", "makefile", "Makefile")):
        if os.path.lexists(path) and not _mentions(path, _HOOK_TARGET):
            message = f"`{path}` is there already, and has no target `{_HOOK_TARGET}`"
            raise error("E0706", message, None, "rename it, or choose another folder")


def _place_for_hook(root: Path, undo: ExitStack) -> tuple[str | None, list[str]]:
    """Starts a repository if there is none. Nothing outside the corpus is touched."""
    if not shutil.which("git"):
        return None, ["there is no pre-commit hook: install git, and run `pzc init` again"]
    real = root.resolve()
    if not os.path.lexists(root / ".git"):
        try:
            top = git(str(root), "rev-parse", "--show-toplevel")
        except PzError:
            undo.callback(shutil.rmtree, root / ".git", ignore_errors=True)
            git(str(root), "init", "--quiet")
        else:
            inside = shlex.quote(os.path.relpath(real, top))
            return None, [
                f"this folder is inside the repository `{top}`, which is left alone; have its"
                f" pre-commit hook run `make -C {inside} {_HOOK_TARGET}`",
                "move the workflow to the `.github/workflows` of that repository, and set its"
                f" `working-directory` to {inside}",
            ]
    hooks = (real / git(str(root), "rev-parse", "--git-path", "hooks")).resolve()
    if not hooks.is_relative_to(real):
        return None, [f"git's hooks are in `{hooks}`; have `pre-commit` run `make {_HOOK_TARGET}`"]
    return (hooks.relative_to(real) / "pre-commit").as_posix(), []


def _make_folder(path: Path, undo: ExitStack) -> None:
    for folder in (*reversed(path.parents), path):
        if not folder.is_dir():
            folder.mkdir()
            undo.callback(folder.rmdir)


def _mentions(path: Path, word: str) -> bool:
    return path.is_file() and word.encode() in path.read_bytes()


def _template(name: str) -> bytes:
    python = shlex.quote(sys.executable).replace("$", "$$").replace("#", r"\#")  # as make reads it
    content = (files("pzc") / "templates" / name).read_bytes()
    return content.replace(b"@PYTHON@", os.fsencode(python))
