import os
import subprocess
import sys

import pytest

from pzc.grammar.cache import cached


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "pzc"


def test_a_value_is_built_once_for_each_key(folder):
    assert [cached("x", key, lambda n=n: n) for n, key in enumerate([b"a", b"b", b"a"])] == [
        0,
        1,
        0,
    ]
    assert len(list(folder.iterdir())) == 2


@pytest.mark.parametrize("damage", [lambda b: b[:-3], lambda b: b"", lambda b: b[:-1] + b"!"])
def test_a_damaged_file_is_built_again(folder, damage):
    cached("x", b"a", lambda: "first")
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cached("x", b"a", lambda: "second") == "second"
    assert cached("x", b"a", lambda: "third") == "second"


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_a_folder_that_others_can_write_to_is_not_used(folder):
    cached("x", b"a", lambda: 1)
    assert folder.stat().st_mode & 0o777 == 0o700
    folder.chmod(0o777)
    assert cached("x", b"a", lambda: 2) == 2


def test_it_works_without_a_folder(folder):
    folder.write_text("in the way")
    assert cached("x", b"a", lambda: 1) == 1


def test_lark_is_imported_only_the_first_time(folder):
    script = (
        "import sys; from pzc.compiler.loader import library_genre;"
        "library_genre('masyu'); print('lark' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)]
    assert runs == ["True\n", "False\n"]
