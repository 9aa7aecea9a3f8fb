"""Every way that one stage can go, found by running its procedure."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from random import Random
from statistics import stdev
from typing import Any, NamedTuple

import numpy as np

from navigator.campaign.trips import Result, Status
from navigator.dice.throws import Dice, Throw
from navigator.errors import NavigatorError
from navigator.travel.passage import Branch, Decision, Passage, Roll, Wrapped

MOST_RUNS = 6_000  # a procedure with more ways to go than this is sampled
_BATCH = 500
_FEWEST_BATCHES = 6
_MOST_BATCHES = 40
_STANDARD_ERROR = 0.0015  # sampling ends once the chance of each branch is known so well
_THROWS = 200_000  # to learn how dice fall that do not say
_MOST_ROLLS = 10_000  # in one run
_SEED = 0

Answers = tuple[Throw[Any], ...]
Throws = list[tuple[Throw[Any], float]]  # each with its chance
Runs = Iterator[tuple[Result, float]]


class Branching(NamedTuple):
    branches: Sequence[Branch]
    exact: bool


class _TooMany(Exception):
    """The dice can fall in too many ways to try each."""


def branching(passage: Passage, *, closely: bool = False) -> Branching:
    """The leader's branches. With `closely`, each also tells truly when the ship passes each point of its way."""
    while isinstance(passage, Wrapped) and not passage.sets_the_endings:
        passage = passage.inner
    closely &= passage.rough_branches
    return _remembered(passage, closely) if is_hashable(passage) else _worked_out(passage, closely)


def every_result(passage: Passage) -> tuple[list[tuple[Result, float]], bool]:
    """The results of a procedure with their chances, and whether that is all of them rather than a sample."""
    trials = _Trials(passage)
    with suppress(_TooMany):
        runs = list(islice(trials.every_run((), 1.0, 1), MOST_RUNS + 1))
        if len(runs) <= MOST_RUNS:
            return runs, trials.knows_the_dice
    return list(trials.sampled()), False


def passing_every_roll(passage: Passage, passing: Throw[Any]) -> Result:
    return _Trials(passage).thrown_out((passing,) * _MOST_ROLLS)


def time_only(passage: Passage) -> list[Branch]:
    """The branches of a stage whose dice change nothing but its time, which its odds then give."""
    return [Branch(_Trials(passage).thrown_out(()), passage.odds().arrivals, shared=())]


def passed_or_stopped(passage: Passage, passing: Throw[Any], stopped: Mapping[Status, float]) -> list[Branch]:
    """The branches of a stage that goes to plan if every roll passes, and otherwise ends with one of these statuses."""
    odds = passage.odds()
    result = passing_every_roll(passage, passing)
    branches = [Branch(result, odds.arrivals or ((result.hours, odds.success),), shared=())] if odds.success else []
    stops = ((Result(outcome="", hours=0.0, status=status), chance) for status, chance in stopped.items() if chance)
    return branches + [Branch(stop, ((0.0, chance),), shared=()) for stop, chance in stops]


def _worked_out(passage: Passage, closely: bool) -> Branching:
    if not closely and (own := passage.branches()) is not None:
        return Branching(own, True)
    runs, exact = every_result(passage)
    return Branching(_gathered(runs), exact)


_remembered = lru_cache(4096)(_worked_out)


