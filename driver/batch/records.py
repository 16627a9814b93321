"""The files that `pzc check` leaves: JUnit XML, an HTML report, and proofs."""

import os
from argparse import Namespace
from contextlib import ExitStack, closing
from typing import Protocol

from pzc.batch.outcome import Outcome
from pzc.grammar.diagnostics import error
from pzc.outputs.files import check_output, write_file

_UNFINISHED = "The check was interrupted, so puzzles are missing here."


class Record(Protocol):
    def add(self, outcome: Outcome) -> None: ...

    def finish(self, interrupted: bool) -> None: ...


def open_records(args: Namespace, stack: ExitStack) -> list[Record]:
    records: list[Record] = []
    for path in filter(None, (args.junit, args.report)):
        check_output(os.path.join(".", path) if path == "-" else path, args.force, args.inputs)
        if os.path.realpath(path).lower().endswith(".pz") and not args.force:
            raise error("E0706", f"`{path}` is named like a puzzle", None, "use .xml or .html")
    if args.junit and args.report and os.path.realpath(args.junit) == os.path.realpath(args.report):
        raise error("E0708", f"--junit and --report both name `{args.report}`")
    if args.junit:
        records.append(_JUnit(args.junit, stack))
    if args.report:
        records.append(_Report(args.report))
    if args.proof:
        from pzc.batch.proofs import Proofs

        records.append(Proofs(args.proof, args.inputs, args.exclude))
    return records


class _JUnit:
    def __init__(self, path: str, stack: ExitStack) -> None:
        from pzc.publish.junit import Suite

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
            remarks="\n".join(f"warning: {warning}" for warning in outcome.warnings),
        )

    def finish(self, interrupted: bool) -> None:
        write_file(self._path, self._suite.pieces(_UNFINISHED * interrupted))


class _Report:
    def __init__(self, path: str) -> None:
        self._path = path
        self._outcomes: list[Outcome] = []

    def add(self, outcome: Outcome) -> None:
        self._outcomes.append(outcome._replace(proof=None, solutions=(), picture=""))

    def finish(self, interrupted: bool) -> None:
        from pzc.publish.report import ReportEntry, report_html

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
        write_file(self._path, report_html(entries, remark=_UNFINISHED * interrupted))
