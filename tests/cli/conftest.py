import subprocess

import pytest

from pzc.cli.main import main


@pytest.fixture
def pzc(capfd, tmp_path, monkeypatch):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*words):
        status = main(list(map(str, words)))
        output, complaints = capfd.readouterr()
        assert "E0799" not in output + complaints, output + complaints
        return subprocess.CompletedProcess(words, status, output, complaints)

    return call
