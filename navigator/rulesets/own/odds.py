"""Every way that a stage of the GM's rule can go, with its chance. It follows `rolling` step for step."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Any, TypeVar

from msgspec.structs import replace

from navigator.campaign.parts.own_rule import Change, Check, Outcome, Procedure, Scalar, Table
from navigator.dice.faces import ways_to_fall
from navigator.dice.notation import read_dice
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import Spread, formula, names_in
from navigator.homebrew.tables import table_named
from navigator.homebrew.vocabulary import DICE_SHOWN, names_read
from navigator.rulesets.own.checks import Facts, Names, Shown, Trial, Verdict, counts, names_in_outcome, row_of
from navigator.rulesets.own.choices import names_of_store, open_choices
from navigator.rulesets.own.progress import MOST_TRIES, Changed, Standing

K = TypeVar("K")
Hours = dict[float, float]  # each time, and its chance
Ways = dict[Standing, Hours]
Verdicts = dict[tuple[Verdict, Standing], Hours]  # each with what the choices on the way to it have cost
MOST_WORK = 1_500_000  # steps for one stage, which is about a second
_A_REROLL = 30  # steps, for one way that dice rolled again can fall
_FINEST = 400  # times that are kept apart for one standing
_NEGLIGIBLE = 1e-10
_NO_TIME: Spread = ((0.0, 1.0),)


class Reckoner:
    def __init__(self, procedure: Procedure, tables: tuple[Table, ...], names: Names, hazards: int) -> None:
        self._procedure, self._tables, self._names, self._hazards = procedure, tables, names, hazards
        self._work = 0

    def ways(self) -> Ways:
        procedure, ways = self._procedure, {Standing(): {0.0: 1.0}}
        for index in range(len(procedure.checks)):
            ways = self._checked(index, ways)
        final: Ways = {}
        for standing, hours in ways.items():
            timed = self._added(hours, formula(procedure.hours).spread(self._names))
            for fuel, chance in formula(procedure.fuel).spread(self._names):
                self._gather(final, standing._replace(effect=0.0, fuel=round(standing.fuel + fuel, 9)), timed, chance)
        return final

    def _checked(self, index: int, trying: Ways) -> Ways:
        done: Ways = {}
        for _ in range(MOST_TRIES):
            again: Ways = {}
            for standing, hours in trying.items():
                for after, extra, chance in (
                    [(standing, _NO_TIME, 1.0)] if standing.over else self._tried(index, standing)
                ):
                    self._gather(
                        again if after.again else done, after._replace(again=False), self._added(hours, extra), chance
                    )
            trying = {
                one: {time: likely for time, likely in hours.items() if likely > _NEGLIGIBLE / 100}
                for one, hours in again.items()
            }
            if sum(sum(hours.values()) for hours in again.values()) < _NEGLIGIBLE:
                return done
        for standing, hours in trying.items():
            self._gather(done, standing._replace(arrive="start"), hours, 1.0)
        return done

    def _tried(self, index: int, standing: Standing) -> Iterator[tuple[Standing, Spread, float]]:
        check = self._procedure.checks[index]
        read = _read_in_judging(check)
        given = tuple(pair for pair in {**self._names, "effect": standing.effect}.items() if pair[0] in read)
        last = index == len(self._procedure.checks) - 1
        verdicts = _verdicts(check, self._tables, given, self._hazards, standing, last)
        if verdicts is None:
            yield standing._replace(effect=0.0), _NO_TIME, 1.0
            return
        for (verdict, paid), hours in verdicts.items():
            failed = paid.failed or (not verdict.passed and counts(self._procedure, index))
            judged = paid._replace(effect=verdict.effect, failed=failed)
            for after, extra, likely in self._applied(None if paid.over else verdict.outcome, judged, verdict.facts):
                effect = standing.effect if after.again else after.effect
                yield after._replace(effect=effect), tuple(self._added(hours, extra).items()), likely

    def verdicts(self, standing: Standing, *, last: bool) -> Verdicts | None:
        """What the procedure's one check may come to. None if it is not rolled."""
        trial = Trial.of(self._procedure.checks[0], self._tables, self._names, self._hazards)
        if not trial.rolled:
            return None
        alike: Verdicts = {}
        for (shown, paid), hours in self._settled(trial, standing).items():
            verdict = trial.judged(shown)
            unread = last and not (verdict.outcome and "effect" in names_in_outcome(verdict.outcome, self._tables))
            self._gather(alike, (verdict._replace(effect=0.0) if unread else verdict, paid), hours, 1.0)
        return alike

    def _settled(self, trial: Trial, standing: Standing) -> dict[tuple[Shown, Standing], Hours]:
        """How the dice may lie once every choice has gone by its default, with what those choices have cost."""
        falls = ways_to_fall(trial.dice, trial.faces)
        whole = sum(falls.values())
        lying = {(Shown(*fall), standing): {0.0: many / whole} for fall, many in falls.items()}
        settled: dict[tuple[Shown, Standing], Hours] = {}
        while lying:
            again: dict[tuple[Shown, Standing], Hours] = {}
            for (shown, paid), hours in lying.items():
                if not (retry := next((one for one in open_choices(trial, shown, paid) if one.is_default), None)):
                    self._gather(settled, (shown._replace(taken=()), paid), hours, 1.0)
                    continue
                falls = ways_to_fall(retry.dice, trial.faces) if retry.dice else {(0, (0,) * len(trial.faces)): 1}
                whole = sum(falls.values())
                for fall, many in falls.items():
                    verdict = trial.judged(now := retry.merged(*fall))
                    spent = paid.spending(retry.spends)._replace(effect=verdict.effect)
                    for after, extra, likely in self._applied(retry.choice.price, spent, retry.price_facts(now)):
                        self._spend(_A_REROLL)
                        self._gather(again, (now, after), self._added(hours, extra), likely * many / whole)
            lying = again
        return settled

    def _applied(
        self, outcome: Outcome | None, standing: Standing, facts: Facts
    ) -> Iterator[tuple[Standing, Spread, float]]:
        if not outcome:
            yield standing, _NO_TIME, 1.0
            return
        names = {**self._names, **dict(facts), "effect": standing.effect}
        extra, hull = formula(outcome.hours).spread(names), float(self._names.get("hull", 1))
        spreads: list[Any] = [formula(outcome.fuel).spread(names), formula(outcome.damage).spread(names)]
        for (fuel, a), (damage, b), *changes in product(*spreads, *(_changes(one, names) for one in outcome.changes)):
            self._spend(1)
            after = standing.after(outcome, fuel, damage, tuple(change for change, _ in changes), hull)
            chance = a * b * math.prod(likely for _, likely in changes)
            if not (table := table_named(self._tables, outcome.table) if outcome.table else None):
                yield after, extra, chance
                continue
            tests = tuple(pair for pair in names.items() if pair[0] in _read_in_choosing(table))
            for row, share in _rows(table, tests).items():
                for final, more, likely in self._applied(row, after, facts):
                    yield final, tuple(self._added(dict(extra), more).items()), chance * likely * share

    def _added(self, hours: Hours, extra: Spread) -> Hours:
        if extra == _NO_TIME:
            return hours
        self._spend(len(hours) * len(extra))
        sums: Hours = defaultdict(float)
        for (before, chance), (more, likely) in product(hours.items(), extra):
            sums[round(before + more, 7)] += chance * likely
        return sums if len(sums) <= _FINEST else _coarse(sums)

    def _gather(self, ways: dict[K, Hours], key: K, hours: Hours, chance: float) -> None:
        self._spend(len(hours))
        kept = ways.setdefault(key, {})
        for time, likely in hours.items():
            kept[time] = kept.get(time, 0.0) + likely * chance

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise NavigatorError(
                "This rule's dice can fall in too many ways to give exact odds. Use fewer dice or repeats."
            )


