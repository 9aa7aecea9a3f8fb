"""From launching Python to the first painted map of the sample, beside an empty pyqtgraph window."""

import compileall
import subprocess
import sys
import time
from statistics import median

import navigator

RUNS = 15

# Each ends the process once its window's first paint is complete.
OURS = """
import os, sys
from navigator.cli import main, window

def then_watch(import_qt=window.import_qt):  # Qt comes no sooner than in a real start
    import_qt()
    from PySide6.QtCore import QTimer
    from navigator.render.live.renderer import LiveRenderer

    paint = LiveRenderer.paint
    LiveRenderer.paint = lambda *args: (paint(*args), QTimer.singleShot(0, lambda: os._exit(0)))

window.import_qt = then_watch
sys.exit(main([]) or 1)
"""
EMPTY = """
import os
from PySide6.QtCore import QTimer
import pyqtgraph as pg

class Empty(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        QTimer.singleShot(0, lambda: os._exit(0))

app = pg.mkQApp()
window = Empty()
window.resize(1440, 860)
window.show()
app.exec()
"""


def launch(script):
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)
    return (time.perf_counter() - began) * 1000


def measure():
    compileall.compile_dir(navigator.__path__[0], quiet=1)  # as pip has done for the libraries
    # The first pair fills the disk cache.
    pairs = [(launch(OURS), launch(EMPTY)) for _ in range(RUNS + 1)][1:]
    ours, empty = map(median, zip(*pairs, strict=True))
    return {"start": median(a / b for a, b in pairs), "start_ms": ours, "start_empty_window_ms": empty}
