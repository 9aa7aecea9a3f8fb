"""Zoom frames in the real window at 1920×1080, beside stock pyqtgraph on the same galaxy and the same path.

A frame runs from the change of camera until the event loop has painted it. Only zooms count: a pan slides a
picture that is already painted.
"""

import gc
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

# isort: split
import pyqtgraph as pg

from navigator.campaign.space.indexes import Galaxy
from navigator.document.document import Document
from navigator.generate.galaxy import generate_galaxy
from navigator.geometry.camera import Camera
from navigator.geometry.picking import pick
from navigator.geometry.scene import Overlay, Sheet
from navigator.render.draw.canvas import clipped
from navigator.render.draw.theme import theme
from navigator.rulesets import rulebook
from navigator.ui.shell.window import MainWindow
from navigator.ui.style import apply_theme

IN_VIEW = {"far": None, "middle": 600, "near": 40}  # systems; far is all of them
FRAMES, WARM_UP = 60, 4


def timed(work: Callable[[], object], clock: Callable[[], float]) -> float:
    began = clock()
    work()
    QApplication.processEvents()
    QApplication.processEvents()  # a scene asks for its paint a turn later
    return (clock() - began) * 1000


def path_from(camera: Camera, frames: int) -> Iterator[Camera]:
    """Drag and zoom in turn, in and out by a quarter, so that new systems keep coming into view."""
    for step in range(frames):
        if step % 2:
            camera = camera.panned(*((14, 6) if (step + 16) % 64 < 32 else (-14, -6)))
        else:
            camera = camera.zoomed(camera.scale * 1.05 ** (1 if (step + 6) % 20 < 10 else -1), (camera.width / 2, 400))
        yield camera


def camera_for(view, systems: int | None) -> Camera:
    """With so many in view, in a well-filled part of the galaxy."""
    view.fit()
    if systems:
        xy = view.campaign.index(Galaxy).xy
        reaches = [(np.abs(xy - centre) / (view.width() / 2, view.height() / 2)).max(axis=1) for centre in xy[:15]]
        scales = [1 / np.partition(reach, systems)[systems] for reach in reaches]
        chosen = np.argsort(scales)[-2]
        view.look_at(tuple(xy[chosen].tolist()), float(scales[chosen]))
    return view.camera


class Stock:
    """A scatter, one curve for the lanes and, if asked, a TextItem for each name."""

    def __init__(self, campaign, size, labelled):
        galaxy = campaign.index(Galaxy)
        self.widget, self.box = pg.GraphicsView(), pg.ViewBox(invertY=True)
        self.widget.setCentralItem(self.box)
        self.box.disableAutoRange()
        self.box.addItem(pg.PlotCurveItem(*galaxy.xy[galaxy.ends.ravel()].T, connect="pairs", pen="#556"))
        self.box.addItem(pg.ScatterPlotItem(*galaxy.xy.T, size=5, pen=None, brush="w"))
        for system in campaign.systems.values() if labelled else ():
            name = pg.TextItem(system.name)
            name.setPos(system.x, system.y)
            self.box.addItem(name, ignoreBounds=True)
        self.widget.resize(size)
        self.widget.show()
        QApplication.processEvents()
        gc.collect()
        gc.freeze()  # or the collector would go through its items during our frames as well as its own

    def set_camera(self, camera):
        left, top, right, bottom = camera.box()
        self.box.setRange(xRange=(left, right), yRange=(top, bottom), padding=0)


@contextmanager
def window_on(systems: int) -> Iterator[MainWindow]:
    document = Document(generate_galaxy(rulebook(), systems, 1))
    window = MainWindow(document)
    window.resize(1920, 1080)
    window.show()
    QApplication.processEvents()
    window.map.show_sheet(document.campaign, Sheet())
    gc.collect()
    gc.freeze()
    yield window
    while document.undo_name:  # or closing would ask about the changes
        document.undo()
    window.close()
    window.deleteLater()
    QApplication.processEvents()
    gc.unfreeze()


def lanes_in_view(view) -> int:
    galaxy = view.campaign.index(Galaxy)
    low, high = clipped(view.camera.pixels(galaxy.xy[galaxy.ends]).reshape(-1, 4), view.camera, margin=0)
    return int((low <= high).sum())


