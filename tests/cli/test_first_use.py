"""Files, links and slips as a new user brings them."""

import os
import subprocess

import pytest
from commands import LINK, PZC, RULES, UNIQUE, document, results, run, write

TEXT = """\
pz 1

puzzle "Étang 池" is tomtom:  # пруд
    board: 2x2
    rooms:
        | A A
        | B C
    cage: r1c1 2x; r2c1 1
"""
SPELLINGS = {
    "bom": TEXT.encode("utf-8-sig"),
    "utf-16": TEXT.encode("utf-16"),
    "crlf": TEXT.replace("\n", "\r\n").encode(),
    "tabs": TEXT.replace("    ", "\t").encode(),
    "padding": ("\n" + TEXT.replace("\n", " \n\n")).encode(),
    "no final newline": TEXT.rstrip().encode(),
    "non-breaking spaces": TEXT.replace(" ", "\xa0").encode(),
    "curly quotes": TEXT.replace(' "', " “").replace('"', "”").encode(),
    "times": TEXT.replace("x", "×").encode(),
    "case": TEXT.replace("tomtom", "TomTom").replace("r1c1", "R1C1").encode(),
    "spreadsheet": TEXT.replace("| A A", "A\tA").replace("| B C", "B\tC").encode(),
}


@pytest.mark.parametrize("form", SPELLINGS)
def test_every_spelling_is_the_same_puzzle(pzc, tmp_path, form):
    write(tmp_path / "clean.pz", TEXT)
    (tmp_path / "é 数.pz").write_bytes(SPELLINGS[form])
    clean, other = (pzc("convert", name, "--to", "pz") for name in ("clean.pz", "é 数.pz"))
    assert other.stdout == clean.stdout and "Étang 池" in other.stdout


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("links.txt", f"# café\n{LINK}".encode("cp1252")),
        ("links.txt", f"# mine\r{LINK}\r".encode("utf-16-le")),
        ("links.txt", f"\u200b{LINK}\xa0# mine".encode()),
        ("links.txt", f"<{LINK}>".encode()),
        ("links.txt", b"puzz.link/p?slither%2F2%2F1%2F3d=&from=chat"),
        ("links.csv", f'"{LINK}"\r\n'.encode("utf-8-sig")),
        ("links", LINK.encode()),
        ("puzzle.pz.txt", document(UNIQUE).encode()),
        ("what?.pz", document(UNIQUE).encode()),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_known_by_what_it_holds(pzc, tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert [each["status"] for each in results(pzc("check", "--json", name).stdout)] == ["unique"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["chek", "pond.pz"], "did you mean `check`?"),
        (["pond.pz"], "put `check` before it"),
        (["solve", "pond"], "did you mean `pond.pz`?"),
        (["solve", "pnod.pz"], "did you mean `pond.pz`?"),
        (["solve", "pond.pz", "--puzzle", "One"], "did you mean `one`?"),
        (["solve", "what?.pz"], "no such file"),
        (["solve", "empty.pz"], "empty.pz is empty"),
        (["solve", "sheet.xlsx"], "sheet.xlsx is not a text file"),
        (["solve", "sheet.txt"], "sheet.txt is not a text file"),
        (["solve", LINK + " easy"], "cannot hold a space"),
        (["check", "pond.pz", "--junit", "out", "--report", "./out"], "both name"),
    ],
)
def test_a_slip_is_named(pzc, tmp_path, words, cause):
    write(tmp_path / "pond.pz", document(UNIQUE))
    write(tmp_path / "empty.pz", "\n")
    for name in ("sheet.xlsx", "sheet.txt"):
        (tmp_path / name).write_bytes(b"PK\3\4\0\0\n\xff\n")
    done = pzc(*words)
    assert done.returncode == 2 and cause in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        ["convert", "set/a.pz", "--to", "pz"],
        ["convert", "set", "--to", "pz"],
        ["minimize", "set/a.pz"],
        ["solve", "set/a.pz"],
        ["generate", "set/a.pz:tally", "--size", "2x2"],
        ["generate", "set/variant.pz", "--size", "2x2"],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("output", ["new.pz", "far/away/new.pz"])
