"""`pzc init`, and the hook and Makefile that it writes, under the real git and make."""

import os
import subprocess
from pathlib import Path

import pytest
from commands import MULTIPLE, RULES, UNIQUE, document, results, write
from needs import need_program

import pzc as api


@pytest.fixture(autouse=True)
def _plain_git(monkeypatch, tmp_path):
    need_program("git")
    for name in [name for name in os.environ if name.startswith(("GIT_", "MAKE"))]:
        monkeypatch.delenv(name)
    settings = write(tmp_path / ".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(settings))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))


def call(*words, cwd=".", fails=False):
    done = subprocess.run(words, cwd=cwd, capture_output=True, text=True, timeout=600)
    assert bool(done.returncode) == fails, done.stdout + done.stderr
    return done.stdout + done.stderr


def test_a_change_to_the_house_rules_fails_the_hook_and_make(pzc, monkeypatch):
    need_program("make")
    assert pzc("init", "my corpus").returncode == 0
    monkeypatch.chdir("my corpus")
    assert "1 unique" in call("make", "check-unique", "ARGS=--require-pins")
    sample = Path("puzzles/sample.pz").read_text()
    write(Path("round 1/new one.pz"), sample.replace("Corner plots", "New"))
    call("git", "add", ".")
    assert "2 unique" in call("git", "commit", "-m", "Start")
    assert "local.mk" not in call("git", "ls-files")
    rules = Path("house.pz")
    rules.write_text(rules.read_text().partition("distinct")[0] + "true\n")
    named = 'multiple ./round 1/new one.pz "New"'
    assert named in call("git", "commit", "-am", "Break", fails=True)
    assert named in call("make", "check-unique", fails=True)


def test_nothing_is_replaced(pzc):
    call("git", "init", "-q", "c")
    own = ["README.md", ".gitignore", ".git/hooks/pre-commit", "house.pz"]
    for name in own:
        write(Path("c", name), "mine\n")
    done = pzc("init", "c")
    assert done.returncode == 0 and "make check-staged" in done.stderr and "local.mk" in done.stderr
    assert {Path("c", name).read_text() for name in own} == {"mine\n"}
    assert not Path("c/puzzles").exists()
    assert api.init("c").written == ()


@pytest.mark.parametrize(("obstacle", "code"), [("Makefile", "E0706"), ("puzzles", "E0705")])
def test_a_failure_leaves_nothing(pzc, obstacle, code):
    write(Path("c", obstacle), "mine\n")
    done = pzc("init", "c")
    assert done.returncode == 2 and code in done.stderr
    assert os.listdir("c") == [obstacle]


def test_nothing_outside_the_folder_is_touched(pzc):
    call("git", "init", "-q", "outer")
    assert "make -C inner check-staged" in pzc("init", "outer/inner").stderr
    assert not Path("outer/inner/.git").exists()
    assert not Path("outer/.git/hooks/pre-commit").exists()
    call("git", "config", "--global", "core.hooksPath", os.path.abspath("shared"))
    assert "shared" in pzc("init", "other").stderr
    assert not Path("shared").exists()


@pytest.fixture
def staged(pzc):
    """Stages all in a repository, and gives the exit status and the files that were checked."""
    write(Path("rules/base rules.pz"), "pz 1\n" + RULES)
    write(Path("rules/all.pz"), 'pz 1\nimport "base rules.pz"\n')
    write(Path("set/é 1.pz"), 'pz 1\nimport "../rules/all.pz"\n' + UNIQUE)
    write(Path("draft.pz"), document(MULTIPLE))
    for words in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        call("git", *words)

    def check(*words, add=True, where="."):
        if add:
            call("git", "add", "--all", ":/")
        done = pzc("check", "--staged", "--json", where, *words)
        return done.returncode, sorted(os.path.normpath(r["input"]) for r in results(done.stdout))

    return check


def test_importers_are_checked_and_no_others(staged, monkeypatch):
    assert staged() == (0, [])
    write(Path("rules/base rules.pz"), "pz 1\n# a remark\n" + RULES)
    assert staged("--junit", "out.xml") == (0, ["set/é 1.pz"])
    assert Path("out.xml").exists()
    assert staged("--require-pins", where=os.getcwd()) == (1, ["set/é 1.pz"])
    assert staged("--exclude", "set", "--exclude", "rules/all.pz") == (0, [])
    monkeypatch.chdir("set")
    assert staged() == (0, ["é 1.pz"])


@pytest.mark.parametrize("words", [["rm"], ["mv", "rules/moved.pz"]])
def test_importers_of_a_file_that_is_gone_fail(staged, words):
    call("git", words[0], "rules/base rules.pz", *words[1:])
    assert staged() == (2, ["rules/all.pz", "set/é 1.pz"])


def test_rules_alone_and_a_deleted_puzzle_pass(staged):
    write(Path("new.pz"), "pz 1\n" + RULES)
    os.remove("draft.pz")
    assert staged() == (0, [])
    write(Path("new.pz"), "pz 1\n" + RULES + "    rule bad: nothing\n")
    assert staged() == (2, ["new.pz"])


@pytest.mark.parametrize(
    ("first", "then", "status"), [(UNIQUE, MULTIPLE, 0), (MULTIPLE, UNIQUE, 1)]
)
def test_what_is_staged_counts_and_not_what_is_saved(staged, first, then, status):
    write(Path("new.pz"), document(first))
    call("git", "add", "new.pz")
    write(Path("new.pz"), document(then))
    assert staged(add=False) == (status, ["new.pz"])


def test_a_changed_link_to_a_folder_counts(staged):
    os.symlink("rules", "current")
    write(Path("a.pz"), 'pz 1\nimport "current/all.pz"\n' + UNIQUE)
    call("git", "add", ".")
    call("git", "commit", "-m", "Link")
    os.remove("current")
    assert staged() == (2, ["a.pz"])


def test_staged_needs_a_repository_and_a_path_in_it(pzc):
    assert "E0716" in pzc("check", "--staged", ".").stderr
    call("git", "init")
    for words in (["missing"], [".."], [".", "--watch"]):
        assert "E0708" in pzc("check", "--staged", *words).stderr
