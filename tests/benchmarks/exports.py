"""Seconds from the GM's campaign to the bytes of the players' file and of the web page."""

import time

from navigator.export.formats import FORMATS, copy_for, exported
from navigator.generate.galaxy import generate_galaxy
from navigator.rulesets import rulebook


def measure() -> dict[str, float]:
    seconds = {}
    for systems in (10_000, 100_000):
        campaign = generate_galaxy(rulebook(), systems, seed=1)
        for name, format in (("players' file", "starmap"), ("web page", "html")):
            start = time.perf_counter()
            exported(rulebook(), copy_for(rulebook(), campaign, everything=False).campaign, FORMATS[format])
            seconds[f"export the {name}, {systems:,} systems"] = time.perf_counter() - start
    return seconds
