"""Takes the manual's pictures: `python -m tests.screenshots`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.files.samples import load_sample
from tests.ui.desk import Desk

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
SIZE = (1440, 860)


def take(widget, name):
    QTest.qWait(1300)  # until the ship has stopped gliding
    widget.grab().save(str(PICTURES / f"{name}.png"))


def main():
    desk = Desk(load_sample("wcrpg"), SIZE)
    desk.plot_to("Tithe")
    desk.roll("12")
    desk.plot_to("Harrow")
    desk.roll("41")
    desk.click("Jump to Oss")
    take(desk.window, "nav-map")

    desk.key("F9")
    desk.window.screens.player_window.resize(1280, 720)
    desk.activate()
    desk.key("S")
    desk.press("Play it out")
    desk.roll("20")
    desk.key("H")
    take(desk.window.screens.player_window, "player-window")
    desk.close()

    desk = Desk(load_sample("wcrpg"), SIZE)
    desk.key("1")
    desk.double_click("Oss")
    desk.key("E")
    desk.click("Caelum")
    take(desk.window, "editing")
    desk.close()

    desk = Desk(load_sample("psiwars"), SIZE)
    desk.key("1")
    desk.plotter.set_course(next(iter(desk.campaign.journeys.values())).course)
    desk.settle()
    take(desk.window, "galaxy")
    desk.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"NAVIGATOR_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
        PICTURES.mkdir(exist_ok=True)
        application = QApplication([])
        main()
