"""Importing a table of systems with a table of lanes."""

import tempfile
import time
from pathlib import Path
from random import Random

from navigator.files.importers.choices import Choices
from navigator.files.importers.importing import import_map
from navigator.files.importers.sources import open_sources
from navigator.rulesets import rulebook


def _seconds(folder: Path, systems: int) -> float:
    random, side = Random(1), round(systems**0.5)
    rows = (
        f"{n},World {n},{n % side + random.random():.4f},{n // side + random.random():.4f},G{n % 10} V,S{n // 500}"
        for n in range(systems)
    )
    lanes = [(n, n + 1) for n in range(systems - 1)] + [(n, n + side) for n in range(0, systems - side, 2)]
    (folder / "systems.csv").write_text("\n".join(["id,name,x,y,star,sector", *rows]))
    (folder / "lanes.csv").write_text("\n".join(["from,to", *(f"World {a},World {b}" for a, b in lanes)]))
    began = time.process_time()
    campaign = import_map(rulebook(), open_sources([folder]), Choices()).campaign
    spent = time.process_time() - began
    assert (len(campaign.systems), len(campaign.lanes)) == (systems, len(lanes))
    return spent


def measure() -> dict[str, float]:
    """CPU seconds from the files to a campaign, with three lanes to every two systems."""
    with tempfile.TemporaryDirectory() as folder:
        _seconds(Path(folder), 100)  # loads the libraries
        return {f"import_{systems // 1000}k_seconds": _seconds(Path(folder), systems) for systems in (10_000, 100_000)}


if __name__ == "__main__":
    print(measure())
