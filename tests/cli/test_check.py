import sys
from collections import Counter
from xml.etree import ElementTree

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
    pinning,
    results,
    run,
    run_hurried,
    write,
)
from needs import need_backend

from pzc.backends import all_backends

RIGHT, WRONG = UNIQUE + pinning("# #", "# ."), UNIQUE + pinning("# #", ". #")


def test_json_follows_the_contract(tmp_path):
    write(tmp_path / "all.pz", document(UNIQUE, MULTIPLE, NONE, MALFORMED, ENDLESS))
    done = run_hurried("check", "--json", "all.pz", "--jobs", "2", LINK, cwd=tmp_path)
    found = {result.get("title"): result for result in results(done.stdout)}
    assert len(results(done.stdout)) == 6
    assert {title: (r["status"], len(r["solutions"])) for title, r in found.items()} == {
        "one": ("unique", 1),
        "two": ("multiple", 2),
        "zero": ("none", 0),
        "bad": ("error", 0),
        "endless": ("timeout", 0),
        None: ("unique", 1),
    }
    one = found["one"]
    assert one.pop("cpu_s") > 0
    assert one == {
        "input": "all.pz",
        "genre": "tally",
        "status": "unique",
        "solutions": [UNIQUE_LAYERS],
        "title": "one",
        "number": 1,
    }
    assert found["two"]["solutions"][0] != found["two"]["solutions"][1]
    assert "all.pz:" in found["bad"]["error"] and found["bad"]["genre"] == "tally"
    assert (found[None]["input"], found[None]["genre"]) == (LINK, "slitherlink")


@pytest.mark.parametrize(
    ("puzzles", "status"),
    [
        ([UNIQUE, RIGHT], 0),
        ([UNIQUE, MULTIPLE], 1),
        ([NONE, ENDLESS], 1),
        ([WRONG], 1),
        ([MALFORMED, MULTIPLE], 2),
        ([], 2),
        ([UNIQUE, ENDLESS], 3),
    ],
)
def test_exit_status(tmp_path, puzzles, status):
    write(tmp_path / "a.pz", document(*puzzles))
    assert run_hurried("check", tmp_path / "a.pz").returncode == status


def test_a_solver_that_never_ends_is_stopped(pzc, tmp_path):
    write(tmp_path / "a.pz", document(ENDLESS))
    done = pzc("check", "--json", "--timeout", "0.5", "a.pz")
    assert done.returncode == 3 and results(done.stdout)[0]["error"] == "no result within 0.5 s"


def test_a_pinned_solution_is_compared(pzc, tmp_path):
    write(tmp_path / "a.pz", document(RIGHT, WRONG, NONE + pinning("# #", ". ."), UNIQUE))
    found = results(pzc("check", "--json", "-j1", "a.pz").stdout)
    assert [(r["status"], r.get("matches_pinned")) for r in found] == [
        ("unique", True),
        ("unique", False),
        ("none", False),
        ("unique", None),
    ]
    text = pzc("check", "a.pz").stdout
    assert "it is not the pinned `solution:`" in text
    assert text.endswith(": 2 unique, 1 not as pinned, 1 with no solution\n")


def test_two_solutions_are_drawn_together(pzc, tmp_path):
    import pzc as api

    path = write(tmp_path / "a.pz", document(MULTIPLE))
    text = pzc("check", "a.pz").stdout
    assert text.startswith('multiple a.pz "two" [tally, ')
    assert all(line.rstrip() in text for line in api.render(api.check(path), "text").splitlines())


@pytest.mark.parametrize("words", [[], ["-q"], ["--json"], ["-q", "--report", "a.html"]])
def test_a_bad_look_is_an_error_that_leaves_the_verdict(pzc, tmp_path, words):
    write(tmp_path / "a.pz", document(UNIQUE + "    look shaded: sparkle\n"))
    done = pzc("check", "a.pz", *words)
    assert done.returncode == 2 and "has one solution, but its genre has a mistake" in done.stdout
    assert "--json" not in words or results(done.stdout)[0]["status"] == "unique"


