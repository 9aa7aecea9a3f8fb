"""The exact joint odds of six narrative dice against five, uncached, beside icepool."""

from statistics import median
from time import process_time

from navigator.rulesets.ffg.dice import Pool
from navigator.rulesets.ffg.odds import joint
from tests.rulesets.ffg.oracle import icepool_joint

POOL = Pool(proficiency=3, ability=2, boost=1, challenge=2, difficulty=2, setback=1)
ROUNDS = 7


def measure() -> dict[str, float]:
    ours, baseline = [], []
    for _ in range(ROUNDS):
        for times, work in ((ours, joint), (baseline, icepool_joint)):
            began = process_time()
            work(POOL)
            times.append(process_time() - began)
    assert dict(joint(POOL)) == {tuple(net): ways for net, ways in icepool_joint(POOL).items()}
    return {"odds_ffg": median(ours) / median(baseline)}
