from contextlib import closing
from xml.etree import ElementTree

from pzc.publish.junit import Suite

MARKUP = '<cases /> & "]]>" \''


def test_text_stays_text_and_the_totals_come_first():
    with closing(Suite(MARKUP)) as suite:
        suite.add(MARKUP, "akari", 0.5, failure="multiple", details=f"{MARKUP}\n\x1b\ud800")
        suite.add("b", "akari", 0.25, error="error", remarks=MARKUP)
        suite.add("c", "akari", 0.25)
        (root,) = ElementTree.fromstring("".join(suite.pieces(MARKUP)).encode())
    totals = {"tests": "3", "failures": "1", "errors": "1", "time": "1.000"}
    assert root.attrib == {"name": MARKUP, **totals}
    assert [case.get("name") for case in root.iter("testcase")] == [MARKUP, "b", "c"]
    failure = root.find("testcase/failure")
    assert (failure.get("message"), failure.text) == (MARKUP, f"{MARKUP}\n\ufffd\ufffd")
    assert [node.text for node in root.iter("system-err")] == [MARKUP, MARKUP]
