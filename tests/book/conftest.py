import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from commands import write
from needs import need_module, need_program

from pzc.cli.main import main


class Printed(NamedTuple):
    status: int
    errors: str

    def pages(self, name):
        """The text of each page, with single spaces."""
        words = ["pdftotext", "-raw", f"out/{name}.pdf", "-"]
        text = subprocess.check_output(words, encoding="utf-8")
        return [" ".join(page.split()) for page in text.split("\f")[:-1]]

    def text(self, name):
        return " ".join(self.pages(name))

    def bytes(self, name):
        return Path(f"out/{name}.pdf").read_bytes()


@pytest.fixture
def book(capfd, tmp_path, monkeypatch):
    """Writes files into the folder `cup`, and prints it into `out`."""
    need_module("typst")
    need_program("pdftotext")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pzc.workers.pool.can_fork", lambda: True)

    def call(files, *words, status=0):
        for name, text in files.items():
            write(Path("cup", name), text)
        printed = Printed(main(["book", "cup", "-o", "out", *words]), capfd.readouterr().err)
        assert printed.status == status and "E0799" not in printed.errors, printed.errors
        return printed

    return call
