"""The folder that `pzc check --proof` fills. It holds no proof of a puzzle that has changed."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256

from pzc.batch.certificate import FILE_NAMES
from pzc.batch.outcome import Outcome
from pzc.grammar.diagnostics import error
from pzc.inputs.folders import expanded, walk
from pzc.inputs.origins import STANDARD_INPUT
from pzc.outputs.files import write_file

_FORMULA = "puzzle.cnf"
_SOURCE_MARK = "c source "  # its first line names the input, by a path from the folder of proofs


class Proofs:
    """A folder for each puzzle, whose name stays the same from run to run."""

    def __init__(self, folder: str, inputs: Sequence[str], excluded: Sequence[str]) -> None:
        self._folder = folder
        if os.path.isfile(folder):
            raise error("E0705", f"cannot put proofs in `{folder}`: it is not a folder")
        with self._writing():
            os.makedirs(folder, exist_ok=True)
            self._forget(list(expanded(inputs)), excluded)

    def add(self, outcome: Outcome) -> None:
        folder = os.path.join(self._folder, _proof_name(outcome))
        with self._writing():
            _remove(folder)
            if outcome.proof:
                os.makedirs(folder, exist_ok=True)
        if outcome.proof:
            heading = _SOURCE_MARK + json.dumps(self._source(outcome.input)) + "\n"
            for name, text in outcome.proof.items():
                write_file(os.path.join(folder, name), [heading] * (name == _FORMULA) + [text])

    def finish(self, interrupted: bool) -> None:
        """Does nothing: each proof was written with its result."""

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as problem:
            message = f"cannot put proofs in `{self._folder}`: {problem.strerror}"
            raise error("E0705", message) from None

    def _source(self, given: str) -> str:
        if given == STANDARD_INPUT or not os.path.isfile(given):
            return given
        with suppress(ValueError):  # on Windows, no path leads to another drive
            return os.path.relpath(os.path.realpath(given), os.path.realpath(self._folder))
        return os.path.realpath(given)

    def _forget(self, inputs: list[str], excluded: Sequence[str]) -> None:
        """Removes the proofs of the files about to be checked, and of those that have left."""
        folders = list(filter(os.path.isdir, inputs))
        inside = [found for folder in folders for found in walk(folder, excluded)]
        paths = [*inputs, *(found.path for found in inside if not found.passed_over)]
        due = set(map(os.path.realpath, paths))
        roots = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
        for name in os.listdir(self._folder):
            proof = os.path.join(self._folder, name)
            source = _source_of(proof)
            if source is None or "://" in source:  # a link is its puzzle, and cannot change
                continue
            real = os.path.realpath(os.path.join(self._folder, source))
            has_left = real.startswith(roots) and not os.path.exists(real)
            if real in due or has_left or (source == STANDARD_INPUT and source in inputs):
                _remove(proof)


def _source_of(proof: str) -> str | None:
    with suppress(OSError, ValueError), open(os.path.join(proof, _FORMULA), "rb") as file:
        line = file.readline(1 << 16).decode()
        if line.startswith(_SOURCE_MARK):
            return str(json.loads(line.removeprefix(_SOURCE_MARK)))
    return None


def _remove(proof: str) -> None:
    for name in reversed(FILE_NAMES):  # the formula last, since it tells whose the others are
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(proof, name))
    with suppress(OSError):
        os.rmdir(proof)


def _proof_name(outcome: Outcome) -> str:
    link_type = re.search(r"\?(\w+)", outcome.input)
    stem = link_type[1] if link_type else os.path.splitext(os.path.basename(outcome.input))[0]
    digest = sha256(outcome.input.encode("utf-8", "replace")).hexdigest()[:12]
    parts = [re.sub(r"[^\w-]+", "-", stem)[:40].strip("-"), outcome.number, digest]
    return "-".join(str(part) for part in parts if part)
