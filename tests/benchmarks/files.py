"""Opening and saving generated galaxies."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from navigator.collector import collector_paused
from navigator.files.saving import load, save
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook

ROUNDS = 15
RULESETS = ("jumps", "psiwars", "ffg", "moo3", "brp")


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    result = work()
    spent = clock() - began
    del result  # only now: freeing it is no part of the work
    return spent


def _save(ruleset: str, path: Path) -> float:
    campaign = generate_galaxy(rulebook(), 100_000, 1, ruleset)
    seconds = _seconds(partial(save, campaign, path), time.perf_counter)
    assert load(path) == campaign
    return seconds


def _open(path: Path) -> list[tuple[float, float]]:
    """Ours and the baseline's, in turns. Opening pauses the collector, so it is paused for both."""
    with collector_paused():
        return [(_seconds(lambda: load(path)), _seconds(lambda: json.loads(path.read_bytes()))) for _ in range(ROUNDS)]


def measure() -> dict[str, float]:
    """Opening is CPU time against `json.loads`. Saving is wall time, with reading it back and the sync.

    Each map is made in one process and opened in a fresh one, since a GM's has not just generated five galaxies.
    """
    figures = {}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "galaxy.starmap")
        for ruleset in RULESETS:
            with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
                figures[f"save_100k_{ruleset}_seconds"] = fresh.submit(_save, ruleset, path).result()
                rounds = fresh.submit(_open, path).result()
            figures[f"open_100k_{ruleset}"] = statistics.median(ours / baseline for ours, baseline in rounds)
            figures[f"open_100k_{ruleset}_seconds"] = statistics.median(ours for ours, _ in rounds)
    return {"open_100k": max(figures[f"open_100k_{ruleset}"] for ruleset in RULESETS), **figures}
