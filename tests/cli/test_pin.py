"""`pzc pin`, and `check --require-pins`."""

import os
from pathlib import Path

import pytest
from commands import (
    ENDLESS,
    LINK,
    MALFORMED,
    MULTIPLE,
    NONE,
    UNIQUE,
    document,
    pinning,
    results,
    run,
    run_hurried,
    tally,
    write,
)
from library import ROOT
from unpinning import without_solutions

import pzc as api
from pzc.batch import pinning as batch

PIN = pinning("# #", "# .")
WRONG = tally("wrong", "2 1", "2 1", pinning("# #", ". #"))
TWO_LAYERS = """\
pz 1
puzzle "pair":
    board: 1x2
    answer a: cell -> bool
    answer b: cell -> bool
    hidden h: cell -> bool
    rule full: all(a[cells]) and all(b[cells])
    solution:
        a: r1c1 r1c2  # typed
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("is_ended", [True, False])
def test_every_other_byte_is_kept(pzc, ending, encoding, is_ended):
    def content(pin):
        text = document(UNIQUE + pin, "# café  \n" + MULTIPLE, UNIQUE + pin)
        return (text if is_ended else text[:-1]).replace("\n", ending).encode(encoding)

    Path("a.pz").write_bytes(content(""))
    done = pzc("pin", "a.pz", "-j", 2)
    assert done.returncode == 1 and "2 newly pinned, 1 with several solutions" in done.stdout
    assert Path("a.pz").read_bytes() == content(PIN)


def test_a_file_keeps_its_mode_and_links_and_is_pinned_once(pzc):
    real = write(Path("set/real.pz"), document(UNIQUE, UNIQUE))
    real.chmod(0o640)
    Path("set/link.pz").symlink_to("real.pz")
    done = pzc("pin", "set", real, "--json", "-j", 2)
    assert done.returncode == 0
    assert [line["written"] for line in results(done.stdout)] == [["shaded"]] * 2
    assert real.read_text() == document(UNIQUE + PIN, UNIQUE + PIN)
    assert Path("set/link.pz").is_symlink() and real.stat().st_mode & 0o777 == 0o640
    assert sorted(os.listdir("set")) == ["link.pz", "real.pz"]


@pytest.mark.parametrize(
    ("name", "text", "status", "said"),
    [
        ("a.pz", document(MULTIPLE), 1, "more than one solution"),
        ("a.pz", document(NONE), 1, "no solution"),
        ("a.pz", document(WRONG), 1, "not the pinned"),
        ("a.pz", document(MALFORMED), 2, "error[E02"),
        ("a.pz", document(), 2, "holds no puzzle"),
        ("a.txt", LINK + "\n", 1, "only a .pz file"),
    ],
)
def test_what_cannot_be_pinned_is_reported_and_left(pzc, name, text, status, said):
    path = write(Path(name), text)
    done = pzc("pin", path)
    assert done.returncode == status and said in done.stdout
    assert path.read_text() == text


def test_a_pipe_cannot_be_pinned():
    done = run("pin", "-", input=document(UNIQUE))
    assert done.returncode == 1 and "only a .pz file" in done.stdout


def test_a_time_out_or_mistake_leaves_the_rest_to_be_pinned(tmp_path):
    path = write(tmp_path / "a.pz", document(ENDLESS, UNIQUE, MALFORMED))
    done = run_hurried("pin", path, "-j", 1)
    assert "1 newly pinned, 1 timed out, 1 in error" in done.stdout
    assert path.read_text() == document(ENDLESS, UNIQUE + PIN, MALFORMED)


def test_a_file_that_is_saved_meanwhile_is_left(pzc, monkeypatch):
    def late(origin, content, replace=batch.replace_origin):
        write(path, document(NONE, NONE))
        replace(origin, content)

    path = write(Path("a.pz"), document(UNIQUE))
    monkeypatch.setattr(batch, "replace_origin", late)
    done = pzc("pin", path)
    assert done.returncode == 2 and "E0704" in done.stdout
    assert path.read_text() == document(NONE, NONE)


def test_a_partial_pin_fails_until_it_is_completed(pzc):
    path = write(Path("a.pz"), TWO_LAYERS)
    assert pzc("check", path).returncode == 0
    done = pzc("check", path, "--require-pins", "--json", "--junit", "a.xml", "--report", "a.html")
    assert done.returncode == 1 and results(done.stdout)[0]["unpinned"] == ["b"]
    assert "`pzc pin`" in Path("a.xml").read_text()
    assert "Not wholly pinned" in Path("a.html").read_text()
    assert pzc("pin", path).returncode == pzc("check", path, "--require-pins").returncode == 0
    assert path.read_text().startswith(TWO_LAYERS + "        b:")


def test_each_linked_grid_needs_its_pin(pzc):
    text = (ROOT / "corpus/linked/combo-latin.pz").read_text()
    path = write(Path("a.pz"), text[: text.rindex("\n", 0, text.rindex("solution:")) + 1])
    assert "solution:" in path.read_text()
    done = pzc("check", path, "--require-pins")
    assert done.returncode == 1 and "1 not wholly pinned" in done.stdout


def test_a_sample_of_the_corpus_gets_its_solutions_back(pzc):
    bare = {}
    for name in ("akari", "combo-latin", "masyu", "shikaku", "skyscrapers"):
        (source,) = ROOT.glob(f"corpus/*/{name}.pz")
        path = Path("copy", source.name)
        bare[path] = without_solutions(source.read_text())
        write(path, bare[path])
    assert pzc("pin", "copy").returncode == 0
    for path, text in bare.items():
        assert path.read_text() != text == without_solutions(path.read_text())
    before = [(path.stat().st_ino, path.stat().st_mtime_ns) for path in bare]
    again = pzc("pin", "copy")
    assert again.returncode == 0 and "newly pinned" not in again.stdout
    assert [(path.stat().st_ino, path.stat().st_mtime_ns) for path in bare] == before


def test_the_function(tmp_path):
    path = write(tmp_path / "a.pz", document(UNIQUE, WRONG, UNIQUE + PIN))
    write(tmp_path / "links.txt", LINK)
    found = [(each.written, each.ok) for each in api.pin(tmp_path)]
    assert found == [(("shaded",), True), ((), False), ((), True), ((), False)]
    assert path.read_text() == document(UNIQUE + PIN, WRONG, UNIQUE + PIN)
