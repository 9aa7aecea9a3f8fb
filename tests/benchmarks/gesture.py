"""An unbroken zoom at 100,000 systems and 200% scaling, with the player window painting every step."""

import time
from statistics import median
from unittest.mock import patch

import numpy as np
from PySide6.QtWidgets import QApplication

from navigator.render.draw.theme import theme
from navigator.ui.player import zoom_pace
from navigator.ui.style import apply_theme
from tests.benchmarks.frames import IN_VIEW, Stock, camera_for, timed, window_on

STEPS = 40


def zoom_from(camera):
    for step in range(STEPS):
        yield (camera := camera.zoomed(camera.scale * 1.05 ** (1 if step < STEPS / 2 else -1), (camera.width / 2, 400)))


def measure():
    application = QApplication([])
    apply_theme(theme("dark"))
    ours, theirs = [], []
    with window_on(100_000) as window, patch.object(zoom_pace, "LONGEST_WAIT", -1):
        view = window.map
        window.show_player_window().resize(1280, 720)
        stock = Stock(view.campaign, view.size(), labelled=False)
        for count in IN_VIEW.values():
            path = list(zoom_from(camera_for(view, count)))
            ours += [timed(lambda at=at: view.set_camera(at), time.perf_counter) for at in path]
            theirs += [timed(lambda at=at: stock.set_camera(at), time.perf_counter) for at in path[::4]]
        stock.widget.close()
    application.quit()
    slow = float(np.percentile(ours, 95))
    return {"gesture_200": slow / median(theirs), "gesture_200_p95_ms": slow}
