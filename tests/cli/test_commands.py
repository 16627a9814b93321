"""solve, count, render, convert, genres and backends."""

import json
import os

import pytest
from commands import (
    ENDLESS,
    LINK,
    MALFORMED,
    MULTIPLE,
    NONE,
    RULES,
    UNIQUE,
    UNIQUE_LAYERS,
    document,
    results,
    write,
)
from needs import need_module

from pzc import __version__
from pzc.cli.main import COMMANDS, main
from pzc.outputs.files import write_file


@pytest.fixture(autouse=True)
def files(tmp_path):
    write(tmp_path / "one.pz", document(UNIQUE))
    write(tmp_path / "all.pz", document(UNIQUE, MULTIPLE, NONE))
    write(tmp_path / "endless.pz", document(ENDLESS))


@pytest.mark.parametrize("name", COMMANDS)
def test_help(pzc, name):
    assert f"  {name} " in pzc("--help").stdout
    done = pzc(name, "--help")
    assert done.returncode == 0 and done.stdout.startswith(f"usage: pzc {name}")


def test_version_and_unknown_commands(pzc):
    assert pzc("--version").stdout == f"pzc {__version__}\n"
    assert pzc().returncode == pzc("chekc").returncode == 2


def test_a_fault_in_pzc_is_a_message(capfd, monkeypatch):
    monkeypatch.delenv("PZC_DEBUG", raising=False)
    monkeypatch.setattr("pzc.cli.commands.genres.list_genres", lambda: 1 / 0)
    assert main(["genres"]) == 2
    said = capfd.readouterr().err
    assert said.startswith("error[E0799]: a fault in pzc: ZeroDivisionError")
    assert "Traceback" not in said


FAULTY = [
    "check",
    "solve",
    "count",
    "deduce",
    "steps",
    "grade",
    "explain",
    "minimize",
    "render",
    "compile",
    "convert --to pz",
]


@pytest.mark.usefixtures("forking")
@pytest.mark.parametrize("kind", [KeyError, ValueError, FileNotFoundError])
@pytest.mark.parametrize("words", FAULTY)
def test_a_python_error_is_never_the_author_s_mistake(capfd, monkeypatch, tmp_path, words, kind):
    def fail(*_):
        raise kind("planted")

    monkeypatch.setattr("pzc.compiler.data.read_puzzle", fail)
    assert main([*words.split(), str(tmp_path / "one.pz")]) == 2
    assert f"error[E0799]: a fault in pzc: {kind.__name__}" in "".join(capfd.readouterr())


def test_a_stray_os_error_is_a_fault_in_pzc(capfd, monkeypatch):
    monkeypatch.setattr("pzc.cli.commands.genres.list_genres", lambda: open("lost/lost"))  # noqa: SIM115
    assert main(["genres"]) == 2
    assert capfd.readouterr().err.startswith("error[E0799]")


def test_solve_tells_the_verdict(pzc):
    one, two, zero = (pzc("solve", "all.pz", "--puzzle", which) for which in ("1", "two", "3"))
    assert (one.returncode, one.stderr) == (0, "") and one.stdout.strip()
    assert two.returncode == 0 and "more than one solution" in two.stderr
    assert (zero.returncode, zero.stdout, zero.stderr) == (1, "", "the puzzle has no solution\n")
    assert pzc("solve", "all.pz", "--puzzle", "two", "--first").stderr == ""


def test_solve_writes_each_format(pzc, tmp_path):
    for name in ("out.json", "out.pz", "out.txt", "out.svg"):
        assert pzc("solve", "one.pz", "-o", name).returncode == 0
    assert json.loads((tmp_path / "out.json").read_text()) == UNIQUE_LAYERS
    assert results(pzc("check", "--json", "out.pz").stdout)[0]["matches_pinned"] is True
    assert (tmp_path / "out.txt").read_text("utf-8") == pzc("solve", "one.pz").stdout
    assert "<svg" in (tmp_path / "out.svg").read_text("utf-8")
    assert pzc("render", "out.pz", "--pinned").stdout == pzc("solve", "one.pz").stdout
    assert pzc("render", "out.pz").stdout != pzc("solve", "one.pz").stdout


