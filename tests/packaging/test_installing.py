"""pzc installed outside the checkout. These need a package index, so they run only in CI."""

import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from commands import LINK, UNIQUE, document, results, write
from needs import need_program

import pzc

ROOT = Path(__file__).parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
FOLDERS = PROJECT["tool"]["setuptools"]["package-dir"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
only_in_ci = pytest.mark.skipif(os.environ.get("CI") != "true", reason="set CI=true to install pzc")


def call(*words, cwd):
    done = subprocess.run(
        words, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def source_files():
    """By where they are installed."""
    return {
        Path(*package.split("."), path.relative_to(ROOT / folder)).as_posix()
        for package, folder in FOLDERS.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }


def test_every_package_is_listed():
    found = {name.rpartition("/")[0] for name in source_files() if name.endswith(".py")}
    listed = PROJECT["tool"]["setuptools"]["packages"]
    assert {name.replace("/", ".") for name in found} == set(listed)


def test_the_versions_agree():
    assert PROJECT["project"]["version"] == pzc.__version__


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for folder in FOLDERS.values():
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ROOT.iterdir():
        if file.is_file() and file.name != ".git":
            shutil.copy(file, copy)
    return copy


def first_page_of_studio(program, folder):
    words = [program, "studio", "--no-browser"]
    with subprocess.Popen(words, cwd=folder, env=ENVIRONMENT, stdout=subprocess.PIPE) as studio:
        try:
            address = studio.stdout.readline().decode().strip()
            with build_opener(ProxyHandler({})).open(address, timeout=600) as reply:
                return reply.read()
        finally:
            studio.terminate()


def install_and_use(url, tmp_path):
    programs = tmp_path / "venv/bin"
    call(sys.executable, "-m", "venv", "--without-pip", "venv", cwd=tmp_path)
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    call(*pip, "install", "--no-compile", f"pzc[book,studio] @ {url}", cwd=tmp_path)
    shutil.rmtree(tmp_path / "source")
    work = write(tmp_path / "work/a.pz", document(UNIQUE)).parent
    where = call(programs / "python", "-c", "import pzc; print(pzc.__file__)", cwd=work)
    assert Path(where.strip()).is_relative_to(tmp_path / "venv")
    found = results(call(programs / "pzc", "check", "--json", "a.pz", LINK, cwd=work))
    assert [result["status"] for result in found] == ["unique", "unique"]
    assert "sudoku" in call(programs / "pzc", "genres", cwd=work)
    assert " is sudoku-killer:" in call(programs / "pzc", "genres", "killer", cwd=work)
    call(programs / "pzc", "init", "own", cwd=work)
    assert "1 unique" in call("make", "check-unique", cwd=work / "own")
    call(programs / "pzc", "book", "a.pz", LINK, "-o", "print", cwd=work)
    assert [path.read_bytes()[:5] for path in (work / "print").iterdir()] == [b"%PDF-"] * 3
    assert b"pzc studio" in first_page_of_studio(programs / "pzc", work)
    assert "install the `smt` extra" in call(programs / "pzc", "backends", cwd=work)


@only_in_ci
def test_from_a_wheel(source, tmp_path):
    call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", "dist", source, cwd=tmp_path)
    (wheel,) = (tmp_path / "dist").glob("pzc-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info" not in name} == source_files()
    install_and_use(wheel.as_uri(), tmp_path)


@only_in_ci
def test_from_a_git_url(source, tmp_path):
    git = [need_program("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
        call(*git, *words, cwd=source)
    # Older versions of pip want a host in a URL that follows a name.
    install_and_use(source.as_uri().replace("file://", "git+file://localhost"), tmp_path)
