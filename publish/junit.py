"""JUnit XML, which CI systems display."""

import tempfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from pzc.grammar.escaping import xml_safe


class Suite:
    """A test suite. Its cases wait on disk until the totals are known, so memory stays flat."""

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
        case = Element("testcase", classname=group, name=name, time=f"{seconds:.3f}")
        if problem := failure or error:
            tag = "failure" if failure else "error"
            self._totals[tag + "s"] += 1
            SubElement(case, tag, type=problem, message=details.partition("\n")[0]).text = details
        if remarks:
            SubElement(case, "system-err").text = remarks
        self._totals["tests"] += 1
        self._seconds += seconds
        self._cases.write(_xml(case) + "\n")

    def pieces(self, remark: str = "") -> Iterator[str]:
        """The text of the file, in pieces."""
        root, totals = Element("testsuites"), {name: str(n) for name, n in self._totals.items()}
        suite = SubElement(root, "testsuite", totals, name=self._name, time=f"{self._seconds:.3f}")
        SubElement(suite, "cases")
        if remark:
            SubElement(suite, "system-err").text = remark
        head, _, tail = _xml(root).partition("<cases />")
        yield f'<?xml version="1.0" encoding="utf-8"?>\n{head}\n'
        self._cases.seek(0)
        yield from self._cases
        yield tail + "\n"

    def close(self) -> None:
        self._cases.close()


def _xml(element: Element) -> str:
    return xml_safe(tostring(element, encoding="unicode"))
