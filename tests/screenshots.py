"""Takes the manual's pictures: `python -m tests.screenshots`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.files.samples import load_sample
from tests.ui.desk import Desk
from tests.ui.live import players_window

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SIZE = (1440, 860)


def take(widget, name, seconds=3.0):
    """By default, once the ship has stopped."""
    QTest.qWait(round(seconds * 1000))
    widget.grab().save(str(PICTURES / f"{name}.png"))


def an_evening():
    """A wing is launched and ambushed, and the courier lands."""
    desk = Desk(load_sample("wcrpg"), SIZE)
    desk.window.foot.fold(True)
    desk.plot_to("Nav 4")
    take(desk.window, "nav-map", 1)

    desk.activate()
    players = players_window(desk, motion=True)
    players.setUpdatesEnabled(True)
    players.resize(1280, 720)
    desk.choose(desk.travel.ship.ships, "Shrike")
    desk.plot_to("Nav 3")
    desk.key("Shift+S")
    take(players, "choices", 1)
    desk.roll("23")
    take(players, "launch", 1.1)
    while desk.runner.flight and "Use" not in desk.buttons():
        desk.key("A")
    desk.press("Use")
    take(players, "ambush")

    desk.choose(desk.travel.ship.ships, "Kestrel")
    desk.act("Land")
    desk.roll("08")
    desk.press("Show them")
    take(players, "landing")
    desk.close()


def main():
    an_evening()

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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"NAVIGATOR_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        PICTURES.mkdir(exist_ok=True)
        application = QApplication([])
        main()
