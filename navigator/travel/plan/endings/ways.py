"""Every way that one stage can go for a whole company: each ship's branches, joined as their dice are."""

import dataclasses
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, product, starmap
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from navigator.campaign.parts.shapes import Floats
from navigator.campaign.trips import Result
from navigator.travel.fly.harm import is_damage
from navigator.travel.passage import Branch, Hit, Passage
from navigator.travel.plan.endings.branching import branching, every_result, is_hashable, likeness
from navigator.travel.plan.endings.times import each_once, latest_of
from navigator.travel.stages.formation import Formation
from navigator.travel.stages.own_hazards import Hazardous

_MOST_WAYS = 300  # for a wing in which each ship rolls; past this they are sampled
_SEED = 0


class Way(NamedTuple):
    """One branch for each ship, the leader's first. All the damage in it is in those branches' hits."""

    branches: tuple[Branch, ...]
    times: Floats  # hours and their chance; these add up to the chance of the way

    @property
    def chance(self) -> float:
        return float(self.times[:, 1].sum())


class Ways(NamedTuple):
    ways: list[Way]
    alike: list[list[Way]]  # the same, put together where they differ only in their hits and their times
    exact: bool


def ways_of(passage: Passage, *, closely: bool = False) -> Ways:
    """With `closely`, ways are kept apart if their checks or their halts differ, as a date may then tell them apart."""
    return _remembered(passage, closely) if is_hashable(passage) else _worked_out(passage, closely)


def _worked_out(passage: Passage, closely: bool) -> Ways:
    wing = passage if isinstance(passage, Formation) else None
    members = [wing.inner, *(one.passage for one in wing.wingmen)] if wing else [passage]
    hazards = [one if isinstance(one, Hazardous) else None for one in members]
    bare = [one.inner if isinstance(one, Hazardous) else one for one in members]
    found = [branching(one, closely=closely or any(hazards)) for one in bare]
    each = [one.branches for one in found]
    exact = all(one.exact for one in found)

    def finished(ship: int, branch: Branch) -> Branch:
        branch = _with_damage_as_hits(branch, alone=len(members) == 1)
        return own.with_hits(branch) if (own := hazards[ship]) else branch

    no_dice = all(len(branches) == 1 and len(branches[0].times) == 1 for branches in each)
    separable = all(branch.shared is not None for branches in each for branch in branches)
    if not wing or (not wing.each_rolls and _in_step(each)):
        joined = [Way(tuple(starmap(finished, enumerate(one))), _times(one[0])) for one in zip(*each, strict=True)]
    elif no_dice or (wing.each_rolls and separable):
        each = [[finished(ship, branch) for branch in branches] for ship, branches in enumerate(each)]
        joined, complete = _each_for_itself(each, closely, [True, *(one.waited_for for one in wing.wingmen)])
        exact &= complete
    else:
        # Only the wing's own procedure knows which of the ships' dice are the same dice.
        wingmen = tuple(replace(one, passage=own) for one, own in zip(wing.wingmen, bare[1:], strict=True))
        runs, exact = every_result(replace(wing, inner=bare[0], wingmen=wingmen))
        rolled = _gathered(_as_rolled(runs), closely=True)
        joined = [Way(tuple(starmap(finished, enumerate(way.branches))), way.times) for way in rolled]
    # The rules roll a blow on an unshielded ship without knowing that a hazard of the GM's own took its shields.
    hits = (hit for way in joined for branch in way.branches for hit in branch.hits)
    exact &= not (any(hazards) and any(hit.unshielded for hit in hits))
    ways = _gathered(joined, closely=closely)
    alike: dict[object, list[Way]] = defaultdict(list)
    for way in ways:
        alike[tuple(likeness(one.result, closely=False) for one in way.branches)].append(way)
    return Ways(ways, list(alike.values()), exact)


_remembered = lru_cache(4096)(_worked_out)


def _times(branch: Branch) -> Floats:
    return np.array(branch.times, float).reshape(-1, 2)


def _in_step(each: Sequence[Sequence[Branch]]) -> bool:
    """Whether one roll sends every ship down its branch of the same number."""
    if len(each) == 1:
        return True
    # Each ship rolls its own damage, so branches that differ by it are not taken together.
    if any(_damage_in(branch.result) for branches in each for branch in branches):
        return False
    shapes = [[(branch.result.outcome, branch.times) for branch in branches] for branches in each]
    return all(shape == shapes[0] for shape in shapes)


