"""What is written means what was read, and no one's work is lost."""

import os
import stat
import sys

import pytest
from commands import LINK, MULTIPLE, RULES, UNIQUE, document, pinning, results, run, write

from pzc.outputs.files import write_file

TWO = document("# First.\n" + UNIQUE, "# Second.\n" + MULTIPLE)
LAMPS = "genre lamps:\n    answer lamp: cell -> bool\n    rule some: size(lamp) == {}\n"
LIT = "puzzle is lamps:\n    board: 1x2\n"


def statuses(pzc, *words):
    return [result["status"] for result in results(pzc("check", "--json", "-j1", *words).stdout)]


def test_a_comment_at_the_margin_does_not_cut_a_genre_in_two(pzc, tmp_path):
    variant = "genre {} extends lamps:\n    rule any: true\n\n# house rule\n    drop some\n\n"
    genres = LAMPS.format(2) + variant.format("a") + variant.format("b")
    write(tmp_path / "a.pz", "pz 1\n" + genres + LIT.replace("lamps", "b"))
    assert pzc("convert", "a.pz", "--to", "pz", "-o", "b.pz").returncode == 0
    assert pzc("count", "b.pz").stdout == "4\n"


def test_a_genre_of_one_file_does_not_capture_the_puzzle_of_another(pzc, tmp_path):
    write(tmp_path / "set/house.pz", "pz 1\n" + LAMPS.format(1) + LIT)
    write(tmp_path / "set/a.pz", 'pz 1\nimport "house.pz"\n' + LIT)
    assert pzc("convert", "set", "--to", "pz", "-o", "all.pz").returncode == 0
    assert statuses(pzc, "all.pz") == ["multiple"] * 2
    write(tmp_path / "set/b.pz", "pz 1\n" + LAMPS.format(2) + LIT)
    done = pzc("convert", "set", "--to", "pz")
    assert (done.returncode, done.stdout) == (2, "") and "cannot share a file" in done.stderr
    assert "`lamps` is defined twice" in done.stderr


def test_a_file_has_one_verdict_by_any_path(pzc, tmp_path):
    write(tmp_path / "real/house.pz", "pz 1\n" + LAMPS.format(1))
    write(tmp_path / "house.pz", "pz 1\n" + LAMPS.format(2))
    path = write(tmp_path / "real/set/a.pz", 'pz 1\nimport "../house.pz"\n' + LIT)
    (tmp_path / "set").symlink_to(path.parent)
    (tmp_path / "other").mkdir()
    (tmp_path / "other/a.pz").symlink_to(path)
    assert statuses(pzc, "real/set/a.pz", "set/a.pz", "other/a.pz") == ["multiple"] * 3
    (tmp_path / "soft.pz").symlink_to(tmp_path / "other/new.pz")
    for output in ("new.pz", "set/new.pz", "soft.pz"):
        assert pzc("convert", "set/a.pz", "--to", "pz", "-o", output).returncode == 0
        assert statuses(pzc, output) == ["multiple"]


def test_generated_puzzles_import_their_rules(pzc, tmp_path):
    rules = write(tmp_path / "house.pz", "pz 1\n" + RULES)
    words = ["generate", "house.pz:tally", "--size", "2x2", "--count", "2"]
    assert pzc(*words, "-o", "x.pz").returncode == 0
    text = (tmp_path / "x.pz").read_text("utf-8")
    assert text.startswith('pz 1\n\nimport "house.pz"\n\npuzzle') and text == pzc(*words).stdout
    assert pzc(*words, "-o", "house.pz", "--force").returncode == 0
    assert rules.read_text("utf-8").startswith("pz 1\n" + RULES)
    assert statuses(pzc, "house.pz", "x.pz") == ["unique"] * 4


@pytest.mark.parametrize(
    ("own", "status"),
    [(LAMPS.format(2), 2), ("def most = 2\n", 2), ("genre lamps extends lamps\n", 0)],
)
def test_a_name_is_not_both_written_and_imported(pzc, tmp_path, own, status):
    write(tmp_path / "house.pz", "pz 1\ndef most = 1\n" + LAMPS.format(2))
    write(tmp_path / "a.pz", 'pz 1\nimport "house.pz"\n' + own + LIT)
    done = pzc("count", "a.pz")
    assert done.returncode == status and ("defined twice" in done.stderr) == bool(status)


