import os
import subprocess
import sys

import pytest

from pzc.grammar.cache import cached


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    return tmp_path / "pzc"


def test_a_value_is_built_again_only_when_its_key_changes(folder):
    assert [cached("x", key, lambda n=n: n) for n, key in enumerate("aabb")] == [0, 0, 2, 2]
    assert len(list(folder.iterdir())) == 1


def test_a_value_is_built_again_when_the_code_changes(folder, monkeypatch):
    cached("x", "a", lambda: 1)
    monkeypatch.setattr("pzc.grammar.cache._code_version", lambda: b"newer")
    assert cached("x", "a", lambda: 2) == 2


@pytest.mark.parametrize("damage", [lambda b: b[:-3], lambda b: b"", lambda b: b[:-1] + b"!"])
def test_a_damaged_file_is_built_again(folder, damage):
    cached("x", "a", lambda: "first")
    (file,) = folder.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert cached("x", "a", lambda: "second") == "second"
    assert cached("x", "a", lambda: "third") == "second"


@pytest.mark.skipif(os.name != "posix", reason="file modes")
def test_what_others_can_write_to_is_not_used(folder):
    cached("x", "a", lambda: 1)
    assert folder.stat().st_mode & 0o777 == 0o700
    next(folder.iterdir()).chmod(0o666)
    assert cached("x", "a", lambda: 2) == 2
    folder.chmod(0o777)
    assert cached("x", "a", lambda: 3) == 3


def test_it_works_without_a_folder(folder):
    folder.write_text("in the way")
    assert cached("x", "a", lambda: 1) == 1


def test_lark_is_imported_only_the_first_time(folder):
    script = (
        "import sys; from pzc.compiler.load import library_genre;"
        "library_genre('masyu'); print('lark' in sys.modules)"
    )
    runs = [subprocess.check_output([sys.executable, "-c", script], text=True) for _ in range(2)]
    assert runs == ["True\n", "False\n"]
