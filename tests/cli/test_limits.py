"""What lies within a limit works, and what lies past it is refused under caps on CPU and memory."""

import sys
import time

import pytest
from commands import ENDLESS, UNIQUE, document, run, run_hurried, write

from pzc import PzError, render
from pzc.grammar.nesting import MAX_NESTING
from pzc.grammar.text import MAX_BYTES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps need Linux")


def capped(*words):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    return run(*words, preexec_fn=cap)


def puzzle(*items, board="2x2"):
    lines = (f"board: {board}", "answer shaded: cell -> bool", "rule all: shaded == cells", *items)
    return "puzzle:\n" + "".join(f"    {line}\n" for line in lines)


def chain(first, step, length=60):
    return first + "\n" + "".join(step.format(new=n + 1, old=n) + "\n" for n in range(length))


DEFS = (
    "pz 1\ndef same(x) = x\ndef many = 1..1500000\n"
    + chain("def power0(x) = x * x", "def power{new}(x) = power{old}(x) * power{old}(x)")
    + chain("def long0 = [1]", "def long{new} = long{old} + long{old}")
    + chain("def tree0 = [1]", "def tree{new} = [tree{old}, tree{old}]")
)
RUNAWAYS = {
    "range": "size(1..1000000000000)",
    "choices": "size(choices([1..9 for n in 1..30]))",
    "pairs": "size(pairs(1..6000))",
    "windows": "size(windows(1..100000, 50000))",
    "polyominoes": "size(polyominoes(40))",
    "product": "product(1..10000)",
    "power": "power60(3)",
    "doubled number": "size(scan(1..100000, 1, (a, b) => a + a))",
    "doubled list": "size(long60)",
    "doubled tree": "size(set([tree60]))",
    "wrapped list": "size(set(scan(1..100000, 1, (a, b) => [a])))",
}


def test_a_layer_with_too_many_values_is_refused_before_it_is_made(tmp_path):
    text = "pz 1\npuzzle:\n    board: 200x200\n    answer s: cell -> 1..1000000\n"
    done = capped("count", write(tmp_path / "a.pz", text))
    assert done.returncode == 2 and done.stderr.startswith("error[E0510]")


@pytest.mark.parametrize("name", RUNAWAYS)
@pytest.mark.parametrize(
    ("command", "item"), [("count", "rule r: {} > 0"), ("render", "given g: cell -> int = {}")]
)
def test_the_grounder_and_the_evaluator_refuse_a_runaway(tmp_path, command, item, name):
    done = capped(command, write(tmp_path / "a.pz", DEFS + puzzle(item.format(RUNAWAYS[name]))))
    assert done.returncode == 2
    assert done.stderr.startswith(("error[E0510]", "error[E0502]", "error[E0109]"))
    assert "a.pz:" in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        ["check", "--memory", "0"],
        ["solve"],
        ["explain"],
        ["minimize"],
        ["compile"],
        ["convert", "--to", "penpa", "--answer-check"],
        ["generate", "--size", "2x2", "--memory", "0"],
    ],
    ids=lambda words: words[0],
)
def test_every_command_keeps_the_budget(tmp_path, words):
    loops = "rule r: for a in 1..1000 for b in 1..1000 for c in 1..1000: a + b + c > 0"
    path = write(tmp_path / "a.pz", "pz 1\n" + puzzle(loops, "clue n at cell = row(cell)"))
    done = capped(*words, path, "--budget", "20000")
    assert done.returncode == 2
    assert "takes more than 20,000 steps" in done.stdout + done.stderr


def test_the_evaluator_counts_loops_and_calls(tmp_path, monkeypatch):
    monkeypatch.setattr("pzc.compiler.evaluate.work.DEFAULT_BUDGET", 20000)
    calls = chain("def f0(x) = x", "def f{new}(x) = f{old}(2 * x) + f{old}(2 * x + 1)")
    for value in ("f60(1)", "sum(a + b + c for a in 1..999 for b in 1..999 for c in 1..999)"):
        write(tmp_path / "a.pz", "pz 1\n" + calls + puzzle(f"given g: cell -> int = {value}"))
        with pytest.raises(PzError, match="takes more than 20,000 steps"):
            render(tmp_path / "a.pz")


