"""Asking git about the repository that holds a corpus."""

import os
import subprocess

from pzc.grammar.diagnostics import error


def git(folder: str, *words: str) -> str:
    """What git prints when it is run in this folder, without the last line end."""
    environment = dict(os.environ)
    if "GIT_WORK_TREE" not in environment:
        # Git may set this for a hook. Alone, it would make any folder the top of the work tree.
        environment.pop("GIT_DIR", None)
    try:
        done = subprocess.run(["git", "-C", folder, *words], capture_output=True, env=environment)
    except OSError as problem:
        raise error("E0716", f"cannot run git: {problem.strerror}") from None
    if done.returncode:
        raise error("E0716", f"git says: {done.stderr.decode(errors='replace').strip()}")
    return os.fsdecode(done.stdout).removesuffix("\n")
