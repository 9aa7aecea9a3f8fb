"""The link in the GM's window. Every server here is on loopback, and cloudflared is a stand-in."""

import os
import sys
import time

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from navigator.campaign.records import System
from navigator.export.page.keys import key_of
from navigator.files.samples import load_sample
from navigator.files.saving import save
from navigator.link import address, opening
from navigator.link.board import Board
from navigator.link.messages import Jotting, Propose
from tests.link.sockets import Browser, fetch
from tests.players.world import changed, world

HOSTILE = "<img src=x><b>&Ann"
STAND_IN = """
import sys, time
print("INF Requesting new quick Tunnel on https://api.trycloudflare.com/tunnel ...", file=sys.stderr, flush=True)
if {refuses}:
    sys.exit("failed to request quick Tunnel")
print("INF |  https://quiet-otter.trycloudflare.com  |", file=sys.stderr, flush=True)
open(sys.argv[0] + ".arguments", "w").write(" ".join(sys.argv[1:]))
time.sleep(600)
"""


@pytest.fixture(autouse=True)
def any_free_port(monkeypatch):
    monkeypatch.setattr(opening, "USUAL_PORT", 0)


@pytest.fixture
def desk(open_desk):
    changed(campaign := world(), "campaign", active_ship="kestrel")
    return open_desk(campaign)


def until(test):
    deadline = time.monotonic() + 60
    while not (found := test()):
        assert time.monotonic() < deadline
        QApplication.processEvents()
        time.sleep(0.005)
    return found


def share(desk):
    desk.window.trigger("share_link")
    return desk.window.link.dialog


def click(widget, text):
    next(one for one in widget.findChildren(QPushButton) if one.text() == text and not one.isHidden()).click()


def listening():
    return [one.laddr.ip for one in psutil.Process().net_connections() if one.status == "LISTEN"]


def test_nothing_listens_until_the_gm_asks_and_the_address_is_the_same_next_time(desk):
    before = listening()
    assert desk.window.left.count() == 2 and not address.link_folder("campaign").exists()
    dialog = share(desk)
    assert sorted(listening()) == sorted([*before, "127.0.0.1"]) and not dialog.isModal() and desk.session.hiding
    click(dialog, "Copy")
    assert fetch(url := QGuiApplication.clipboard().text())[0] == 200
    click(dialog, "Stop")
    assert listening() == before and not dialog.isVisible()
    assert share(desk).urls.currentText() == url


def test_letting_the_network_in_asks_for_every_interface_and_shows_a_qr_code(desk, monkeypatch):
    asked, real = [], opening.Server

    def on_loopback(rulebook, board, key, host, port, table):
        asked.append(host)
        return real(rulebook, board, key, "127.0.0.1", port, table)

    monkeypatch.setattr(opening, "Server", on_loopback)
    monkeypatch.setattr(address, "lan_addresses", lambda: ["192.168.1.20"])
    dialog = share(desk)
    assert dialog.code.pixmap().isNull()
    dialog.lan.click()
    assert asked == ["127.0.0.1", "0.0.0.0"] and dialog.urls.currentText().startswith("http://192.168.1.20:")
    assert dialog.code.pixmap().width() > 150


@pytest.mark.skipif(os.name == "nt", reason="the stand-in is a script")
@pytest.mark.parametrize("refuses", [False, True])
def test_cloudflared_starts_with_a_click_and_stops_with_the_link(desk, tmp_path, monkeypatch, refuses):
    (program := tmp_path / "cloudflared").write_text(f"#!{sys.executable}{STAND_IN.format(refuses=refuses)}")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    dialog, said = share(desk), []
    desk.session.said.connect(said.append)
    key, port = desk.window.link.host.address.key, desk.window.link.host.server.port
    click(dialog, "Start cloudflared")
    if refuses:
        assert "failed to request quick Tunnel" in until(lambda: said)[0] and dialog.cloudflared.text().startswith(
            "Start"
        )
        return
    until(lambda: dialog.urls.currentText() == f"https://quiet-otter.trycloudflare.com/{key}/")
    arguments = until(lambda: (told := tmp_path / "cloudflared.arguments").exists() and told.read_text())
    assert arguments == f"tunnel --no-autoupdate --url http://127.0.0.1:{port}"
    (running,) = (one for one in psutil.Process().children() if str(program) in one.cmdline())
    click(dialog, "Stop")
    assert not running.is_running()


