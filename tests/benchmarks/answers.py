"""From a click on a far system to every route on offer with its odds, on maps of the size that GMs use.

Each click is the first in a new process, on a map from a new seed, so that nothing has been worked out before it.
"""

import json
import math
import subprocess
import sys
import time
from random import Random, randrange
from statistics import median

from msgspec.structs import replace

from navigator.campaign.parts.own_parts import Hazard
from navigator.campaign.parts.shapes import Circle
from navigator.campaign.records import Region
from navigator.campaign.space.whereabouts import location_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.generate.galaxy import generate_galaxy
from navigator.players.questions import Adviser
from navigator.rulesets import rulebook
from tests.benchmarks.start import EMPTY, launch

RULESETS = ("wcrpg", "psiwars", "ffg", "moo3", "brp", "cepheus", "swn")
SEEDS = 5


def usual_campaign(ruleset, systems, seed):
    """It has an interior with hazards in every system, two hazards of the GM's own, and a wing of three."""
    campaign = generate_galaxy(rulebook(), systems, seed, ruleset, interiors=True)
    leader = campaign.ship
    wing = [
        replace(leader, id=f"wingman{n}", name=f"Wingman {n}", leader=leader.id, hull=leader.hull - 40 * n)
        for n in (1, 2)
    ]
    radius = rulebook().interstellar(campaign).spacing
    others = [system for system in campaign.systems.values() if system.id != leader.location.system]
    mines = Hazard(name="Minefield", modifier=-2, damage="2d6")
    fields = [
        Region(id=f"mines{n}", name=f"Minefield {n}", shape=Circle((at.x, at.y), radius), hazard=mines)
        for n, at in enumerate(Random(seed).sample(others, 2))
    ]
    campaign.apply(campaign.edit("", [*wing, *fields]))
    return campaign


def far_system(campaign):
    """The furthest that the ship has a route to. It is found on a copy, which shares no work with the campaign."""
    home = campaign.systems[campaign.ship.location.system]
    adviser = Adviser(rulebook(), campaign.copy(), None, campaign.ship)
    for system in sorted(campaign.systems.values(), key=lambda one: -math.dist((one.x, one.y), (home.x, home.y))):
        try:
            if adviser.least_hours(Course(end=location_of(system))) < math.inf:
                return system
        except NavigatorError:
            continue
    raise AssertionError("the ship can get nowhere")


def one_click(ruleset, systems, seed, clock=time.perf_counter):
    """Milliseconds until the panel has painted a first figure, and until it has the whole answer."""
    from PySide6.QtCore import QEvent, QObject
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from navigator.document.document import Document
    from tests.benchmarks.window import desk_on
    from tests.ui.desk import LEFT, PLAIN

    application = QApplication([])
    campaign = usual_campaign(ruleset, systems, seed)
    end = far_system(campaign)
    desk = desk_on(Document(campaign))
    desk.key("1")
    desk.window.map.look_at((end.x, end.y), 60 / rulebook().interstellar(campaign).spacing)
    QTest.qWait(300)
    painted = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Paint:
                painted.append(clock())
            return False

    desk.travel.route.answer.cost.installEventFilter(watcher := Watcher())
    pixel = desk.pixel((end.x, end.y))
    began = clock()
    QTest.mouseClick(desk.window.map.surface, LEFT, PLAIN, pixel)
    desk.settle()
    ended = clock()
    desk.travel.route.answer.cost.removeEventFilter(watcher)
    assert desk.plotter.course.end.system == end.id
    assert desk.plotter.options and all(option.truth.priced for option in desk.plotter.options), desk.plotter.problem
    desk.close()
    application.quit()
    return (painted[0] - began) * 1000, (ended - began) * 1000


def in_a_new_process(ruleset, systems, seed):
    command = [sys.executable, "-m", "tests.benchmarks.answers", ruleset, str(systems), str(seed)]
    return json.loads(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])


def measure():
    first_seed = randrange(1_000_000)
    figures = {"answer_first_seed": first_seed}
    launch(EMPTY)  # fills the disk cache
    for systems in (40, 400):
        ratios = []
        firsts = []
        for ruleset in RULESETS:
            seeds = range(first_seed, first_seed + SEEDS)
            rounds = [(*in_a_new_process(ruleset, systems, seed), launch(EMPTY)) for seed in seeds]
            firsts.append(median(first for first, _, _ in rounds))
            ratios.append(median(whole / empty for _, whole, empty in rounds))
            figures[f"answer_{systems}_{ruleset}_ms"] = median(whole for _, whole, _ in rounds)
        figures |= {f"answer_{systems}": max(ratios), f"answer_{systems}_first_figure_ms": max(firsts)}
    return figures


if __name__ == "__main__":
    print(json.dumps(one_click(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))))
