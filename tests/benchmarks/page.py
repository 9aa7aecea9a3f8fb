"""Writing the players' page of a map of the usual size, beside starting an empty pyqtgraph window.

Each page is the first in a new process, on a map from a new seed, and the worst ruleset counts.
"""

import subprocess
import sys
import time
from random import randrange
from statistics import median

from tests.benchmarks.answers import RULESETS, SEEDS, usual_campaign
from tests.benchmarks.start import EMPTY, launch


def one_page(ruleset, seed):
    """Milliseconds from the GM's campaign to the bytes of the page, with all that has to be imported for it."""
    campaign = usual_campaign(ruleset, 40, seed).copy()
    began = time.perf_counter()
    from navigator.export.formats import FORMATS, copy_for, exported
    from navigator.rulesets import rulebook

    exported(rulebook(), copy_for(rulebook(), campaign, everything=False).campaign, FORMATS["html"])
    return (time.perf_counter() - began) * 1000


def in_a_new_process(ruleset, seed):
    command = [sys.executable, "-m", "tests.benchmarks.page", ruleset, str(seed)]
    return float(subprocess.run(command, check=True, capture_output=True).stdout.splitlines()[-1])


def measure():
    first_seed = randrange(1_000_000)
    figures = {"page_first_seed": first_seed}
    ratios = []
    launch(EMPTY)  # fills the disk cache
    for ruleset in RULESETS:
        rounds = [(in_a_new_process(ruleset, seed), launch(EMPTY)) for seed in range(first_seed, first_seed + SEEDS)]
        ratios.append(median(ours / empty for ours, empty in rounds))
        figures[f"page_40_{ruleset}_ms"] = median(ours for ours, _ in rounds)
    return {"page_40": max(ratios)} | figures


if __name__ == "__main__":
    print(one_page(sys.argv[1], int(sys.argv[2])))