def test_folders_lists_and_missing_files(pzc, tmp_path):
    write(tmp_path / "set/rules.pz", "pz 1\n" + RULES)
    write(tmp_path / "set/deep/é.pz", 'pz 1\nimport "../rules.pz"\n' + UNIQUE)
    write(tmp_path / "set/rounds/big.pz", document(NONE))
    write(tmp_path / "set/.hidden/old.pz", document(NONE))
    write(tmp_path / "set/notes.txt", "not looked at")
    (tmp_path / "set/circle").symlink_to(tmp_path / "set")
    (tmp_path / "empty").mkdir()
    listed = f"# mine\r\n\r\n  {LINK}  # again\r\n{LINK}\r\njunk"
    (tmp_path / "links.txt").write_text(listed, encoding="utf-16")
    inputs = ["set", "links.txt", "empty", "lost.pz", "lost.txt"]
    done = pzc("check", "--json", "--exclude", "set/rounds", *inputs)
    assert Counter((r["input"], r["status"]) for r in results(done.stdout)) == {
        ("set/deep/é.pz", "unique"): 1,
        (LINK, "unique"): 2,
        ("junk", "error"): 1,
        ("empty", "error"): 1,
        ("lost.pz", "error"): 1,
        ("lost.txt", "error"): 1,
    }


@pytest.mark.parametrize("text", [document(UNIQUE, UNIQUE), f"{LINK}\n{LINK}\n"])
def test_standard_input(text):
    done = run("check", "--json", "-", input=text)
    assert [result["status"] for result in results(done.stdout)] == ["unique"] * 2


@pytest.mark.parametrize("backend", list(all_backends()))
def test_every_backend_gives_the_same_verdicts(pzc, tmp_path, backend):
    need_backend(backend)
    write(tmp_path / "a.pz", document(UNIQUE, MULTIPLE, NONE))
    found = results(pzc("check", "--json", "-j1", "--backend", backend, "a.pz", LINK).stdout)
    assert [result["status"] for result in found] == ["unique", "multiple", "none", "unique"]
    assert found[0]["solutions"] == [UNIQUE_LAYERS]


def test_a_solver_that_fails_on_the_second_solve_gives_no_verdict(pzc, tmp_path):
    script = """
import os, sys
from pysat.formula import CNF
from pysat.solvers import Solver
if not os.path.exists("once"):
    open("once", "w").close()
    with Solver(bootstrap_with=CNF(from_fp=sys.stdin)) as solver:
        solver.solve()
        print("s SATISFIABLE\\nv", *solver.get_model(), 0)
"""
    write(tmp_path / "once.py", script)
    write(tmp_path / "a.pz", document(MULTIPLE))
    done = pzc("check", "--json", "--backend", f"dimacs:{sys.executable} once.py", "a.pz")
    (result,) = results(done.stdout)
    assert (result["status"], result["solutions"], done.returncode) == ("error", [], 2)


def test_the_grounding_budget_can_be_set(pzc, tmp_path):
    write(tmp_path / "a.pz", document(MULTIPLE))
    done = pzc("check", "--budget", "1", "a.pz")
    assert done.returncode == 2 and "--budget" in done.stdout


def test_junit_and_report(tmp_path):
    odd = UNIQUE.replace('"one"', '"<b> & ]]>"')
    write(tmp_path / "a.pz", document(odd, WRONG, MULTIPLE, MALFORMED, ENDLESS))
    run_hurried("check", "a.pz", "--junit", "out.xml", "--report", "out.html", cwd=tmp_path)
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(name) for name in ("tests", "failures", "errors")] == ["5", "2", "2"]
    assert {case.get("name"): [(x.tag, x.get("type")) for x in case] for case in suite} == {
        'a.pz #1 "<b> & ]]>"': [],
        'a.pz #2 "one"': [("failure", "wrong")],
        'a.pz #3 "two"': [("failure", "multiple")],
        'a.pz #4 "bad"': [("error", "error")],
        'a.pz #5 "endless"': [("error", "timeout")],
    }
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert "1 of 5 puzzles unique" in page and page.count("<img") == 3


@pytest.mark.parametrize("option", ["--junit", "--report"])
def test_a_record_never_replaces_an_input(pzc, tmp_path, option):
    links = write(tmp_path / "links.txt", LINK)
    done = pzc("check", "links.txt", option, "./links.txt")
    assert done.returncode == 2 and "E0706" in done.stderr
    assert links.read_text() == LINK


@pytest.mark.parametrize(
    "words", [["--jobs", "0"], ["--timeout", "nan"], ["--memory", "lots"], ["--what"]]
)
def test_bad_options(pzc, words):
    done = pzc("check", LINK, *words)
    assert done.returncode == 2 and words[0] in done.stderr and not done.stdout