def test_a_proposal_is_plotted_with_a_click_and_a_players_text_stays_text(desk):
    url, panel = share(desk).urls.currentText(), desk.window.link.panel
    ann = Browser(url, pump=QApplication.processEvents)
    ann.until(lambda: ann.show)
    ann.ask("name", name=HOSTILE)
    ann.ask("jot", key=key_of("oss"), jotting={"name": HOSTILE, "text": HOSTILE, "shared": True})
    ann.ask("propose", key="t", ship=key_of("kestrel"), to=key_of("tarn"), via=[key_of("harrow")])
    until(lambda: len(panel.offers) == 2)
    desk.activate()
    labels = [one for one in desk.window.findChildren(QLabel) if HOSTILE in one.text()]
    assert len(labels) >= 3 and {one.textFormat() for one in labels} == {Qt.TextFormat.PlainText}
    desk.press("Plot it")
    assert (desk.plotter.course.end.system, desk.plotter.course.via[0].place) == ("tarn", "harrow")
    ann.ask("ping", map="galaxy", point=[10, 2])
    until(lambda: desk.window.map.message.text().startswith(f"{HOSTILE} pings"))
    assert desk.window.map.message.textFormat() == Qt.TextFormat.PlainText
    ann.close()


def test_what_was_left_between_games_is_offered_once_at_the_next_opening(open_desk):
    board = Board("campaign")
    board.give_name("ann", "Ann")
    board.propose("ann", Propose(key="t", ship=key_of("kestrel"), to=key_of("oss")))
    board.jot("ann", "p", Jotting(name="Cache", text="Three crates", map="galaxy", point=(1.0, 2.0), shared=True))
    board.jot("ann", "q", Jotting(name="Private", text="I am the traitor", map="galaxy", point=(3.0, 2.0)))
    desk = open_desk(world())
    panel = until(lambda: desk.window.link.panel)
    assert desk.window.left.currentWidget() is panel and not desk.window.link.sharing
    assert desk.window.map.message.text() == "The players left 1 proposed trip, 1 shared note. See Link."
    click(panel, "Keep")
    assert desk.named("Ann: Cache").notes == "Three crates"
    again = open_desk(world())
    assert len(until(lambda: again.window.link.panel).offers) == 2 and not again.window.map.message.text()


def test_opening_another_campaign_takes_the_link_down_before_any_of_it_is_sent(desk):
    ann = Browser(share(desk).urls.currentText(), pump=QApplication.processEvents)
    ann.until(lambda: ann.named("Oss"))
    desk.window.files.open_sample("brp")
    ann.until(lambda: ann.closed)
    assert desk.campaign.settings.name not in "".join(ann.heard)
    assert not (desk.window.link.sharing or desk.window.on_air.black or desk.session.hiding)


def test_publish_remembers_its_folder_and_asks_before_replacing_anothers_page(desk, tmp_path, monkeypatch, boxes):
    (folder := tmp_path / "site").mkdir()
    (index := folder / "index.html").write_text("My blog")
    chosen = [str(folder)] * 2
    monkeypatch.setattr("PySide6.QtWidgets.QFileDialog.getExistingDirectory", lambda *_: chosen.pop())
    boxes.answer("Cancel", "Replace it")
    desk.window.trigger("publish")
    assert index.read_text() == "My blog"
    desk.window.trigger("publish")
    desk.session.put("", System(id="new", name="Aardvark", x=1.0, y=1.0))
    desk.window.trigger("publish")
    written = index.read_text(encoding="utf-8")
    assert [one.name for one in folder.iterdir()] == ["index.html"] and len(boxes.said) == 2
    assert written.count('"new":true') == 1 and "Aardvark" in written and '"Nyx"' not in written
    assert address.load_address("campaign").key not in written


def test_two_campaigns_that_kept_one_samples_id_have_separate_links(desk, tmp_path):
    for name in ("monday", "friday"):
        save(load_sample("brp"), tmp_path / f"{name}.starmap")
    desk.window.files.open(tmp_path / "monday.starmap")
    mondays = share(desk).urls.currentText()
    ann = Browser(mondays, "Ann", pump=QApplication.processEvents)
    ann.ask("name", name="Ann")
    until(lambda: desk.window.link.host.board.items)

    desk.window.files.open(tmp_path / "friday.starmap")
    ann.until(lambda: ann.closed)
    assert share(desk).urls.currentText().split("/")[3] != mondays.split("/")[3]
    assert not desk.window.link.host.board.items
    assert desk.campaign.settings.id == load_sample("brp").settings.id  # Players' own notes go by it.

    desk.window.files.open(tmp_path / "monday.starmap")
    assert share(desk).urls.currentText() == mondays and desk.window.link.host.board.items
