"""Frames of every kind of map at 1920×1080, alone and with the player window following at 1280×720."""

import time
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.locations import Location
from navigator.files.samples import load_sample
from navigator.render.draw.theme import theme
from navigator.ui.style import apply_theme
from tests.benchmarks.frames import IN_VIEW, camera_for, timed, window_on
from tests.ui.desk import Desk

SHEETS = {"galaxy": "1", "nav": "2", "orbits": "3"}
ROUNDS = 3


def play(name, view, starts):
    """The 95th percentile of the steps of a wheel's zoom and of a drag, with whatever the players' map paints."""
    zooms, drags = [], []
    for start in starts * ROUNDS:
        view.look_at(start.centre, start.scale)
        for times, step in (
            (zooms, lambda way: view.zoom(1.05**way)),
            (drags, lambda way: view.pan(14 * way, 6 * way)),
        ):
            QTest.qWait(400)
            times += [timed(partial(step, way), time.perf_counter) for way in [1] * 10 + [-1] * 10]
    return {
        f"{name}_{kind}_p95_ms": float(np.percentile(took, 95)) for kind, took in (("zoom", zooms), ("drag", drags))
    }


def alone_and_shared(name, window, starts):
    figures = play(f"{name}_alone", window.map, starts)
    players = window.screens.open_window()
    players.resize(1280, 720)
    QApplication.processEvents()
    figures |= play(f"{name}_shared", window.map, starts)
    players.close()
    return figures


def measure():
    application, figures = QApplication([]), {}
    apply_theme(theme("dark"))
    for sheet, key in SHEETS.items():
        desk = Desk(load_sample("wcrpg"), size=(1920, 1080))
        desk.key(key)
        assert desk.session.sheet.view == sheet
        desk.window.map.zoom(2)  # while the whole map is in view, the players' has nothing to follow
        figures |= alone_and_shared(f"sample_{sheet}", desk.window, [desk.window.map.camera])
        desk.close()
    with window_on(100_000) as window:
        view = window.map
        figures |= alone_and_shared("100k", window, [camera_for(view, count) for count in IN_VIEW.values()])
        window.plotter.aim(Location(system=list(view.campaign.systems)[999]))
        Desk(None, size=(1920, 1080), window=window).settle()
        tracks = [stage.track for stage in window.plotter.option.truth.stages if stage.track]
        starts = [camera_for(view, count) for count in IN_VIEW.values()]
        starts[1:] = [replace(camera, centre=tracks[len(tracks) // 2].points[0]) for camera in starts[1:]]
        figures |= play("100k_with_route", view, starts)
    application.quit()
    return figures
