"""No puzzle is passed over unnoticed, and what is no puzzle gets one message."""

from xml.etree import ElementTree

import pytest
from commands import LINK, MULTIPLE, RULES, UNIQUE, document, results, run, write

from pzc.formats.puzzlink import read_url

RICH = "{\\rtf1 a puzzle}\n"


@pytest.mark.parametrize(
    ("name", "text", "status"),
    [
        ("cut.pz", "# Round 2\npz 1\n", "error"),
        ("cut.pz", 'pz 1\nimport "rules.pz"\n', "error"),
        ("b.pz.txt", document(MULTIPLE), "multiple"),
        ("b.pz.txt", "", "error"),
        ("b", document(MULTIPLE), "multiple"),
        ("links.txt", "# mine\nhttps://puzz.link/p?slither/2/2\n", "multiple"),
        ("links.csv", '"https://puzz.link/p?slither/2/2"\n', "multiple"),
        ("saved.txt", "pzprv3\nnurikabe\n2\n2\n. .\n", "error"),
    ],
)
def test_a_puzzle_in_a_folder_is_checked_or_is_an_error(pzc, tmp_path, name, text, status):
    write(tmp_path / "set/a.pz", document(UNIQUE))
    write(tmp_path / "set/rules.pz", "pz 1\n" + RULES)
    write(tmp_path / "set" / name, text)
    found = results(pzc("check", "--json", "set").stdout)
    assert sorted(result["status"] for result in found) == [status, "unique"]


def test_the_summary_names_the_folder_and_counts_what_was_passed_over(pzc, tmp_path):
    files = {
        "a.pz": 'pz 1\nimport "index.pz"\n' + UNIQUE,
        "index.pz": 'pz 1\nimport "rules.pz"\n',
        "rules.pz": "pz 1\n" + RULES,
        "a.pz.bak": document(MULTIPLE),
        "notes.txt": f"Why? See {LINK}\n",
        "README.md": f"# Set\nOne of them:\n{LINK}\nEnjoy.\n",
        ".old.pz": document(MULTIPLE),
        "drafts/b.pz": document(MULTIPLE),
    }
    for name, text in files.items():
        write(tmp_path / "set" / name, text)
    done = pzc("check", "-q", "set", "--exclude", "set/drafts")
    assert done.returncode == 0 and done.stdout.splitlines()[-2] == (
        f"In {tmp_path / 'set'}: passed over 2 files of rules, 3 other files, 1 excluded path, "
        "1 name that starts with `.`"
    )


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", RICH, "rich text"),
        ("a.pz", RICH, "rich text"),
        ("a.txt", "1 . 2\n. . .\n" * 3, "neither .pz text nor a list"),
        ("a.txt", "Dear editor,\n" * 9 + LINK, "neither .pz text nor a list"),
        ("a.txt", f"Easy,{LINK}\n" * 9, "one link a line"),
        ("a.txt", "{\\rtf1\\ansi\n" + LINK, "RTF"),
        ("a.json", f'[\n"{LINK}",\n"{LINK}"\n]', "JSON"),
        ("a.txt", UNIQUE, "must open with the line `pz 1`"),
    ],
    ids=range(8),
)
def test_other_text_gets_one_message(pzc, tmp_path, name, text, cause):
    write(tmp_path / name, text)
    (result,) = results(pzc("check", "--json", name).stdout)
    assert cause in result["error"] and f"{name}:1:1" in result["error"]
    assert pzc("solve", name).stderr.count("error[") == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f'Title,Link\n"Easy, one",{LINK}\nHard,"{LINK}"\n'),
        ("a.csv", f"Round 1,\n,\nTitle,Link\nOne,{LINK}\nTwo,{LINK}\n"),
        ("a.csv", f'"Round 1, easy"\nTitle,Link\n"One, two",{LINK},a note\nTwo,{LINK}\n'),
        ("a.csv", f"sep=;\nTitle;Link\nOne;{LINK}\nTwo;{LINK}\n"),
        ("a.csv", f"{LINK};\n{LINK};a note\n"),
        ("a.txt", f"Easy\t{LINK}\t{LINK}\n"),
        ("a.csv", f"No.,Link\n#1,{LINK}\n# {LINK}\nPuzzle #2,{LINK}\n"),
        ("a.txt", f"#1 is easy\n#1\t{LINK}\n{LINK} #2\n"),
        ("a.csv", f',,\nTitle,Link,\n"Two\nlines",{LINK},\n,,\n5" wide,{LINK},\n'),
    ],
    ids=range(9),
)
def test_links_are_found_in_the_cells_of_a_spreadsheet(pzc, tmp_path, name, text):
    write(tmp_path / name, text)
    found = results(pzc("check", "--json", name).stdout)
    assert [result["status"] for result in found] == ["unique"] * 2