def test_png(pzc, tmp_path):
    need_module("resvg_py")
    pzc("render", "one.pz", "-o", "out.png")
    assert (tmp_path / "out.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("solve one.pz -o out.doc", "E0708]: the name `out.doc` does not tell what to write"),
        (
            "solve one.pz -o no/out.txt",
            "E0705]: cannot write `no/out.txt`: there is no folder `no`",
        ),
        ("solve one.pz -o one.pz", "E0706]: `one.pz` is an input"),
        ("compile all.pz", "E0708]: `all.pz` holds more than one puzzle"),
        ("count all.pz --puzzle 4", "E0708]: `all.pz` has no puzzle `4`"),
        ("count lost.pz", "E0701]: cannot read lost.pz: no such file or directory"),
        ("render one.pz --pinned", "E0708]: the puzzle has no `solution:`"),
        ("genres sudoko", "E0304]: there is no genre called `sudoko`"),
    ],
)
def test_refusals(pzc, words, message):
    done = pzc(*words.split())
    assert (done.returncode, done.stderr.splitlines()[0]) == (2, "error[" + message)


def test_neither_an_input_nor_its_import_is_overwritten_unasked(pzc, tmp_path):
    rules = write(tmp_path / "rules.pz", "pz 1\n" + RULES)
    own = write(tmp_path / "a.pz", 'pz 1\nimport "rules.pz"\n' + UNIQUE)
    (tmp_path / "alias.pz").symlink_to(own)
    for target in ("a.pz", "alias.pz", "rules.pz"):
        assert pzc("solve", "a.pz", "-o", target).returncode == 2
    assert "solution:" not in own.read_text() + rules.read_text()
    assert pzc("solve", "a.pz", "-o", "a.pz", "--force").returncode == 0
    assert "solution:" in own.read_text("utf-8")


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    def pieces():
        yield "half"
        raise KeyboardInterrupt

    target = write(tmp_path / "only/out.txt", "old")
    with pytest.raises(KeyboardInterrupt):
        write_file(str(target), pieces())
    assert target.read_text() == "old" and os.listdir(target.parent) == ["out.txt"]


def test_count(pzc, tmp_path):
    assert pzc("count", "all.pz").stdout.splitlines()[1::2] == ["1", "2", "0"]
    limited = pzc("count", "all.pz", "--puzzle", "two", "--limit", "1")
    assert limited.stdout == "1\n" and "may be more" in limited.stderr
    write(tmp_path / "mixed.pz", document(MALFORMED, UNIQUE))
    mixed = pzc("count", "mixed.pz")
    assert (mixed.returncode, mixed.stdout.splitlines()[-1]) == (2, "1")


@pytest.mark.parametrize("command", ["count", "solve"])
def test_a_time_out_prints_no_answer(pzc, command):
    done = pzc(command, "endless.pz", "--timeout", "0.2")
    assert (done.returncode, done.stdout) == (3, "")


def test_convert(pzc, tmp_path):
    assert pzc("convert", LINK, "--to", "pz", "-o", "link.pz").returncode == 0
    assert pzc("convert", "link.pz", "--to", "puzzlink").stdout == LINK + "\n"
    assert "#m=solve&p=" in pzc("convert", LINK, "--to", "penpa").stdout
    refused = pzc("convert", "all.pz", "--puzzle", "two", "--to", "penpa", "--answer-check")
    assert refused.returncode == 2 and "E0709" in refused.stderr
    write(tmp_path / "again.pz", pzc("convert", "all.pz", "--to", "pz").stdout)
    assert pzc("count", "again.pz").stdout.splitlines()[1::2] == ["1", "2", "0"]


def test_genres(pzc):
    names = [genre["name"] for genre in json.loads(pzc("genres", "--json").stdout)]
    assert "sudoku" in names and "latin-square" not in names and "prelude" not in names
    assert set(names) <= set(pzc("genres").stdout.split())
    (sudoku,) = json.loads(pzc("genres", "Sudoku", "--json").stdout)
    text = pzc("genres", "sudoku").stdout
    sentences = [sudoku["description"], *sudoku["rules"].values(), *sudoku["clues"].values()]
    assert len(sentences) > 3 and all(sentence and sentence in text for sentence in sentences)


def test_backends(pzc):
    listed = {each["name"]: each for each in json.loads(pzc("backends", "--json").stdout)}
    assert listed["minisat22"]["available"] and {"cadical", "kissat404", "z3"} <= set(listed)
    assert "(default)" in pzc("backends").stdout.splitlines()[0]
