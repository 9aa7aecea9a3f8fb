"""Takes the manual's pictures: `python -m tests.screenshots`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.document.home import home
from navigator.export.page import page
from navigator.files.samples import load_sample
from navigator.play.missions import on_its_mission
from navigator.players.campaign import players_campaign
from navigator.rulesets import rulebook
from tests.export import browsers
from tests.ui.desk import Desk
from tests.ui.live import players_window

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SIZE = (1366, 768)


def take(widget, name, seconds=3.0):
    """By default, once the ship has stopped."""
    QTest.qWait(round(seconds * 1000))
    widget.grab().save(str(PICTURES / f"{name}.png"))


def an_evening():
    """A wing is launched and ambushed, and the courier lands."""
    desk = Desk(on_its_mission(load_sample("wcrpg")), SIZE)
    desk.window.foot.fold(True)
    desk.window.frame_the_mission()
    desk.press("Begin")
    take(desk.window, "nav-map", 1)

    desk.activate()
    players = players_window(desk, motion=True)
    players.setUpdatesEnabled(True)
    players.resize(1280, 720)
    desk.key("Shift+S")
    desk.roll("23")
    take(players, "launch", 1.1)
    while desk.runner.flight and "Use" not in desk.buttons():
        desk.key("A")
    desk.press("Use")
    take(players, "ambush")
    take(desk.window, "fight", 5)  # by when the message about the player window has gone

    desk.press("Resume")
    desk.choose(desk.travel.ship.ships, "Kestrel")
    desk.act("Land")
    desk.roll("08")
    desk.press("Show them")
    take(players, "landing")
    desk.close()


def on_a_phone():
    path = home() / "map.html"
    path.write_bytes(page(rulebook(), players_campaign(rulebook(), load_sample("psiwars"))))
    with browsers.chromium() as driver:
        browsers.Reader(driver, path, "phone").find("Perdita")
        QTest.qWait(1200)
        driver.switch_to.default_content()
        driver.find_element("css selector", "iframe").screenshot(str(PICTURES / "phone.png"))


def main():
    an_evening()
    home().mkdir(exist_ok=True)
    on_a_phone()

    desk = Desk(load_sample("wcrpg"), SIZE)
    desk.key("1")
    desk.double_click("Oss")
    desk.key("E")
    desk.click("Caelum")
    take(desk.window, "editing", 1)
    desk.close()

    desk = Desk(load_sample("psiwars"), SIZE)
    desk.window.foot.fold(True)
    desk.key("1")
    desk.plotter.set_course(next(iter(desk.campaign.journeys.values())).course)
    desk.settle()
    take(desk.window, "galaxy", 1)
    desk.close()

    desk = Desk(load_sample("sol"), SIZE)
    desk.window.foot.fold(True)
    desk.plot_to("Mars")
    desk.press("Launch windows")
    take(desk.window, "launch-window")
    desk.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"NAVIGATOR_HOME": folder, "QT_QPA_PLATFORM": "offscreen"}
        PICTURES.mkdir(exist_ok=True)
        application = QApplication([])
        main()