@pytest.mark.parametrize("words", [["solve"], ["minimize"], ["convert", "--to", "pz"]], ids=str)
@pytest.mark.parametrize("given", ["set/a.pz", "set", "soft.pz"])
def test_a_change_in_place_keeps_the_rest_of_the_file(pzc, tmp_path, words, given):
    path = write(tmp_path / "set/a.pz", TWO)
    (tmp_path / "soft.pz").symlink_to(path)
    assert pzc(*words, given, "--puzzle", "1", "-o", "set/a.pz", "--force").returncode == 0
    text = path.read_text("utf-8")
    assert text.startswith(TWO[: TWO.index("    across.left")])
    assert text.endswith("\n# Second.\n" + MULTIPLE) and (text != TWO or "convert" in words)
    assert statuses(pzc, path) == ["unique", "multiple"]


def test_a_piped_file_is_changed_in_place_too(tmp_path):
    path = write(tmp_path / "a.pz", TWO)
    assert run("solve", "-", "--puzzle", "1", "-o", path, "--force", input=TWO).returncode == 0
    assert path.read_text("utf-8") == TWO.replace(UNIQUE, UNIQUE + pinning("# #", "# ."))


def test_an_input_named_txt_keeps_its_other_puzzles(pzc, tmp_path):
    path, links = write(tmp_path / "a.pz.txt", TWO), write(tmp_path / "b.txt", f"{LINK}\n" * 2)
    assert pzc("solve", path, "--puzzle", "1", "-o", path, "--force").returncode == 0
    assert statuses(pzc, path) == ["unique", "multiple"]
    done = pzc("convert", links, "--to", "puzzlink", "--puzzle", "1", "-o", links, "--force")
    assert done.returncode == 2 and links.read_text() == f"{LINK}\n" * 2


def test_force_does_not_replace_what_the_result_needs(pzc, tmp_path):
    rules = write(tmp_path / "set/rules.pz", "pz 1\n" + RULES)
    for name in "ab":
        write(tmp_path / f"set/{name}.pz", 'pz 1\nimport "rules.pz"\n' + UNIQUE)
    assert "E0706" in pzc("solve", "set/a.pz", "-o", rules, "--force").stderr
    assert "E0706" in pzc("convert", "set", "--to", "pz", "-o", "set/a.pz", "--force").stderr
    assert rules.read_text() == "pz 1\n" + RULES


WRITERS = [
    ["compile", LINK, "-o"],
    ["convert", LINK, "--to", "puzzlink", "-o"],
    ["generate", "akari", "--size", "2x2", "-o"],
    ["minimize", LINK, "-o"],
    ["solve", LINK, "-o"],
    ["check", LINK, "--report"],
    ["check", LINK, "--junit"],
]


@pytest.mark.parametrize("words", WRITERS, ids=lambda words: words[0] + words[-1])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("draft.pz", b"an idea"),
        ("a.pz.txt", TWO.encode("utf-16")),
        ("links.txt", f"My puzzles\n{LINK}\n".encode()),
        ("sheet.txt", f"Easy,{LINK}\n".encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_someone_s_work_is_replaced_only_by_force(pzc, tmp_path, words, name, content):
    (tmp_path / name).write_bytes(content)
    done = pzc(*words, name)
    assert done.returncode == 2 and "--force" in done.stderr
    assert (tmp_path / name).read_bytes() == content
    assert pzc(*words, name, "--force").returncode == 0
    assert (tmp_path / name).read_bytes() != content


@pytest.mark.parametrize("words", [WRITERS[0], *WRITERS[4:]], ids=str)
def test_an_earlier_result_is_replaced(pzc, words):
    assert [pzc(*words, "out.txt").returncode for _ in range(2)] == [0, 0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix permissions")
def test_a_private_file_is_private_while_it_is_written(tmp_path):
    target = write(tmp_path / "answer.txt", "old")
    target.chmod(0o600)

    def modes():
        return {stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()}

    def pieces():
        assert len(os.listdir(tmp_path)) == 2 and modes() == {0o600}
        yield "new"

    write_file(str(target), pieces())
    assert target.read_text() == "new" and modes() == {0o600}


def test_no_proof_outlives_its_puzzle(pzc, tmp_path):
    def proofs(given):
        pzc("check", given, "--proof", "proofs")
        return sorted(name.rpartition("-")[0] for name in os.listdir(tmp_path / "proofs"))

    write(tmp_path / "other.pz", document(UNIQUE))
    path = write(tmp_path / "set/a.pz", document(UNIQUE))
    assert proofs("other.pz") == ["other"] and proofs("set") == ["a", "other"]
    write(path, document(MULTIPLE, UNIQUE, UNIQUE))
    assert proofs(path) == ["a-2", "a-3", "other"]
    write(path, "pz 1\npuzzle (")
    assert proofs("./set/a.pz") == ["other"]
    write(path, document(UNIQUE))
    assert proofs("set") == ["a", "other"]
    path.rename(tmp_path / "set/b.pz")
    assert proofs("set") == ["b", "other"]
