"""The files that `pzc check` leaves: JUnit XML, an HTML report, and proofs."""

import os
import re
from argparse import Namespace
from contextlib import ExitStack, closing, suppress
from itertools import chain
from typing import Protocol

from pzc.files import check_output, write_file
from pzc.grammar.diagnostics import error
from pzc.inputs import find_origins
from pzc.outcome import Outcome


class Record(Protocol):
    def add(self, outcome: Outcome) -> None: ...

    def finish(self) -> None: ...


def open_records(args: Namespace, stack: ExitStack) -> list[Record]:
    records: list[Record] = []
    for path in filter(None, (args.junit, args.report)):
        inside = find_origins(filter(os.path.isdir, args.inputs))
        check_output(path, chain(args.inputs, (origin.input for origin in inside)))
        if os.path.realpath(path).lower().endswith(".pz"):  # it may be a file that an input imports
            raise error("E0706", f"`{path}` is named like a puzzle", None, "use .xml or .html")
    if args.junit and args.report and os.path.realpath(args.junit) == os.path.realpath(args.report):
        raise error("E0708", f"--junit and --report both name `{args.report}`")
    if args.junit:
        records.append(_JUnit(args.junit, stack))
    if args.report:
        records.append(_Report(args.report))
    if args.proof:
        records.append(_Proofs(args.proof))
    return records


class _JUnit:
    def __init__(self, path: str, stack: ExitStack) -> None:
        from pzc.formats.junit import Suite

        self._path = path
        self._suite = stack.enter_context(closing(Suite("pzc check")))

    def add(self, outcome: Outcome) -> None:
        problem = None if outcome.standing == "unique" else outcome.standing
        self._suite.add(
            outcome.name,
            outcome.genre or "pzc",
            outcome.cpu_s,
            failure=None if outcome.error else problem,
            error=problem if outcome.error else None,
            details="\n".join([outcome.complaint, *outcome.explanation, outcome.picture]).strip(),
        )

    def finish(self) -> None:
        write_file(self._path, self._suite.pieces())


class _Report:
    def __init__(self, path: str) -> None:
        self._path = path
        self._outcomes: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome._replace(proof=None, solutions=(), picture=""))

    def finish(self) -> None:
        from pzc.formats.report import ReportEntry, report_html

        entries = [
            ReportEntry(
                title=outcome.title or outcome.genre or "",
                input=outcome._replace(title="").name,
                status=outcome.standing,
                message="\n".join([*outcome.warnings, outcome.complaint]).strip(),
                svg=outcome.svg,
                explanation=outcome.explanation,
            )
            for outcome in sorted(self._outcomes, key=lambda each: (each.input, each.number or 0))
        ]
        write_file(self._path, report_html(entries))


class _Proofs:
    """A folder for each puzzle, whose name stays the same from run to run."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        if os.path.isfile(folder):
            raise error("E0705", f"cannot put proofs in `{folder}`: it is not a folder")
        os.makedirs(folder, exist_ok=True)

    def add(self, outcome: Outcome) -> None:
        from pzc.certificate import FILE_NAMES

        folder = os.path.join(self._folder, proof_name(outcome))
        for name in FILE_NAMES:  # the proof of an earlier version must not outlive it
            with suppress(FileNotFoundError):
                os.unlink(os.path.join(folder, name))
        if outcome.proof:
            os.makedirs(folder, exist_ok=True)
            for name, text in outcome.proof.items():
                write_file(os.path.join(folder, name), text)
        else:
            with suppress(OSError):
                os.rmdir(folder)

    def finish(self) -> None:
        """Each proof was written as it came."""


def proof_name(outcome: Outcome) -> str:
    from hashlib import sha256

    link_type = re.search(r"\?(\w+)", outcome.input)
    stem = link_type[1] if link_type else os.path.splitext(os.path.basename(outcome.input))[0]
    digest = sha256(outcome.input.encode("utf-8", "replace")).hexdigest()[:12]
    parts = [re.sub(r"[^\w-]+", "-", stem)[:40].strip("-"), outcome.number, digest]
    return "-".join(str(part) for part in parts if part)
