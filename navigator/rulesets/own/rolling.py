"""A stage of the GM's rule as it is rolled: its checks in order, then its time and fuel."""

from typing import Any

from navigator.campaign.parts.own_rule import Outcome, Procedure, Table
from navigator.campaign.trips import Event, Line
from navigator.dice.notation import read_dice
from navigator.figures import duration, number
from navigator.homebrew.formulas import NeedsDice, as_number, formula
from navigator.homebrew.tables import table_named
from navigator.rulesets.own.checks import Names, Trial, Verdict, counts, row_of
from navigator.rulesets.own.progress import MOST_TRIES, Changed, Standing
from navigator.travel.passage import Asking, roll

_VERDICTS = ("success", "failure")
_MOST_TOLD = 12  # tries at one check that get a line in the log


class Roller:
    def __init__(self, procedure: Procedure, tables: tuple[Table, ...], names: Names, hazards: int) -> None:
        self._procedure, self._tables, self._names, self._hazards = procedure, tables, names, hazards
        self.standing = Standing()
        self.hours = 0.0
        self.distance = 0.0  # by which it strays
        self.public_name = ""  # of the last result that the crew may read
        self.check = ""
        self.lines: list[Line] = []
        self.events: list[tuple[Event, bool]] = []  # each with whether it falls at the end

    def play(self) -> Asking[None]:
        for index in range(len(self._procedure.checks)):
            yield from self._checked(index)
        name = self._procedure.name or "Stage"
        self.hours += yield from thrown(self._procedure.hours, self._names, f"{name}: time")
        fuel = yield from thrown(self._procedure.fuel, self._names, f"{name}: fuel")
        self.standing = self.standing._replace(fuel=round(self.standing.fuel + fuel, 9))

    def _checked(self, index: int) -> Asking[None]:
        check, before = self._procedure.checks[index], self.standing.effect
        for tries in range(MOST_TRIES):
            if self.standing.over:
                return
            trial = Trial.of(check, {**self._names, "effect": before}, self._hazards)
            if not trial.rolled:
                self.standing = self.standing._replace(effect=0.0)
                return
            throw = yield from roll(check.name, trial.dice, trial.needs, told=check.name, outcomes=_VERDICTS)
            verdict = (
                trial.forced(throw.value, throw.forced == "success") if throw.forced else trial.judged(throw.value)
            )
            failed = self.standing.failed or (not verdict.passed and counts(self._procedure, index))
            self.standing = self.standing._replace(effect=verdict.effect, failed=failed)
            self.check = _told(trial, verdict) if counts(self._procedure, index) else self.check
            yield from self._applied(verdict.outcome, check.name, public=True, quiet=tries >= _MOST_TOLD)
            if not self.standing.again:
                return
            self.standing = self.standing._replace(again=False)
        self.standing = self.standing._replace(arrive="start")

    def _applied(self, outcome: Outcome | None, title: str, *, public: bool, quiet: bool) -> Asking[None]:
        if not outcome:
            return
        names, label = {**self._names, "effect": self.standing.effect}, outcome.name or title
        figures = []
        for text, what in (
            (outcome.hours, "extra time"),
            (outcome.fuel, "extra fuel"),
            (outcome.damage, "damage"),
            (outcome.distance, "how far"),
        ):
            figures.append((yield from thrown(text, names, f"{label}: {what}", public=public, damage=what == "damage")))
        hours, fuel, damage, distance = figures
        changes: list[Changed] = []
        for one in outcome.changes:
            value = yield from worked_out(one.add or one.to, names, f"{label}: {one.name}", public=public)
            changes.append((one.name.strip(), bool(one.add), value))
        self.distance = self.distance if self.standing.over else distance
        self.standing = self.standing.after(outcome, fuel, damage, tuple(changes), float(self._names.get("hull", 1)))
        self.hours += hours
        self.public_name = outcome.name if outcome.name and public else self.public_name
        if hours and not quiet:
            self.lines.append(Line(f"{label}: {'extra time' if hours > 0 else 'time saved'}", duration(abs(hours))))
        if (text := outcome.text.strip() or (label if outcome.halt else "")) and not quiet:
            told = text if public else ""
            event = Event(hour=max(self.hours, 0), text=text, told=told, kind="incident" if outcome.halt else "note")
            self.events.append((event, not outcome.again))
        if outcome.table and (table := table_named(self._tables, outcome.table)):
            shown = public and not table.secret
            throw = yield from roll(table.name, read_dice(table.dice), told=table.name if shown else "")
            yield from self._applied(row_of(table, throw.value, names), table.name, public=shown, quiet=quiet)


def worked_out(text: str, names: Names, label: str, *, public: bool = True, damage: bool = False) -> Asking[Any]:
    """A formula, asking for each of its dice."""
    totals: list[int] = []
    while True:
        try:
            return formula(text).value(names, totals)
        except NeedsDice as needs:
            dice = needs.dice
        totals.append((yield from roll(label, dice, told=label if public and not damage else "", damage=damage)).value)


def thrown(text: str, names: Names, label: str, *, public: bool = True, damage: bool = False) -> Asking[float]:
    return round(float(as_number((yield from worked_out(text, names, label, public=public, damage=damage)))), 9)


def _told(trial: Trial, verdict: Verdict) -> str:
    name = trial.check.name
    if trial.check.kind == "bands":
        return f"{name}: {verdict.outcome.on}" if verdict.outcome else name
    by = f" by {number(abs(verdict.effect))}" if verdict.effect and (verdict.effect > 0) == verdict.passed else ""
    return f"{name} check {'passed' if verdict.passed else 'failed'}{by}"
