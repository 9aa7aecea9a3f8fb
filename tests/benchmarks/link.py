"""An edit in the window with ten browsers at the link, beside the same edit with the link up and none there.

Each figure is the processor time of the whole process, the server's threads included, until every browser has the
change. The browsers are another process. The same edit with no link at all is among the details.
"""

import json
import subprocess
import sys
import time
from statistics import median

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from navigator.generate.galaxy import generate_galaxy
from navigator.link import opening
from navigator.rulesets import rulebook
from tests.ui.desk import Desk

BROWSERS = 10
EDITS = 24
SETTLE = 0.35  # seconds, which is long enough for everything that an edit sets off

# It prints a line when every socket has been greeted, and again each time that all have had a change to the map.
READERS = """
import json, sys
from tests.link.sockets import open_socket

sockets = [open_socket(sys.argv[1]) for _ in range(int(sys.argv[2]))]
for number, socket in enumerate(sockets):
    socket.send(json.dumps({"do": "hello", "token": f"{number:032x}"}))
while True:
    sizes = [next(len(text) for text in iter(socket.recv, None) if text.startswith('{"map"')) for socket in sockets]
    print(json.dumps(sizes[0]), flush=True)
"""


def idle(desk, seconds):
    """For so long, and then until the server has sent all that it was given."""
    link, end = desk.window.link, time.monotonic() + seconds
    while time.monotonic() < end or (link.sharing and not link.host.server.is_current):
        QApplication.processEvents()
        time.sleep(0.02)


def edits(desk, turn):
    """Milliseconds for each kind of edit that players see: a description, a reveal and the clock."""
    systems = list(desk.campaign.systems)
    took = {"description": [], "reveal": [], "clock": []}
    for number in range(EDITS):
        kind = list(took)[number % 3]
        system = desk.campaign.systems[systems[20 + number + turn * EDITS]]
        began = time.process_time()
        if kind == "clock":
            desk.runner.advance("hour")
        elif kind == "reveal":
            desk.session.put("Reveal", replace(system, known="detected" if system.known == "charted" else "charted"))
        else:
            desk.session.put("Describe", replace(system, description=f"Edition {turn}"))
        idle(desk, SETTLE)
        took[kind].append(1000 * (time.process_time() - began))
    began = time.process_time()
    idle(desk, SETTLE)
    waiting = 1000 * (time.process_time() - began)
    return {kind: median(times) - waiting for kind, times in took.items()}


def measure():
    application = QApplication([])
    opening.USUAL_PORT = 0
    desk = Desk(generate_galaxy(rulebook(), 400, time.time_ns(), interiors=True), size=(1366, 768))
    edits(desk, 0)
    unshared = edits(desk, 1)
    desk.window.link.share()
    desk.window.link.dialog.hide()
    command = [sys.executable, "-c", READERS, desk.window.link.host.urls()[-1], str(BROWSERS)]
    idle(desk, 1)
    alone = edits(desk, 2)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as readers:
        whole = json.loads(readers.stdout.readline())
        idle(desk, 1)
        watched = edits(desk, 3)
        readers.kill()
        changes = [json.loads(line) for line in readers.stdout]
    assert len(changes) == EDITS, "the browsers did not get every edit"
    desk.window.link.close()
    application.quit()
    cases = {"no_link": unshared, "no_browser": alone, "ten_browsers": watched}
    figures = {f"edit_{kind}_{case}_ms": took for case, kinds in cases.items() for kind, took in kinds.items()}
    figures |= {"link_whole_map_kb": whole / 1000, "link_median_change_kb": median(changes) / 1000}
    return {"edit_live": max(watched[kind] / alone[kind] for kind in watched)} | figures
