"""JUnit XML, which CI systems display."""

import re
import tempfile
from collections.abc import Iterator
from html import escape

_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Suite:
    """Cases wait on disk for the totals, which come first in the file, so memory stays flat."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._cases = tempfile.TemporaryFile("w+", encoding="utf-8")  # noqa: SIM115
        self._totals = {"tests": 0, "failures": 0, "errors": 0}
        self._seconds = 0.0

    def add(
        self,
        name: str,
        group: str,
        seconds: float,
        *,
        failure: str | None = None,
        error: str | None = None,
        details: str = "",
        remarks: str = "",
    ) -> None:
        """`failure` is the type of a test that ran and failed; `error`, of one that could not."""
        inside = ""
        if problem := failure or error:
            tag = "failure" if failure else "error"
            self._totals[tag + "s"] += 1
            message = _text(details.partition("\n")[0])
            inside = f'<{tag} type="{_text(problem)}" message="{message}">{_text(details)}</{tag}>'
        inside += _remark(remarks)
        self._totals["tests"] += 1
        self._seconds += seconds
        fields = f'classname="{_text(group)}" name="{_text(name)}" time="{seconds:.3f}"'
        self._cases.write(f"<testcase {fields}>{inside}</testcase>\n")

    def pieces(self, remark: str = "") -> Iterator[str]:
        totals = " ".join(f'{name}="{count}"' for name, count in self._totals.items())
        fields = f'name="{_text(self._name)}" {totals} time="{self._seconds:.3f}"'
        yield f'<?xml version="1.0" encoding="utf-8"?>\n<testsuites>\n<testsuite {fields}>\n'
        self._cases.seek(0)
        yield from self._cases
        yield _remark(remark) + "</testsuite>\n</testsuites>\n"

    def close(self) -> None:
        self._cases.close()


def _remark(text: str) -> str:
    return text and f"<system-err>{_text(text)}</system-err>"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))
