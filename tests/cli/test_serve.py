"""`navigator serve`, as a process of its own on loopback."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from navigator.cli import main
from navigator.export.page.keys import key_of
from navigator.files.samples import load_sample
from navigator.files.saving import save
from navigator.link import opening, standby
from navigator.link.address import load_address
from navigator.link.board import Board, Trip
from navigator.link.opening import claim
from navigator.rulesets import rulebook
from tests.link.sockets import Browser, fetch
from tests.players.world import changed, world


@pytest.fixture
def path(tmp_path):
    save(world(), path := tmp_path / "run.starmap")
    return path


@contextmanager
def serving(path):
    command = [sys.executable, "-m", "navigator", "serve", str(path), "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield json.loads(process.stdout.readline())["url"], process
        finally:
            process.kill()


def test_it_follows_the_file_never_writes_it_and_loses_nothing_when_killed(path):
    campaign = world()
    with serving(path) as (url, process):
        assert url.startswith("http://127.0.0.1:")
        ann = Browser(url)
        ann.until(lambda: ann.named("Oss"))
        assert not ann.named("Nyx") and not ann.show["hosted"]
        path.write_bytes(b"{ half a file")
        assert "run.starmap" in process.stderr.readline()
        changed(campaign, "nyx", known="charted")
        save(campaign, path)
        saved = path.read_bytes()
        assert ann.until(lambda: ann.named("Nyx"))["new"] and not ann.named("Veyra").get("new")
        assert "problem" not in ann.ask("propose", key="t", ship=key_of("kestrel"), to=key_of("nyx"))
        assert "not being asked" in ann.ask("roll", number=1)["problem"]
    assert path.read_bytes() == saved and len(Board("campaign").all(Trip)) == 1
    with serving(path) as (again, _):
        assert again.split("/")[3] == url.split("/")[3] and Browser(again).items("trip")


def test_it_stands_aside_for_the_window_and_takes_the_link_back(path, monkeypatch):
    monkeypatch.setattr(opening, "USUAL_PORT", 0)
    between_games = standby.Standby(rulebook(), path, "127.0.0.1", None, pytest.fail)
    try:
        url = between_games.address.url(f"http://127.0.0.1:{load_address('campaign').port}")
        assert fetch(url)[0] == 200
        with claim("campaign"):
            between_games.look()
            with pytest.raises(ConnectionRefusedError):
                fetch(url)
        between_games.look()
        assert fetch(url)[0] == 200
    finally:
        between_games.close()


def test_lan_asks_for_every_interface_and_prints_the_machines_own_address(path, monkeypatch, capsys):
    asked = []

    def stand_in(rulebook, board, key, host, port, table):
        asked.append((host, port))
        return SimpleNamespace(port=port, show=lambda given: None, stop=lambda: None)

    monkeypatch.setattr(opening, "Server", stand_in)
    monkeypatch.setattr("navigator.cli.serve.lan_addresses", lambda: ["192.168.1.20"])
    monkeypatch.setattr("navigator.cli.serve.signal.signal", lambda *_: None)
    monkeypatch.setattr(threading.Event, "wait", lambda *_: True)
    assert main(["serve", str(path), "--lan", "--port", "8000", "--json"]) == 0
    assert asked == [("0.0.0.0", 8000)]
    assert json.loads(capsys.readouterr().out)["url"] == f"http://192.168.1.20:8000/{load_address('campaign').key}/"


@pytest.mark.parametrize(("arguments", "cause"), [(["--port", "70000"], "not a port"), ([], "Could not read")])
def test_bad_input_is_named(tmp_path, capsys, arguments, cause):
    assert main(["serve", str(tmp_path / "absent.starmap"), *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_players_of_one_campaign_cannot_open_another_that_kept_the_same_samples_id(tmp_path):
    addresses = []
    for name in ("monday", "friday"):
        save(load_sample("brp"), path := tmp_path / f"{name}.starmap")
        link = standby.Standby(rulebook(), path, "127.0.0.1", 0, pytest.fail)
        try:
            addresses.append(link.address)
            answers = [fetch(one.url(f"http://127.0.0.1:{link.port}"))[0] for one in addresses]
        finally:
            link.close()
    assert answers == [404, 200]
