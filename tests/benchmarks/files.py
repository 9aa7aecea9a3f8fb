"""Opening and saving generated galaxies."""

import json
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from navigator.files.saving import load, save
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook

ROUNDS = 21  # one round of opening varies by a tenth


def _seconds(work: Callable[[], object], clock: Callable[[], float] = time.process_time) -> float:
    began = clock()
    result = work()
    spent = clock() - began
    del result  # only now: freeing it is no part of the work
    return spent


def _measure(path: Path, systems: int, size: str) -> dict[str, float]:
    campaign = generate_galaxy(rulebook(), systems, seed=1)
    saves = [_seconds(lambda: save(campaign, path), time.perf_counter) for _ in range(3)]
    assert load(path) == campaign
    rounds = [(_seconds(lambda: load(path)), _seconds(lambda: json.loads(path.read_bytes()))) for _ in range(ROUNDS)]
    return {
        f"open_{size}": statistics.median(ours / baseline for ours, baseline in rounds),
        f"open_{size}_seconds": statistics.median(ours for ours, _ in rounds),
        f"save_{size}_seconds": statistics.median(saves),
    }


def measure() -> dict[str, float]:
    """Opening is CPU time against `json.loads`, in turns. Saving is wall time, with reading it back and the sync."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "galaxy.starmap")
        return _measure(path, 10_000, "10k") | _measure(path, 100_000, "100k")