def measure(pictures: Path, clock: Callable[[], float] = time.perf_counter) -> dict[str, float]:
    app = QApplication.instance() or QApplication([])
    apply_theme(theme("dark"))
    pictures.mkdir(parents=True, exist_ok=True)
    figures: dict[str, float] = {}
    ours: dict[tuple[str, str], list[float]] = {}
    stock: dict[tuple[str, str], list[float]] = {}

    def run(size, view, baseline, every, small=None):
        """The baseline draws one of each so many pairs of our frames, right after ours."""
        for zoom, count in IN_VIEW.items():
            path = list(path_from(camera_for(view, count), FRAMES + WARM_UP))
            small_path = list(path_from(camera_for(small, count), len(path))) if small else []
            paints = view.renderer.paints
            for step, camera in enumerate(path):
                turns = [(ours, size, view, camera)]
                turns += [(ours, "1k", small, small_path[step])] if small else []
                turns += [(stock, size, baseline, camera)] if step % (2 * every) < 2 else []
                for times, key, shown, at in turns:
                    took = timed(lambda shown=shown, at=at: shown.set_camera(at), clock)
                    if step >= WARM_UP and step % 2 == 0:
                        times.setdefault((key, zoom), []).append(took)
            frame, name = view.renderer.frame, f"{size}_{zoom}"
            assert view.renderer.paints - paints >= len(path), "a measured frame was not painted"
            view.grab().save(str(pictures / f"frame_{name}.png"))
            figures.update({f"labels_{name}": len(frame.labels), f"lanes_drawn_{name}": frame.stars.lanes})
            figures[f"lanes_in_view_{name}"] = lanes_in_view(view)
        assert figures[f"lanes_drawn_{size}_middle"] >= figures[f"lanes_in_view_{size}_middle"]
        assert figures[f"labels_{size}_middle"] >= 150

    with window_on(10_000) as window:
        baseline = Stock(window.map.campaign, window.map.size(), labelled=True)
        # Sixty of our frames pass in under a second, which one busy moment on the machine would decide.
        for _ in range(3):
            run("10k", window.map, baseline, every=15)
        baseline.widget.close()
    with window_on(1_000) as small, window_on(100_000) as window:
        view = window.map
        baseline = Stock(view.campaign, view.size(), labelled=False)
        run("100k", view, baseline, every=4, small=small.map)
        baseline.widget.close()
        figures |= _at_100k(window, clock)

    def pooled(times, size):
        return [took for zoom in IN_VIEW for took in times[size, zoom]]

    for prefix, times in (("frame", ours), ("stock", stock)):
        figures |= {f"{prefix}_{size}_{zoom}_ms": median(took) for (size, zoom), took in times.items()}
    for size in ("10k", "100k"):
        figures[f"frame_{size}_p95_ms"] = float(np.percentile(pooled(ours, size), 95))
    app.processEvents()
    return {
        "frame_10k": median(pooled(ours, "10k")) / median(pooled(stock, "10k")),
        "frame_100k": max(median(ours["100k", zoom]) / median(stock["100k", zoom]) for zoom in IN_VIEW),
        "frame_growth": max(median(ours["100k", zoom]) / median(ours["1k", zoom]) for zoom in IN_VIEW),
        **figures,
    }


def _at_100k(window, clock) -> dict[str, float]:
    view, campaign = window.map, window.map.campaign
    camera, systems = camera_for(view, IN_VIEW["middle"]), list(campaign.systems.values())[:20]
    QApplication.processEvents()

    def move(system):
        window.session.document.apply(campaign.edit("Move", [replace(system, x=system.x + 0.1)]))

    works = {
        "hover_frame_100k_ms": lambda system: view.set_overlay(Overlay(hovered=system.id)),
        "pick_100k_ms": lambda system: pick(campaign, Sheet(), camera, camera.to_pixel((system.x, system.y))),
        "edit_and_frame_100k_ms": move,
    }
    return {
        key: median(timed(lambda work=work, system=system: work(system), clock) for system in systems)
        for key, work in works.items()
    }
