"""`deduce` as its users meet it: the JSON, the words, the pictures, the limits and `--watch`."""

import signal

import pytest
from commands import (
    ENDLESS,
    MULTIPLE,
    NONE,
    UNIQUE,
    document,
    results,
    run,
    start,
    tally,
    write,
)

import pzc
from pzc.analysis.deduction import deduce
from pzc.analysis.incremental import Effort
from pzc.pictures.layout.inks import FLAG

LOOSE = tally("loose", "1 1 0", "1 1")


def deduced(*lines, **options):
    text = "pz 1\npuzzle:\n" + "".join(f"    {line}\n" for line in lines)
    return pzc.deduce(pzc.loads(text), **options)


def gated(size):
    """The coin is free. Only a pigeonhole argument shows that the gate is shut."""
    return document(f"""\
puzzle "gated":
    board: {size + 1}x{size}
    answer coin: bool
    answer gate: bool
    hidden sits: cell -> bool
    rule housed: for row in rows: not gate or any(sits[row])
    rule alone: for column in columns for a in column for b in column if a < b:
        not (sits[a] and sits[b])
""")


def test_it_gives_each_value_that_some_solution_has():
    found = pzc.deduce(pzc.loads(document(LOOSE)))
    assert (found.status, found.undecided) == ("multiple", [])
    either = dict.fromkeys(["r1c1", "r1c2", "r2c1", "r2c2"], [False, True])  # noqa: RUF024
    assert found.possible == {"shaded": either | {"r3c1": [False], "r3c2": [False]}}
    assert "`shaded` is forced at 2 of 6 places, open at 4." in str(found)
    assert "│ •  • │" in str(found) and "surely unshaded" in found.svg


def test_lines_are_told_by_their_edges():
    found = pzc.deduce("https://puzz.link/p?slither/2/1/3d").possible["loop"]
    assert found.pop("r1c1/r1c2") == [False]
    sides = ["r1c1/n", "r1c1/w", "r1c1/s", "r1c2/n", "r1c2/e", "r1c2/s"]
    assert found == {side: [True] for side in sides}


def test_a_link_out_of_the_board_is_an_edge_and_a_leap_is_its_ends():
    found = deduced("board: 1x1", "answer path: lines(cells or outside)").possible["path"]
    assert set(found) == {f"r1c1/{way}" for way in "nesw"}
    found = deduced("board: 1x3", "answer path: lines(cells, by: [(first(cells), last(cells))])")
    assert found.possible == {"path": {"r1c1-r1c3": [False, True]}}


def test_a_partition_is_told_by_its_borders():
    rule = "rule r: size(region[first(cells)]) == 2"
    found = deduced("board: 1x4", "answer region: partition", rule).possible["region"]
    assert found == {"r1c1/r1c2": [False], "r1c2/r1c3": [True], "r1c3/r1c4": [False, True]}


def test_lines_that_differ_only_in_how_they_meet_are_several_solutions():
    found = deduced(
        "board: 3x3",
        "answer path: lines(cells, twice: cells)",
        "rule r: for c in cells: degree(path, c) == [0, 0, 0, 1, 4][size(neighbours(c)) + 1]",
    )
    assert found.status == "multiple"
    assert all(len(values) == 1 for values in found.possible["path"].values())
    assert found.data["crossings"] == {"path": {"r2c2": ["r2c1", "r2c3", "r3c2"]}}
    assert "more than one way" in str(found)


@pytest.mark.parametrize(
    ("puzzle", "code", "status", "words"),
    [
        (UNIQUE, 0, "unique", "has one solution"),
        (MULTIPLE, 0, "multiple", "more than one solution"),
        (NONE, 1, "none", "has no solution"),
    ],
)
def test_the_command_prints_words_or_json(tmp_path, puzzle, code, status, words):
    path = write(tmp_path / "a.pz", document(puzzle))
    done = run("deduce", path)
    assert done.returncode == code and words in done.stdout and "┌" in done.stdout
    done = run("deduce", path, "--json", "-o", tmp_path / "a.svg")
    assert done.returncode == code
    assert results(done.stdout) == [pzc.deduce(path).data]
    assert results(done.stdout)[0]["status"] == status
    assert (tmp_path / "a.svg").read_text().startswith("<svg")


def test_what_the_conflicts_leave_is_undecided(tmp_path):
    path = write(tmp_path / "a.pz", gated(6))
    assert pzc.deduce(path).possible == {"coin": {"": [False, True]}, "gate": {"": [False]}}
    found = pzc.deduce(path, conflicts=1)
    assert (found.status, found.undecided) == ("multiple", [""])
    assert found.possible == {"coin": {"": [False, True]}, "gate": {}}
    assert found.data["untested"] == {"gate": {"": {"possible": [False], "unknown": [True]}}}
    done = run("deduce", path, "--conflicts", 1)
    assert done.returncode == 3 and "`gate` is undecided" in done.stdout


def test_when_time_runs_out_it_gives_what_was_proved(tmp_path):
    path = write(tmp_path / "a.pz", gated(14))
    done = run("deduce", path, "--json", "--timeout", 2)
    assert done.returncode == 3 and "--timeout" in done.stderr
    for data in (*results(done.stdout), pzc.deduce(path, timeout=2).data):
        assert data["possible"] == {"coin": {"": [False, True]}, "gate": {}}
        assert list(data["untested"]) == ["gate"]


def test_with_no_solution_in_time_everything_is_undecided():
    found = pzc.deduce(pzc.loads(document(ENDLESS)), timeout=2)
    assert (found.status, found.possible, len(found.undecided)) == ("timeout", {"sits": {}}, 420)
    assert "?: undecided" in str(found)


def test_every_report_on_the_way_is_true(monkeypatch):
    monkeypatch.setattr("pzc.analysis.deduction._REPORT_SHARE", -1)
    puzzle, reports = pzc.load("https://puzz.link/p?slither/3/3/3h1g2i")._model, []
    final = deduce(puzzle, Effort(), reports.append)
    assert final.status == "multiple" and len(reports) > 5
    for report in reports:
        for key, left in report.possible["loop"].items():
            seen = set(left) - set(report.untested.get(("loop", key), ()))
            assert seen <= set(final.possible["loop"][key]) <= set(left)


def test_watch_follows_each_save_and_outlives_a_mistake(tmp_path):
    path = write(tmp_path / "a.pz", document(MULTIPLE))
    with start("deduce", path, "--watch", "--json") as process:

        def wait():
            lines = iter(process.stderr.readline, "")
            return "".join(iter(lines.__next__, "Watching for changes; Ctrl-C stops.\n"))

        try:
            assert not wait() and results(process.stdout.readline())[0]["status"] == "multiple"
            write(path, "pz 1\npuzzle is\n")
            assert "error" in wait()
            write(path, document(UNIQUE))
            assert results(process.stdout.readline())[0]["status"] == "unique"
        finally:
            process.send_signal(signal.SIGINT)
            process.communicate()  # closing its pipes first would end it another way
    assert process.returncode == 130


def test_explain_shows_what_is_forced_and_marks_all_that_is_open():
    lines = "board: 3x3", "answer digit: cell -> 1..3", "rule r: digit[first(cells)] < 3"
    puzzle = pzc.loads("pz 1\npuzzle:\n" + "".join(f"    {line}\n" for line in lines))
    svg = pzc.explain(puzzle).svg
    assert "all solutions" in svg and "Small print" in svg
    outlines = next(line for line in svg.splitlines() if FLAG in line)
    assert outlines.count("M") == 9
