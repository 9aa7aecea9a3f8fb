"""Frames of every kind of map at 1920×1080, alone and with the player window following at 1280×720."""

import time
from dataclasses import replace

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.locations import Location
from navigator.files.samples import load_sample
from navigator.render.draw.theme import theme
from navigator.ui.player.zoom_pace import REST_MS
from navigator.ui.style import apply_theme
from tests.benchmarks.frames import FRAMES, IN_VIEW, WARM_UP, camera_for, path_from, timed, window_on
from tests.ui.desk import Desk

SHEETS = {"galaxy": "1", "nav": "2", "orbits": "3"}
ROUNDS = 3


def drag_from(camera, frames):
    for step in range(frames):
        yield (camera := camera.panned(*((14, 6) if (step + 8) % 32 < 16 else (-14, -6))))


def play(name, view, players, starts, moves):
    """The 95th percentile of the frames, each with whatever the players' map paints; and how many of them it paints."""
    times, painted = [], 0
    for start in starts * ROUNDS:
        path = list(moves(start, FRAMES + WARM_UP))
        for step, camera in enumerate(path):
            before = players.renderer.paints if players else 0
            took = timed(lambda camera=camera: view.set_camera(camera), time.perf_counter)
            if step >= WARM_UP:
                times.append(took)
                painted += bool(players and players.renderer.paints > before)
        QTest.qWait(2 * REST_MS)
    figures = {f"{name}_p95_ms": float(np.percentile(times, 95))}
    return figures | ({f"{name}_players_painted": painted / len(times)} if players else {})


def alone_and_shared(name, window, starts):
    figures = play(f"{name}_alone", window.map, None, starts, path_from)
    players = window.show_player_window()
    players.resize(1280, 720)
    QApplication.processEvents()
    figures |= play(f"{name}_shared", window.map, players.map, starts, path_from)
    figures |= play(f"{name}_shared_drag", window.map, players.map, starts, drag_from)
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
        figures |= play("100k_with_route", view, None, starts, path_from)
    application.quit()
    return figures
