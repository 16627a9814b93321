"""The command as a process: signals, pipes, terminals, and what it imports."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from xml.etree import ElementTree

import pytest
from commands import (
    ENDLESS,
    LINK,
    RULES,
    UNIQUE,
    cpu_ticks,
    descendants,
    document,
    is_running,
    results,
    run,
    start,
    wait_until,
    write,
)

from pzc.compiler.load.library import FOLDER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


@contextmanager
def running(*words, **options):
    # A test run in the background would pass on its indifference to Ctrl-C.
    def heed():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with start(*words, preexec_fn=heed, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_keeps_the_results_and_leaves_no_process(tmp_path, number):
    write(tmp_path / "a.pz", document(UNIQUE, ENDLESS, ENDLESS, UNIQUE))
    with running("check", "--json", "-j2", "--junit", "out.xml", "a.pz", cwd=tmp_path) as process:
        first = process.stdout.readline()
        workers = wait_until(lambda: (found := descendants(process.pid))[1:] and found)
        process.send_signal(number)
        assert process.communicate(timeout=600) == ("", "")
    assert process.returncode == 130
    assert results(first)[0]["status"] == "unique"
    assert not any(map(is_running, workers))
    assert ElementTree.parse(tmp_path / "out.xml").find("testsuite").get("tests") == "1"
    assert "interrupted" in (tmp_path / "out.xml").read_text()


@pytest.mark.parametrize(
    ("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 130), (signal.SIGKILL, -9)]
)
@pytest.mark.parametrize("command", ["solve", "count", "explain"])
def test_no_solver_program_outlives_a_command(tmp_path, command, number, status):
    write(tmp_path / "a.pz", document(UNIQUE))
    with running(command, "a.pz", "--backend", "dimacs:sleep 600", cwd=tmp_path) as process:
        started = wait_until(lambda: (found := descendants(process.pid))[1:] and found)
        process.send_signal(number)
        assert process.communicate(timeout=600) == ("", "") and process.returncode == status
    wait_until(lambda: not any(map(is_running, started)))


@pytest.mark.parametrize(("platform", "fork"), [("win32", False), ("darwin", True)])
def test_workers_do_not_outlive_a_killed_parent_without_linux_s_signal(tmp_path, platform, fork):
    pretence = f"import sys, subprocess, socket, selectors, signal; sys.platform = {platform!r}\n"
    write(tmp_path / "sitecustomize.py", pretence)
    code = f"import time, pzc.workers as w;list(w.Pool(time.sleep, 2, fork={fork}).run([600, 600]))"
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", code], env=env) as parent:
        try:  # two workers, and a guardian for each
            started = wait_until(lambda: (found := descendants(parent.pid))[3:] and found)
        finally:
            parent.kill()
    wait_until(lambda: not any(map(is_running, started)))


def test_a_killed_worker_is_an_error_for_its_puzzle_alone(tmp_path):
    write(tmp_path / "a.pz", document(UNIQUE, ENDLESS, UNIQUE))
    with running("check", "--json", "-j1", "a.pz", cwd=tmp_path) as process:
        first = process.stdout.readline()
        (worker,) = descendants(process.pid)
        idle = cpu_ticks(worker)
        wait_until(lambda: cpu_ticks(worker) > idle + 20)  # it is at work on the second puzzle
        os.kill(worker, signal.SIGKILL)
        found = results(first + process.stdout.read())
        assert process.wait(600) == 2
    assert [result["status"] for result in found] == ["unique", "error", "unique"]
    assert "SIGKILL" in found[1]["error"]


@pytest.mark.parametrize("words", [["check", LINK], ["genres"], ["compile", LINK]])
def test_a_closed_pipe_is_quiet(words):
    reading, writing = os.pipe()
    os.close(reading)
    with running(*words, stdout=writing) as process:
        os.close(writing)
        assert (process.stderr.read(), process.wait(600)) == ("", 141)


def test_a_full_disk_is_said():
    with open("/dev/full", "w") as full, running("genres", stdout=full) as process:
        assert process.stderr.read() == "error[E0705]: No space left on device\n"
        assert process.wait(600) == 2


def test_unbuffered_output_is_whole_or_an_error(tmp_path):
    import resource

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 12, 1 << 12))

    words = ["compile", write(tmp_path / "a.pz", "pz 1\npuzzle is sudoku:\n    board: 9x9\n")]
    env = os.environ | {"PYTHONUNBUFFERED": "1"}
    with open(tmp_path / "a.cnf", "w") as file:
        process = start(*words, stdout=file, env=env, preexec_fn=fill_up)
        assert "E0705" in process.communicate()[1] and process.returncode == 2
    with running(*words, env=env) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait(600)) == ("", 141)


def test_a_progress_bar_is_drawn_only_on_a_terminal():
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    env = {**os.environ, "TERM": "xterm"}
    with running("check", "--json", LINK, LINK, stderr=terminal, env=env) as process:
        os.close(terminal)
        assert len(results(process.stdout.read())) == 2
    drawn = b""
    with suppress(OSError), open(screen, "rb", buffering=0) as stream:
        while chunk := stream.read(4096):
            drawn += chunk
    assert b" 1/2" in drawn and drawn.endswith(b" \r")
    assert run("check", LINK, LINK).stderr == ""


def test_watch_follows_files_imports_and_new_files(tmp_path):
    rules = write(tmp_path / "rules.pz", "pz 1\n" + RULES)
    write(tmp_path / "set/a.pz", 'pz 1\nimport "../rules.pz"\n' + UNIQUE)
    with running("check", "--json", "--watch", "set", cwd=tmp_path) as process:

        def next_round(size):
            found = [results(process.stdout.readline())[0]["status"] for _ in range(size)]
            assert "Watching" in process.stderr.readline()
            return found

        def save(path, text):
            write(tmp_path / "draft", text).replace(path)

        assert next_round(1) == ["unique"]
        save(rules, "pz 1\n" + RULES + "    rule bare: not any(shaded[cells])\n")
        assert next_round(1) == ["none"]
        save(rules, "pz 1\ngenre (")
        assert next_round(1) == ["error"]
        save(rules, "pz 1\n" + RULES)
        assert next_round(1) == ["unique"]
        save(tmp_path / "set/b.pz", 'pz 1\nimport "../later.pz"\n' + UNIQUE)
        assert next_round(2) == ["unique", "error"]
        save(tmp_path / "later.pz", "pz 1\n" + RULES)
        assert next_round(2) == ["unique", "unique"]
        save(tmp_path / "later.pz", "")
        assert next_round(2) == ["unique", "error"]
        (tmp_path / "draft").symlink_to(rules)
        (tmp_path / "draft").replace(tmp_path / "later.pz")
        assert next_round(2) == ["unique", "unique"]
        bare = write(tmp_path / "bare.pz", "pz 1\n" + RULES + "    rule never: false\n")
        (tmp_path / "draft").symlink_to(bare)
        (tmp_path / "draft").replace(tmp_path / "later.pz")
        assert next_round(2) == ["unique", "none"]
        process.send_signal(signal.SIGINT)
        assert process.wait(600) == 130


def test_watch_follows_the_library(tmp_path):
    library = tmp_path / "library"
    shutil.copytree(FOLDER, library)
    moved = f"import pzc.genres; pzc.genres.__file__ = {str(library / '__init__.py')!r}\n"
    write(tmp_path / "sitecustomize.py", moved)
    genre = write(library / "shading/tally.pz", "pz 1\n" + RULES)
    path = write(tmp_path / "a.pz", "pz 1\n" + UNIQUE)
    env = os.environ | {"PYTHONPATH": str(tmp_path)}
    with running("check", "--json", "--watch", path, env=env) as process:
        assert results(process.stdout.readline())[0]["status"] == "unique"
        write(tmp_path / "draft", "pz 1\n" + RULES + "    rule never: false\n").replace(genre)
        assert results(process.stdout.readline())[0]["status"] == "none"


def imported_by(code):
    code += "; import sys; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return set(done.stderr.split())


def test_nothing_heavy_is_imported_needlessly():
    assert {name for name in imported_by("import pzc") if "pzc." in name} == {"pzc.version"}
    checking = imported_by(f"from pzc.cli.main import main; assert main(['check', {LINK!r}]) == 0")
    assert not checking & {"tqdm", "watchfiles", "pzc.formats.penpa", "pzc.analysis.explain"}
    assert not checking & {"networkx", "pysat.solvers", "pysmt", "distributed", "multiprocessing"}
