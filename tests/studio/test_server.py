"""The command, and whom and what its server answers. Each test asks only its own server."""

import json
import os
import signal
import socket
import sys
import time
from http.client import HTTPConnection
from urllib.parse import quote, urlsplit

import pytest
from needs import need_module
from studio.running import studio_on

import pzc
from pzc.cli.main import main
from pzc.studio.serving.folder import Folder

pytestmark = pytest.mark.xdist_group("studio-server")
SECRET = 'pz 1\npuzzle "Secret" is shikaku:\n    board: 1x1\n    number: r1c1 1\n'
UPGRADE = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
UPGRADE["Sec-WebSocket-Key"] = "A" * 22 + "=="


def ask(url, path="", body=None, **headers):
    """A path that starts with `/` goes without the token."""
    parts = urlsplit(url)
    connection = HTTPConnection(parts.hostname, parts.port, timeout=120)
    whole = path if path.startswith("/") else parts.path + path
    connection.request("POST" if body else "GET", whole, body and json.dumps(body), headers)
    reply = connection.getresponse()
    reply.text = reply.read().decode() if reply.status != 101 else ""
    connection.close()
    return reply


def origin(url):
    return f"http://{urlsplit(url).netloc}"


def test_it_listens_on_loopback_only(url):
    assert urlsplit(url).hostname == "127.0.0.1"
    if sys.platform == "linux":
        with open("/proc/net/tcp") as table:
            rows = [line.split() for line in table]
        own = [x[1] for x in rows if x[1].endswith(f":{urlsplit(url).port:04X}") and x[3] == "0A"]
        assert [address.partition(":")[0] for address in own] == ["0100007F"]


def test_nothing_is_answered_without_the_token(url):
    assert ask(url).status == 200
    for path in ["/", "/api/files", "/editor.js", "/wrong/", "/wrong/api/files", "/%C3%A9/"]:
        assert ask(url, path).status == 403
    assert ask(url, "/wrong/socket?file=a.pz", Origin=origin(url), **UPGRADE).status == 403


def test_only_its_own_page_is_answered(url, folder):
    port, order = urlsplit(url).port, {"text": SECRET}
    assert ask(url, "api/files", Host=f"localhost:{port}").status == 200
    assert ask(url, "api/files", Host=f"elsewhere.invalid:{port}").status == 403
    for foreign in [{"Origin": "http://elsewhere.invalid"}, {"Origin": "null"}, {}]:
        assert ask(url, "api/create", order, **foreign).status == 403
        assert ask(url, "socket?file=a.pz", **foreign, **UPGRADE).status == 403
    assert ask(url, "api/files", Origin=f"http://127.0.0.1:{port + 1}").status == 403
    assert not list(folder.glob("pasted*"))
    assert ask(url, "socket?file=a.pz", Origin=origin(url), **UPGRADE).status == 101
    policy = ask(url).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy


def test_only_pz_files_under_the_path_are_touched(url, folder):
    outside = folder.parent / "outside.pz"
    outside.write_text(SECRET)
    (folder / "notes.txt").write_text(SECRET)
    (folder / "link.pz").symlink_to(outside)
    (folder / "notes.pz").symlink_to(folder / "notes.txt")
    (folder / "up").symlink_to(folder.parent)
    (folder / "thief.pz").write_text('pz 1\nimport "../outside.pz"\n')
    assert json.loads(ask(url, "api/files").text)["files"] == ["thief.pz"]
    for name in ["../outside.pz", outside, "notes.txt", "link.pz", "notes.pz", "up/outside.pz"]:
        reply = ask(url, f"api/survey?file={quote(str(name))}")
        assert reply.status == 400 and "Secret" not in reply.text
    assert "outside the studio's folder" in ask(url, "api/survey?file=thief.pz").text
    assert ask(url, "../../pyproject.toml").status in (403, 404)
    assert ask(url, "%2e%2e/launch.py").status in (403, 404)


def test_a_new_puzzle_never_takes_a_files_place(url, folder):
    order = {"genre": "masyu", "title": "../Same", "board": "3x3"}
    names = [json.loads(ask(url, "api/create", order, Origin=origin(url)).text) for _ in "12"]
    assert [each["file"] for each in names] == ["same.pz", "same-2.pz"]
    assert pzc.load(folder / "same-2.pz").title == "../Same"


def test_a_file_that_changes_just_before_a_save_is_left(tmp_path):
    (path := tmp_path / "a.pz").write_text("theirs")
    with pytest.raises(pzc.PzError, match="changed elsewhere"):
        Folder(str(tmp_path)).save("a.pz", b"as it was", b"mine")
    assert path.read_text() == "theirs" and list(tmp_path.iterdir()) == [path]


def test_the_api_serves_one_file_with_the_rules_that_it_imports(tmp_path):
    need_module("aiohttp")
    (tmp_path / "house.pz").write_text("pz 1\ngenre house extends shikaku\n")
    (tmp_path / "round").mkdir()
    (tmp_path / "round/b.pz").write_text(SECRET)
    path = tmp_path / "round/a.pz"
    path.write_text(
        SECRET.replace("puzzle", 'import "../house.pz"\npuzzle').replace("shikaku", "house")
    )
    with pzc.open_studio(path) as studio:
        url = studio.url
        assert json.loads(ask(url, "api/verdict?file=a.pz").text) == {"status": "unique"}
        assert ask(url, "api/survey?file=b.pz").status == 400
        made = ask(url, "api/create", {"genre": "masyu", "board": "3x3"}, Origin=origin(url))
    assert json.loads(made.text) == {"file": "a.pz", "puzzle": 1}
    assert [puzzle.genre for puzzle in pzc.load_all(path)] == ["house", "masyu"]
    with pytest.raises(ConnectionError):
        ask(url)


def test_the_browser_gets_an_address_that_works_once_and_ctrl_c_ends_it(tmp_path):
    need_module("aiohttp")
    told = tmp_path / "address"
    (browser := tmp_path / "browser").write_text(f'#!/bin/sh\necho "$1" > {told}\n')
    browser.chmod(0o755)
    with studio_on(tmp_path, "--port", "0", env=os.environ | {"BROWSER": str(browser)}) as running:
        deadline = time.monotonic() + 60
        while not (told.exists() and told.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        once = told.read_text().strip()
        assert ask(once).headers["Location"] == urlsplit(running.url).path
        assert ask(once).status == 403
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(60) == 0


def test_what_cannot_start_says_why(tmp_path, capsys, monkeypatch):
    need_module("aiohttp")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert main(["studio", str(tmp_path), "--port", str(taken.getsockname()[1])]) == 2
    assert "cannot listen on port" in capsys.readouterr().err
    assert main(["studio", str(tmp_path / "missing")]) == 2
    assert "there is no file or folder" in capsys.readouterr().err
    monkeypatch.setattr("pzc.studio.launch.find_spec", lambda name: None)
    assert main(["studio", str(tmp_path)]) == 2
    assert "`studio` extra" in capsys.readouterr().err
