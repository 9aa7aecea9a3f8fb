"""What the GM feels in the real window at 1920×1080: hovering, editing, the log, memory and idling."""

import gc
import subprocess
import sys
import time
from functools import partial
from itertools import pairwise
from statistics import median

import psutil
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from navigator.campaign.parts.locations import Location
from navigator.campaign.records import new_id
from navigator.document.document import Document
from navigator.document.home import home
from navigator.files.samples import load_sample
from navigator.ui.shell.application import open_window, settle
from tests.benchmarks.frames import camera_for, timed
from tests.ui.desk import Desk


def megabytes():
    return psutil.Process().memory_info().rss / 1e6


def desk_on(document):
    desk = Desk(None, size=(1920, 1080), window=open_window(document))
    settle(desk.window).join()
    return desk


def milliseconds(work):
    return timed(work, time.perf_counter)


def hover_until_figures(desk, where):
    desk.hover(where)
    while not (desk.window.map.overlay.callout and "\n" in desk.window.map.overlay.callout[1]):
        time.sleep(0.0005)
        QApplication.processEvents()


def longest_stall(work):
    """The longest that the window goes without answering, in milliseconds."""
    ticks, timer = [time.perf_counter()], QTimer(interval=1)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    work()
    timer.stop()
    ticks.append(time.perf_counter())
    return max(later - earlier for earlier, later in pairwise(ticks)) * 1000


def with_the_sample():
    desk = desk_on(Document(load_sample("wcrpg")))
    hovers = [milliseconds(lambda x=x: hover_until_figures(desk, (x, 60 - x // 2))) for x in range(2, 92, 2)]
    figures = {"hover_to_figures_ms": median(hovers)}
    desk.click("Jump to Oss")
    desk.roll("20")
    QTest.qWait(2000)
    figures["memory_sample_mb"] = megabytes()
    began = time.process_time()
    QTimer.singleShot(3000, QApplication.instance().exit)
    QApplication.instance().exec()
    figures["idle_cpu_percent"] = (time.process_time() - began) / 3 * 100

    entry = next(iter(desk.campaign.log.values()))
    desk.session.put("Log", *(replace(entry, id=new_id(), when=float(hour)) for hour in range(10_000)))
    desk.settle()
    bar = desk.window.log.table.verticalScrollBar()
    figures["log_scroll_10k_ms"] = median(
        milliseconds(lambda row=row: bar.setValue(row)) for row in range(50, 9000, 150)
    )
    desk.close()
    return figures


def at_100k():
    path = home() / "large.starmap"
    generate = ["-m", "navigator", "generate", "--systems", "100000", "--seed", "1", "--out", path]
    subprocess.run([sys.executable, *generate], check=True, capture_output=True)
    desk = desk_on(Document.open(path))
    desk.key("1")
    session, systems = desk.session, list(desk.campaign.systems.values())[:1000]

    def plot(system):
        desk.plotter.aim(Location(system=system.id))
        desk.settle()

    first, *later = [longest_stall(partial(plot, system)) for system in systems[-8:]]
    figures = {"first_route_100k_stall_ms": first, "route_100k_stall_ms": median(later)}
    search = desk.window.places.search
    keys = [milliseconds(partial(QTest.keyClicks, search, letter)) for letter in systems[0].name]
    figures["search_key_100k_ms"] = median(keys)
    search.clear()
    desk.key("Esc")
    camera_for(desk.window.map, 600)
    desk.settle()
    figures["memory_100k_mb"] = before = megabytes()

    def edit(index, system):
        changes = {"name": f"Renamed {index}"} if index % 2 else {"x": system.x + 0.1}
        session.put("Edit", replace(system, **changes))

    edits = sorted(milliseconds(lambda pair=pair: edit(*pair)) for pair in enumerate(systems))
    gc.collect()
    figures |= {"edit_100k_ms": median(edits), "edit_100k_p99_ms": edits[989], "edit_100k_worst_ms": edits[-1]}
    figures["memory_1000_edits_mb"] = megabytes() - before
    plot(systems[-1])
    desk.window.screens.open_window().resize(1280, 720)
    camera_for(desk.window.map, 600)
    desk.settle()
    edits = sorted(milliseconds(lambda pair=pair: edit(*pair)) for pair in enumerate(systems[:200], 1001))
    figures |= {"edit_in_play_100k_ms": median(edits), "edit_in_play_100k_worst_ms": edits[-1]}
    desk.close()
    return figures


def measure():
    application = QApplication([])
    home().mkdir(parents=True, exist_ok=True)
    figures = with_the_sample() | at_100k()
    application.quit()
    return figures