def _each_for_itself(
    each: Sequence[Sequence[Branch]], closely: bool, waited_for: Sequence[bool]
) -> tuple[list[Way], bool]:
    """Every ship makes its own checks, and those that get there arrive with the latest. Also whether that is all."""
    ways = []
    complete = True
    for shared in dict.fromkeys(branch.shared for branch in each[0]):
        choices = [
            _gathered(
                (Way((one,), _times(one)) for one in branches if one.shared == shared or len(branches) == 1),
                closely=closely,
            )
            for branches in each
        ]
        chances = [[way.chance for way in own] for own in choices]
        whole = sum(chances[0])
        if math.prod(map(len, choices)) <= _MOST_WAYS:
            drawn = {
                picks: math.prod(own[pick] / sum(own) for own, pick in zip(chances, picks, strict=True))
                for picks in product(*(range(len(own)) for own in choices))
            }
        else:
            complete = False
            drawn = _sampled(chances)
        for picks, chance in drawn.items():
            parts = [own[pick] for own, pick in zip(choices, picks, strict=True)]
            ready = [
                part.times for part in compress(parts, waited_for) if part.branches[0].result.status == "ready"
            ] or [parts[0].times]
            ways.append(Way(tuple(part.branches[0] for part in parts), latest_of(ready) * (1, chance * whole)))
    return ways, complete


def _sampled(chances: Sequence[Sequence[float]]) -> dict[tuple[int, ...], float]:
    """Each ship's choices are dealt in their true shares and then shuffled, so each ship's own odds stay true."""
    random = np.random.default_rng(_SEED)
    evenly = (np.arange(_MOST_WAYS) + 0.5) / _MOST_WAYS
    picks = [random.permutation(np.searchsorted(np.cumsum(own)[:-1], evenly * sum(own))).tolist() for own in chances]
    return {drawn: times / _MOST_WAYS for drawn, times in Counter(zip(*picks, strict=True)).items()}


def _as_rolled(runs: Iterable[tuple[Result, float]]) -> Iterator[Way]:
    for result, chance in runs:
        results = result, *result.wing.values()
        hours = next((one.hours for one in results if one.status == "ready"), result.hours)
        yield Way(tuple(Branch(one, ()) for one in results), np.array([[hours, chance]]))


def _gathered(ways: Iterable[Way], *, closely: bool) -> list[Way]:
    """Ways that leave every ship alike become one."""
    alike: dict[object, list[Way]] = defaultdict(list)
    for way in ways:
        alike[tuple((likeness(one.result, closely=closely), one.hits, one.shielded) for one in way.branches)].append(
            way
        )
    gathered = (Way(same[0].branches, np.concatenate([way.times for way in same])) for same in alike.values())
    return [Way(way.branches, each_once(way.times)) for way in gathered if way.times[:, 1].any()]


def _damage_in(result: Result) -> bool:
    return any(is_damage(effect) for event in result.events for effect in event.effects)


def _with_damage_as_hits(branch: Branch, *, alone: bool) -> Branch:
    """Damage that a ruleset gives as an event's effect joins the rest, so that all of it adds up in one place."""
    result = branch.result
    if not _damage_in(result):
        return branch
    hits = list(branch.hits)
    events = []
    for event in result.events:
        damage = [effect for effect in event.effects if is_damage(effect)]
        hull_only = all(effect.field == "hull" for effect in damage)
        if damage:
            amount = round(-sum(effect.add or 0 for effect in damage))
            hits.append(Hit(event.hour / result.hours if result.hours else 0.0, ((amount, 1.0),), hull_only=hull_only))
        # A GM's rule may read the hull, so a lone ship's record shows the loss too. A wing would have too many records.
        recorded = alone and hull_only and branch.hull_is_read
        kept = tuple(effect for effect in event.effects if effect not in damage or recorded)
        events.append(replace(event, effects=kept))
    ordered = tuple(sorted(hits, key=lambda hit: hit.share))
    return dataclasses.replace(branch, result=replace(result, events=tuple(events)), hits=ordered)
