"""Every way that a stage of the GM's rule can go, with its chance. It follows `rolling` step for step."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any

from navigator.campaign.parts.own_rule import Change, Outcome, Procedure, Scalar, Table
from navigator.dice.notation import read_dice
from navigator.errors import NavigatorError
from navigator.homebrew.formulas import Spread, formula
from navigator.homebrew.tables import table_named
from navigator.homebrew.vocabulary import names_read
from navigator.rulesets.own.checks import Names, Trial, Verdict, counts, row_of
from navigator.rulesets.own.progress import MOST_TRIES, Changed, Standing

Hours = dict[float, float]  # each time, and its chance
Ways = dict[Standing, Hours]
MOST_WORK = 1_500_000  # steps for one stage, which is about a second
_FINEST = 400  # times that are kept apart for one standing
_NEGLIGIBLE = 1e-10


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
                    [(standing, ((0.0, 1.0),), 1.0)] if standing.over else self._tried(index, standing)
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
        trial = Trial.of(self._procedure.checks[index], {**self._names, "effect": standing.effect}, self._hazards)
        if not trial.rolled:
            yield standing._replace(effect=0.0), ((0.0, 1.0),), 1.0
            return
        ways = trial.dice.weights()
        whole, last, alike = (
            sum(ways.values()),
            index == len(self._procedure.checks) - 1,
            defaultdict[Verdict, float](float),
        )
        for total, many in ways.items():
            verdict = trial.judged(total)
            unread = last and not (
                verdict.outcome and (verdict.outcome.table or "effect" in names_read(verdict.outcome))
            )
            alike[verdict._replace(effect=0.0) if unread else verdict] += many / whole
        for verdict, chance in alike.items():
            failed = standing.failed or (not verdict.passed and counts(self._procedure, index))
            for after, extra, likely in self._applied(
                verdict.outcome, standing._replace(effect=verdict.effect, failed=failed)
            ):
                yield after._replace(effect=standing.effect if after.again else after.effect), extra, chance * likely

    def _applied(self, outcome: Outcome | None, standing: Standing) -> Iterator[tuple[Standing, Spread, float]]:
        if not outcome:
            yield standing, ((0.0, 1.0),), 1.0
            return
        names = {**self._names, "effect": standing.effect}
        extra, hull = formula(outcome.hours).spread(names), float(self._names.get("hull", 1))
        spreads: list[Any] = [formula(outcome.fuel).spread(names), formula(outcome.damage).spread(names)]
        for (fuel, a), (damage, b), *changes in product(*spreads, *(_changes(one, names) for one in outcome.changes)):
            self._spend(1)
            after = standing.after(outcome, fuel, damage, tuple(change for change, _ in changes), hull)
            chance = a * b * math.prod(likely for _, likely in changes)
            if not (table := table_named(self._tables, outcome.table) if outcome.table else None):
                yield after, extra, chance
                continue
            ways, rows = read_dice(table.dice).weights(), defaultdict[Outcome | None, int](int)
            for total, many in ways.items():
                rows[row_of(table, total, names)] += many
            for row, many in rows.items():
                for final, more, likely in self._applied(row, after):
                    yield (
                        final,
                        tuple(self._added(dict(extra), more).items()),
                        chance * likely * many / sum(ways.values()),
                    )

    def _added(self, hours: Hours, extra: Spread) -> Hours:
        if extra == ((0.0, 1.0),):
            return hours
        self._spend(len(hours) * len(extra))
        sums: Hours = defaultdict(float)
        for (before, chance), (more, likely) in product(hours.items(), extra):
            sums[round(before + more, 7)] += chance * likely
        return sums if len(sums) <= _FINEST else _coarse(sums)

    def _gather(self, ways: Ways, standing: Standing, hours: Hours, chance: float) -> None:
        self._spend(len(hours))
        kept = ways.setdefault(standing, {})
        for time, likely in hours.items():
            kept[time] = kept.get(time, 0.0) + likely * chance

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MOST_WORK:
            raise NavigatorError(
                "This rule's dice can fall in too many ways to give exact odds. Use fewer dice or repeats."
            )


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
