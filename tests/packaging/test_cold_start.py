"""Libraries for plumbing are loaded only when they are needed."""

import subprocess
import sys

import pytest
from commands import LINK


@pytest.mark.parametrize("command", ["check", "solve"])
def test_a_plain_run_loads_no_library_that_it_does_not_use(command):
    words = [sys.executable, "-X", "importtime", "-m", "pzc", command, LINK]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "pzc.cli" in loaded
    assert loaded.isdisjoint(
        {"wcwidth", "jinja2", "pygls", "pygments", "pzc.lsp", "xml.etree.ElementTree"}
    )
