import subprocess

import pytest

from pzc.cli.main import main


@pytest.fixture
def forking(monkeypatch):
    """The real command has one thread and forks. Here Dask may have left idle threads behind."""
    monkeypatch.setattr("pzc.api.limits.can_fork", lambda: True)
    monkeypatch.setattr("pzc.workers.pool.can_fork", lambda: True)


@pytest.fixture
def pzc(capfd, tmp_path, monkeypatch, forking):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*words):
        status = main(list(map(str, words)))
        output, complaints = capfd.readouterr()
        assert "E0799" not in output + complaints, output + complaints
        return subprocess.CompletedProcess(words, status, output, complaints)

    return call
