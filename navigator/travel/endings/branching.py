"""Every way that one stage can go, found by running its procedure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from random import Random
from statistics import stdev
from typing import Any, NamedTuple

import numpy as np

from navigator.campaign.trips import Result
from navigator.dice.throws import Throw
from navigator.errors import NavigatorError
from navigator.travel.passage import Branch, Decision, Passage, Roll

MOST_RUNS = 6_000  # a procedure with more ways to go than this is sampled
_BATCH = 500
_FEWEST_BATCHES = 6
_MOST_BATCHES = 160
_STANDARD_ERROR = 0.001  # sampling ends once each status is known so well
_MOST_ROLLS = 10_000  # in one run
_SEED = 0

Answers = tuple[Throw[Any], ...]
Runs = Iterator[tuple[Result, float]]


class Branching(NamedTuple):
    branches: Sequence[Branch]
    exact: bool


class _TooMany(Exception):
    """The dice can fall in too many ways to try each."""


def branching(passage: Passage) -> Branching:
    try:
        hash(passage)
    except TypeError:
        return _worked_out(passage)
    return _remembered(passage)


def time_only(passage: Passage) -> list[Branch]:
    """The branches of a stage whose dice change nothing but its time, which its odds then give."""
    return [Branch(_thrown_out(passage, (), Random(_SEED)), passage.odds().arrivals)]


def _worked_out(passage: Passage) -> Branching:
    if (own := passage.branches()) is not None:
        return Branching(own, True)
    try:
        runs = list(islice(_every_run(passage, (), 1.0, 1), MOST_RUNS + 1))
        if len(runs) <= MOST_RUNS:
            return Branching(_gathered(runs), True)
    except _TooMany:
        pass
    return Branching(_gathered(_sampled(passage)), False)


_remembered = lru_cache(4096)(_worked_out)


def _replayed(passage: Passage, answers: Answers) -> Roll | Result:
    """What the procedure comes to after these throws, with each decision at its default."""
    procedure = passage.procedure()
    waiting = iter(answers)
    try:
        ask = next(procedure)
        while True:
            if isinstance(ask, Decision):
                ask = procedure.send(ask.default)
            elif throw := next(waiting, None):
                ask = procedure.send(throw)
            else:
                return ask
    except StopIteration as done:
        result: Result = done.value
        return result


def _throws(roll: Roll) -> list[tuple[Throw[Any], float]] | None:
    """Each throw and its chance, if the dice have `weights`."""
    if not (weights := getattr(roll.dice, "weights", None)):
        return None
    ways: Mapping[Any, int] = weights()
    total = sum(ways.values())
    return [(Throw(value, str(value)), weight / total) for value, weight in ways.items()]


def _every_run(passage: Passage, answers: Answers, chance: float, breadth: int) -> Runs:
    """`breadth` is how many runs there would be if all were like this one."""
    if isinstance(asked := _replayed(passage, answers), Result):
        yield asked, chance
        return
    if not (throws := _throws(asked)) or breadth * len(throws) > MOST_RUNS * 20 or len(answers) > 100:
        raise _TooMany
    for throw, likely in throws:
        yield from _every_run(passage, (*answers, throw), chance * likely, breadth * len(throws))


def _sampled(passage: Passage) -> Runs:
    """In batches, until they agree closely enough on how the stage leaves the ship."""
    random = Random(_SEED)
    runs: list[tuple[Result, float]] = []
    batches: list[dict[str, float]] = []
    while len(batches) < _FEWEST_BATCHES or (len(batches) < _MOST_BATCHES and _error(batches) > _STANDARD_ERROR):
        batches.append(defaultdict(float))
        for result, chance in _some_runs(passage, (), 1.0, _BATCH, random):
            batches[-1][result.status] += chance
            runs.append((result, chance))
    return ((result, chance / len(batches)) for result, chance in runs)


def _error(batches: Sequence[Mapping[str, float]]) -> float:
    statuses = {status for batch in batches for status in batch}
    spread = max(stdev(batch.get(status, 0.0) for batch in batches) for status in statuses)
    return float(spread / len(batches) ** 0.5)


def _some_runs(passage: Passage, answers: Answers, chance: float, runs: float, random: Random) -> Runs:
    """About so many runs, shared among the throws by their chances, which is far steadier than throwing freely."""
    if runs < 2:
        yield _thrown_out(passage, answers, random), chance
    elif isinstance(asked := _replayed(passage, answers), Result):
        yield asked, chance
    else:
        for throw, likely in _some_throws(asked, runs, random):
            yield from _some_runs(passage, (*answers, throw), chance * likely, runs * likely * 0.999, random)


def _some_throws(roll: Roll, runs: float, random: Random) -> list[tuple[Throw[Any], float]]:
    """Each throw that is due a run of its own, and an even draw from the rest."""
    if not (throws := _throws(roll)):
        return [(roll.dice.throw(random), 1 / int(runs)) for _ in range(int(runs))]
    kept = [(throw, likely) for throw, likely in throws if likely * runs >= 1]
    if rare := [(throw, likely) for throw, likely in throws if likely * runs < 1]:
        reached = np.cumsum([likely for _, likely in rare])
        draws = max(round(reached[-1] * runs), 1)
        each = float(reached[-1]) / draws
        picked = np.searchsorted(reached[:-1], (np.arange(draws) + random.random()) * each)
        kept += [(rare[index][0], each) for index in picked]
    return kept


def _thrown_out(passage: Passage, answers: Answers, random: Random) -> Result:
    """One run to its end: these throws, and then the dice as they fall."""
    procedure = passage.procedure()
    waiting = iter(answers)
    answer: Any = None
    try:
        for _ in range(_MOST_ROLLS):
            ask = procedure.send(answer)
            answer = ask.default if isinstance(ask, Decision) else next(waiting, None) or ask.dice.throw(random)
    except StopIteration as done:
        result: Result = done.value
        return result
    raise NavigatorError(f"The rules ask for more than {_MOST_ROLLS:,} rolls in one stage.")


def _gathered(runs: Iterable[tuple[Result, float]]) -> list[Branch]:
    results: dict[object, Result] = {}
    times: dict[object, dict[float, float]] = defaultdict(lambda: defaultdict(float))
    for result, chance in runs:
        effects = repr([event.effects for event in result.events if event.effects])
        beats = tuple((beat.share, beat.fuel) for beat in result.pace)
        key = (result.status, effects, *((result.end, result.fuel, beats) if result.status == "ready" else ()))
        results.setdefault(key, result)
        times[key][result.hours] += chance
    return [Branch(result, tuple(times[key].items())) for key, result in results.items()]