def test_a_table_in_a_folder_is_not_passed_over_for_rows_that_lack_a_link(pzc, tmp_path):
    write(tmp_path / "set/a.csv", f"Title,Link\nOne,{LINK}\nTwo,\n")
    found = results(pzc("check", "--json", "--jobs", "1", "set").stdout)
    assert [result["status"] for result in found] == ["unique", "error"]


@pytest.mark.parametrize("title", ["", "Round 1\n"])
def test_a_table_without_headings_keeps_a_first_row_that_lacks_its_link(pzc, tmp_path, title):
    write(tmp_path / "a.csv", f"{title}One,hard,\nTwo,easy,{LINK}\n")
    found = results(pzc("check", "--json", "--jobs", "1", "a.csv").stdout)
    assert [result["status"] for result in found] == ["error", "unique"]


def test_links_in_the_first_column_are_told_from_headings_by_the_right_separator(pzc, tmp_path):
    write(tmp_path / "a.csv", f";One;hard\n{LINK};Two;easy\n")
    write(tmp_path / "b.csv", f"Round 1\nLink;Title\n{LINK};Two\n")
    found = results(pzc("check", "--json", "--jobs", "1", "a.csv", "b.csv").stdout)
    assert [result["status"] for result in found] == ["error", "unique", "unique"]


def test_piped_text_gets_one_message():
    assert run("check", "-", input=RICH).stdout.count("rich text") == 1


def test_a_stray_line_of_a_list_is_pointed_out(pzc, tmp_path):
    write(tmp_path / "a.txt", f"{LINK}\nHard ones\n{LINK}\n")
    done = pzc("check", "a.txt")
    assert "a.txt:2:1" in done.stdout and done.stdout.endswith("2 unique, 1 in error\n")


def test_patterns_are_expanded_where_the_shell_does_not(pzc, tmp_path):
    for name in ("a.pz", "b.pz", "[a].pz"):
        write(tmp_path / name, document(UNIQUE))

    def checked(pattern):
        return [each["input"] for each in results(pzc("check", "--json", "-j1", pattern).stdout)]

    assert checked("?.pz") == ["a.pz", "b.pz"] and checked("[a].pz") == ["[a].pz"]
    assert len(checked("*.pz")) == 3 and "E0701" in pzc("check", "x*.pz").stdout


def test_a_mistake_in_a_file_that_many_import_is_met_once(pzc, tmp_path):
    for n in range(30):
        imports = "".join(f'import "r{earlier}.pz"\n' for earlier in range(n))
        write(tmp_path / f"r{n}.pz", f"pz 1\n{imports}def d{n} = {n or 'typo'}\n")
    done = pzc("count", "r29.pz")
    assert done.returncode == 2 and done.stderr.count("error[E0301]") == 1


def test_a_warning_reaches_quiet_output_and_junit(pzc, tmp_path, monkeypatch):
    def odd(link):
        puzzle = read_url(link)
        puzzle.warnings = ("it is odd",)
        return puzzle

    monkeypatch.setattr("pzc.formats.puzzlink.read_url", odd)
    assert "warning: it is odd" in pzc("check", "-q", LINK, "--junit", "a.xml").stdout
    remark = ElementTree.parse(tmp_path / "a.xml").find("testsuite/testcase/system-err")
    assert remark.text == "warning: it is odd"


def test_the_genres_of_a_file_are_described(pzc, tmp_path):
    write(tmp_path / "rules.pz", f"pz 1\n{RULES}genre other extends tally\n")
    one, both = (pzc("genres", name).stdout for name in ("rules.pz:tally", "rules.pz"))
    assert one.startswith("tally\nShade cells") and "across (row -> int)" in one
    assert both.startswith(one + "\nother (extends tally)")


@pytest.mark.parametrize("top", ["Title,Link\nOne,", "Round 1\nTitle,Link\nOne,", "Link\nto come"])
def test_a_first_row_that_lacks_its_link_is_no_heading(tmp_path, top):
    path = write(tmp_path / "a.csv", f"{top}\n{LINK}\n")
    found = results(run("check", "--json", path).stdout)
    assert sorted(each["status"] for each in found) == ["error", "unique"]
