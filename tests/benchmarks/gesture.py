"""An unbroken zoom at 100,000 systems and 200% scaling, with the player window following every step."""

import time
from statistics import median

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.render.draw.theme import theme
from navigator.ui.style import apply_theme
from tests.benchmarks.frames import IN_VIEW, Stock, camera_for, timed, window_on

STEPS, ROUNDS = 40, 3


def until_sharp(view):
    began, paints = time.perf_counter(), view.renderer.paints
    while view.renderer.paints == paints:
        QApplication.processEvents()
    return (time.perf_counter() - began) * 1000


def until_still(windows):
    """At rest a map fills in its names, which must not count in the baseline's time."""
    paints = None
    while paints != (paints := [one.renderer.paints for one in windows]):
        QTest.qWait(400)


def measure():
    application = QApplication([])
    apply_theme(theme("dark"))
    ours, theirs, sharp = [], [], []
    with window_on(100_000) as window:
        view, players = window.map, window.screens.open_window()
        players.resize(1280, 720)
        stock = Stock(view.campaign, view.size(), labelled=False)
        for count in [*IN_VIEW.values()] * ROUNDS:
            timed(lambda count=count: camera_for(view, count), time.perf_counter)
            path = []
            for step in range(STEPS):
                factor = 1.05 if step <= STEPS / 2 else 1 / 1.05
                ours.append(timed(lambda factor=factor: view.zoom(factor), time.perf_counter))
                path.append(view.camera)
            assert players.map.camera.centre == view.camera.centre or not count, "the players did not follow"
            sharp.append(until_sharp(view))
            until_still([view, players.map])
            theirs += [timed(lambda at=at: stock.set_camera(at), time.perf_counter) for at in path[::4]]
        stock.widget.close()
    application.quit()
    slow = float(np.percentile(ours, 95))
    times = {"p95": slow, "median": median(ours), "stock": median(theirs), "until_sharp": max(sharp)}
    return {"gesture_200": slow / median(theirs)} | {f"gesture_200_{name}_ms": took for name, took in times.items()}