class _Trials:
    """Runs of one procedure, with each decision at its default."""

    def __init__(self, passage: Passage) -> None:
        self._passage = passage
        self._random = Random(_SEED)
        self.knows_the_dice = True

    def every_run(self, answers: Answers, chance: float, breadth: int) -> Runs:
        """`breadth` is how many runs there would be if all were like this one."""
        if isinstance(asked := self._replayed(answers), Result):
            yield asked, chance
            return
        throws = self._throws(asked.dice)
        if breadth * len(throws) > MOST_RUNS * 20 or len(answers) > 100:
            raise _TooMany
        for throw, likely in throws:
            yield from self.every_run((*answers, throw), chance * likely, breadth * len(throws))

    def sampled(self) -> Runs:
        """In batches, until they agree closely enough on how the stage leaves the ship."""
        runs: list[tuple[Result, float]] = []
        batches: list[dict[object, float]] = []
        while len(batches) < _FEWEST_BATCHES or (len(batches) < _MOST_BATCHES and _error(batches) > _STANDARD_ERROR):
            batches.append(defaultdict(float))
            for result, chance in self._some_runs((), 1.0, _BATCH):
                statuses = tuple(one.status for one in (result, *result.wing.values()))
                batches[-1][statuses] += chance
                batches[-1][statuses, _effects(result)] += chance
                runs.append((result, chance))
        return ((result, chance / len(batches)) for result, chance in runs)

    def thrown_out(self, answers: Answers) -> Result:
        """One run to its end: these throws, and then the dice as they fall."""
        procedure = self._passage.procedure()
        waiting = iter(answers)
        answer: Any = None
        try:
            for _ in range(_MOST_ROLLS):
                ask = procedure.send(answer)
                if isinstance(ask, Decision):
                    answer = ask.default
                else:
                    given = None if _only_meets_others(ask) else next(waiting, None)
                    answer = given or ask.dice.throw(self._random)
        except StopIteration as done:
            result: Result = done.value
            return result
        raise NavigatorError(f"The rules ask for more than {_MOST_ROLLS:,} rolls in one stage.")

    def _replayed(self, answers: Answers) -> Roll | Result:
        """What the procedure comes to after these throws."""
        procedure = self._passage.procedure()
        waiting = iter(answers)
        try:
            ask = next(procedure)
            while True:
                if isinstance(ask, Decision):
                    ask = procedure.send(ask.default)
                elif _only_meets_others(ask):
                    ask = procedure.send(ask.dice.throw(Random(_SEED)))
                elif throw := next(waiting, None):
                    ask = procedure.send(throw)
                else:
                    return ask
        except StopIteration as done:
            result: Result = done.value
            return result

    def _some_runs(self, answers: Answers, chance: float, runs: float) -> Runs:
        """About so many runs, shared among the throws by their chances, which is far steadier than throwing freely."""
        if runs < 2 or len(answers) > 100:
            yield self.thrown_out(answers), chance
        elif isinstance(asked := self._replayed(answers), Result):
            yield asked, chance
        else:
            for throw, likely in self._some_throws(asked.dice, runs):
                yield from self._some_runs((*answers, throw), chance * likely, runs * likely)

    def _some_throws(self, dice: Dice[Any], runs: float) -> Throws:
        """Each throw that is due a run of its own, and an even draw from the rest."""
        throws = self._throws(dice)
        kept = [(throw, likely) for throw, likely in throws if likely * runs >= 1]
        if rare := [(throw, likely) for throw, likely in throws if likely * runs < 1]:
            reached = np.cumsum([likely for _, likely in rare])
            draws = max(round(reached[-1] * runs), 1)
            each = float(reached[-1]) / draws
            picked = np.searchsorted(reached[:-1], (np.arange(draws) + self._random.random()) * each)
            kept += [(rare[index][0], each) for index in picked]
        return kept

    def _throws(self, dice: Dice[Any]) -> Throws:
        self.knows_the_dice &= hasattr(dice, "weights")
        return _remembered_throws(dice) if is_hashable(dice) else _throws_of(dice)


def _only_meets_others(ask: Roll) -> bool:
    """Whether the roll decides nothing but random encounters, which play no part in how a journey ends."""
    return getattr(ask.dice, "only_encounters", False)


def _throws_of(dice: Dice[Any]) -> Throws:
    """By their `weights`, the ways to each value, if they have those; otherwise by throwing them."""
    if weights := getattr(dice, "weights", None):
        ways: Mapping[Any, int] = weights()
        total = sum(ways.values())
        return [(Throw(value, str(value)), weight / total) for value, weight in ways.items()]
    random = Random(_SEED)
    seen: dict[str, Throw[Any]] = {}
    counts: Counter[str] = Counter()
    for _ in range(_THROWS):
        throw = dice.throw(random)
        seen.setdefault(shown := repr(throw.value), throw)
        counts[shown] += 1
    return [(seen[shown], times / _THROWS) for shown, times in counts.items()]


_remembered_throws = lru_cache(256)(_throws_of)


def is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _error(batches: Sequence[Mapping[object, float]]) -> float:
    keys = {key for batch in batches for key in batch}
    spread = max(stdev(batch.get(key, 0.0) for batch in batches) for key in keys)
    return float(spread / len(batches) ** 0.5)


def _effects(result: Result) -> str:
    """As text, since an effect's value need not be hashable."""
    return repr([event.effects for event in result.events if event.effects])


def likeness(result: Result, *, closely: bool) -> Hashable:
    """Results with the same likeness leave a ship alike, but for their time."""
    ready = result.status == "ready"
    alike = result.status, _effects(result), (result.end, result.fuel) if ready else None
    if not closely:
        return alike
    beats = tuple((beat.share, beat.fuel) for beat in result.pace)
    halts = tuple(round(event.hour / result.hours, 9) for event in result.events if event.halt and result.hours)
    return alike, result.outcome, beats, halts


def _gathered(runs: Iterable[tuple[Result, float]]) -> list[Branch]:
    results: dict[object, Result] = {}
    times: dict[object, dict[float, float]] = defaultdict(lambda: defaultdict(float))
    for result, chance in runs:
        key = likeness(result, closely=True)
        results.setdefault(key, result)
        times[key][result.hours] += chance
    return [Branch(result, tuple(times[key].items())) for key, result in results.items()]