def test_imports_follow_a_puzzle_to_another_folder(pzc, tmp_path, words, output):
    write(tmp_path / "règles/tally.pz", "pz 1\n" + RULES)
    header = 'pz 1\nimport "../règles/tally.pz"  # shared\n'
    write(tmp_path / "set/a.pz", header + UNIQUE)
    write(tmp_path / "set/variant.pz", header + "genre variant extends tally\n")
    (tmp_path / "far/away").mkdir(parents=True)
    assert pzc(*words, "-o", output).returncode == 0
    assert pzc("count", output).stdout == "1\n"


@pytest.mark.parametrize(
    "other",
    [
        document(UNIQUE).replace("count(shaded[row])", "1"),
        document(UNIQUE).replace("tally", "tomtom"),
    ],
    ids=["a clash", "a hidden genre of the library"],
)
def test_files_are_not_joined_if_a_name_would_change_its_meaning(pzc, tmp_path, other):
    write(tmp_path / "set/a.pz", document(UNIQUE))
    write(tmp_path / "set/b.pz", TEXT)
    assert pzc("convert", "set", "--to", "pz").returncode == 0
    write(tmp_path / "set/c.pz", other)
    assert "cannot share a file" in pzc("convert", "set", "--to", "pz").stderr


def test_an_input_is_kept_under_any_name(pzc, tmp_path):
    source = write(tmp_path / "set/a.pz", document(UNIQUE))
    broken = write(tmp_path / "set/b.pz", "pz 1\npuzzle is")
    (tmp_path / "soft.pz").symlink_to(source)
    os.link(source, tmp_path / "hard.pz")
    for output in ("soft.pz", "hard.pz", broken):
        done = pzc("solve", "set", "--puzzle", "1", "-o", output)
        assert "is an input" in done.stderr and "--force" in done.stderr
    with source.open() as piped:
        assert "is an input" in run("solve", "-", "-o", source, stdin=piped).stderr
    assert source.read_text() == document(UNIQUE)


def test_a_report_is_written_through_a_link(pzc, tmp_path):
    target = write(tmp_path / "site/index.html", "old")
    (tmp_path / "report.html").symlink_to(target)
    assert pzc("check", LINK, "--report", "report.html").returncode == 0
    assert target.read_text(encoding="utf-8").startswith("<!doctype")


@pytest.mark.parametrize("locked", ["out", "out/a.svg"])
def test_what_is_read_only_is_left_alone(pzc, tmp_path, monkeypatch, locked):
    old = write(tmp_path / "out/a.svg", "old")
    # Permissions do not hold for root, who often runs the tests.
    monkeypatch.setattr(os, "access", lambda path, _: not os.path.samefile(path, locked))
    assert "read-only" in pzc("solve", LINK, "-o", "out/a.svg").stderr
    assert old.read_text() == "old"


def test_a_cache_that_cannot_be_written_is_done_without(tmp_path):
    unusable = {"XDG_CACHE_HOME": str(write(tmp_path / "a file", ""))}
    assert run("count", LINK, env=os.environ | unusable).stdout == "1\n"


@pytest.mark.parametrize("closing", ["<&-", ">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_leaves_the_verdict(closing):
    command = ["sh", "-c", f'"$@" {closing}', "sh", *PZC, "check", LINK]
    done = subprocess.run(command, capture_output=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_locale_without_utf_8(tmp_path):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run("check", write(tmp_path / "é.pz", TEXT), env=os.environ | ascii_only)
    assert done.returncode == 0 and "Étang 池" in done.stdout


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_gets_colours_and_a_stand_in_for_signs_that_it_lacks(tmp_path):
    screen, terminal = os.openpty()
    env = {"PYTHONIOENCODING": "ascii", "TERM": "xterm", "HOME": str(tmp_path)}
    command = [*PZC, "check", write(tmp_path / "a.pz", TEXT)]
    assert subprocess.run(command, stdout=terminal, env=env, check=False).returncode == 0
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert shown.startswith(b"\x1b[32munique") and b'"?tang ?"' in shown


@pytest.mark.parametrize("host", ["puzz.link", "pzv.jp", "pzprxs.vercel.app", "pzplus.tck.mn"])
@pytest.mark.parametrize("scheme", ["", "https://"])
def test_a_link_is_read_without_the_network(pzc, monkeypatch, scheme, host):
    for name in ("socket.socket.connect", "socket.getaddrinfo"):
        monkeypatch.setattr(name, lambda *_, **__: pytest.fail("the network was used"))
    link = f" {scheme}{host}/p?type=editor&slither_edit/2/1/3d/&id=7 "
    assert pzc("count", link).stdout == "1\n"
