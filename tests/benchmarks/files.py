"""Opening and saving generated galaxies."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from navigator.collector import collector_paused
from navigator.files.saving import load, save
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook

ROUNDS = 7
RULESETS = ("jumps", "psiwars", "ffg", "moo3", "brp")


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    result = work()
    spent = clock() - began
    del result  # only now: freeing it is no part of the work
    return spent


def _open(path: Path) -> list[tuple[float, float]]:
    """Ours and the baseline's, in turns. Opening pauses the collector, so it is paused for both."""
    with collector_paused():
        return [(_seconds(lambda: load(path)), _seconds(lambda: json.loads(path.read_bytes()))) for _ in range(ROUNDS)]


def measure() -> dict[str, float]:
    """Opening is CPU time against `json.loads`. Saving is wall time, with reading it back and the sync."""
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "galaxy.starmap")
        for ruleset in RULESETS:
            campaign = generate_galaxy(rulebook(), 100_000, 1, ruleset)
            figures[f"save_100k_{ruleset}_seconds"] = _seconds(partial(save, campaign, path), time.perf_counter)
            assert load(path) == campaign
            rounds = _open(path)
            figures[f"open_100k_{ruleset}"] = statistics.median(ours / baseline for ours, baseline in rounds)
            figures[f"open_100k_{ruleset}_seconds"] = statistics.median(ours for ours, _ in rounds)
    return {"open_100k": max(figures[f"open_100k_{ruleset}"] for ruleset in RULESETS), **figures}