def test_the_budget_can_be_raised(pzc, tmp_path):
    write(tmp_path / "a.pz", "pz 1\n" + puzzle("rule r: size(1..2100000) > 0"))
    assert "--budget" in pzc("count", "a.pz").stderr
    assert pzc("count", "a.pz", "--budget", "11000000").stdout == "1\n"


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("abs(", ")"), ("same(", ")"), ("", ".abs"), ("", ".same"), ("", " + 1"), ("0 - (", ")")],
)
def test_rules_nest_up_to_the_limit(pzc, tmp_path, opening, closing):
    for depth, output in ((MAX_NESTING - 1, "1\n"), (MAX_NESTING + 1, "")):
        rule = f"rule r: 1000 > {opening * depth}1{closing * depth}"
        write(tmp_path / "a.pz", "pz 1\ndef same(x) = x\n" + puzzle(rule))
        done = pzc("count", "a.pz")
        assert done.stdout == output and ("E0109" in done.stderr) == (not output)


@pytest.mark.parametrize(
    ("command", "item"), [("count", "rule r: f99(1) > 0"), ("render", "given g: int = f99(1)")]
)
def test_deep_defs_that_call_deep_defs_are_refused(tmp_path, command, item):
    defs = chain("def f0(x) = x", "def f{new}(x) = " + "abs(" * 99 + "f{old}(x)" + ")" * 99, 99)
    done = capped(command, write(tmp_path / "a.pz", "pz 1\n" + defs + puzzle(item)))
    assert done.stderr.startswith("error[E0109]")


def test_data_nests_up_to_the_limit(pzc, tmp_path):
    for depth, status in ((MAX_NESTING, 0), (MAX_NESTING + 1, 2)):
        pinned = f"solution:\n        n: {'(' * depth}1{')' * depth}"
        write(tmp_path / "a.pz", "pz 1\n" + puzzle("answer n: 1..2", pinned))
        done = pzc("convert", "a.pz", "--to", "pz")
        assert done.returncode == status and ("(" * depth in done.stdout or "E0212" in done.stderr)


def test_boards_up_to_the_limit(tmp_path):
    assert (
        capped("count", write(tmp_path / "a.pz", "pz 1\n" + puzzle(board="256x256"))).stdout
        == "1\n"
    )
    for board in ("257x1", "1x257", "99999999x99999999"):
        done = capped("count", write(tmp_path / "a.pz", "pz 1\n" + puzzle(board=board)))
        assert done.stderr.startswith("error[E0212]")


@pytest.mark.parametrize("name", ["a.pz", "a.txt"])
def test_files_up_to_the_limit(tmp_path, name):
    text = document(UNIQUE).ljust(MAX_BYTES, "#")
    assert capped("count", write(tmp_path / name, text)).stdout == "1\n"
    assert capped("count", write(tmp_path / name, text + "#")).stderr.startswith("error[E0102]")


def test_an_import_cycle_is_named(tmp_path):
    write(tmp_path / "b.pz", 'pz 1\nimport "a.pz"\n')
    done = capped("count", write(tmp_path / "a.pz", 'pz 1\nimport "b.pz"\n' + puzzle()))
    assert "a.pz -> b.pz -> a.pz" in done.stderr


COMMANDS = [
    "solve a.pz",
    "count a.pz",
    "explain a.pz",
    "minimize a.pz",
    "render a.pz",
    "convert a.pz --to pz",
    "convert a.pz --to penpa",
    "compile a.pz",
    "decode a.pz a.pz",
    "generate a.pz --size 2x2",
    "genres a.pz",
]


@pytest.mark.parametrize("words", COMMANDS)
@pytest.mark.parametrize(
    ("reading", "option", "code", "status"),
    [
        (lambda *_: time.sleep(600), "--timeout=0.2", "E0710", 3),
        (lambda *_: bytes(1 << 30), "--memory=100M", "E0711", 2),
        (lambda *_: bytes(5 << 30), "--timeout=600", "E0711", 2),
    ],
    ids=["time", "memory", "default memory"],
)
def test_every_command_reads_under_the_limits(
    pzc, tmp_path, monkeypatch, words, reading, option, code, status
):
    write(tmp_path / "a.pz", document(UNIQUE))
    monkeypatch.setattr("pzc.compiler.load.document.file_source", reading)
    done = pzc(*words.split(), option)
    assert (done.returncode, done.stdout) == (status, "") and code in done.stderr
    assert "(default: 600)" in pzc(words.split()[0], "--help").stdout


def test_a_puzzle_that_times_out_does_not_stop_the_next(tmp_path):
    write(tmp_path / "a.pz", document(ENDLESS, UNIQUE))
    done = run_hurried("count", tmp_path / "a.pz")
    assert done.returncode == 3 and done.stdout.endswith('"one"\n1\n')