@lru_cache(4096)
def _verdicts(
    check: Check, tables: tuple[Table, ...], given: Facts, hazards: int, standing: Standing, last: bool
) -> Verdicts | None:
    """Most checks do not depend on the distance, so all the jumps of a route share this."""
    return Reckoner(Procedure(checks=(check,)), tables, dict(given), hazards).verdicts(standing, last=last)


@lru_cache(256)
def _read_in_judging(check: Check) -> frozenset[str]:
    """The names that decide which result a check comes to. A field that hides a name of the dice counts too."""
    tests = tuple(Outcome(when=outcome.when) for outcome in check.results)
    spent = (name for choice in check.choices for cost in choice.costs for name in names_of_store(cost.store))
    return names_read(replace(check, results=tests)).union(spent, DICE_SHOWN, ["hull"] * bool(check.choices))


@lru_cache(1024)
def _rows(table: Table, given: Facts) -> dict[Outcome | None, float]:
    """The chance of each thing that the table may do. Rows that differ only in their words are one."""
    ways = read_dice(table.dice).weights()
    whole = sum(ways.values())
    rows: dict[Outcome | None, float] = defaultdict(float)
    for total, many in ways.items():
        row = row_of(table, total, dict(given))
        rows[row and replace(row, on="", when="", text="", halt=False)] += many / whole
    return rows


@lru_cache(256)
def _read_in_choosing(table: Table) -> frozenset[str]:
    return names_in([row.when for row in table.rows])


def _changes(change: Change, names: Names) -> list[tuple[Changed, float]]:
    read = formula(change.add or change.to)
    values: Sequence[tuple[Scalar, float]] = read.spread(names) if read.has_dice else [(read.value(names), 1.0)]
    return [((change.name.strip(), bool(change.add), value), chance) for value, chance in values]


def _coarse(hours: Hours) -> Hours:
    """Neighbouring times as one, at their mean."""
    times, each = sorted(hours), len(hours) // (_FINEST // 2) + 1
    merged: Hours = defaultdict(float)
    for group in (times[at : at + each] for at in range(0, len(times), each)):
        if chance := sum(hours[time] for time in group):
            merged[round(sum(time * hours[time] for time in group) / chance, 7)] += chance
    return merged
