"""A stage of the GM's rule as it is rolled: its checks in order, then its time and fuel."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Annotated, Any, Literal

import msgspec

from navigator.campaign.fields import GM, about
from navigator.campaign.parts.own_rule import Outcome, Procedure, Table
from navigator.campaign.trips import Event, Line
from navigator.dice.faces import Counts, counted, next_tally, ways_to_fall
from navigator.dice.notation import Pool, Totalled, read_dice
from navigator.dice.throws import Throw
from navigator.errors import NavigatorError
from navigator.figures import count, duration, number
from navigator.homebrew.formulas import NeedsDice, as_number, formula
from navigator.homebrew.mistakes import ACCEPT
from navigator.homebrew.sentences import price_of
from navigator.homebrew.tables import table_named
from navigator.rulesets.own.checks import Facts, Names, Shown, Trial, Verdict, counts, row_of
from navigator.rulesets.own.choices import Retry, open_choices, sequel
from navigator.rulesets.own.progress import MOST_TRIES, Changed, Standing
from navigator.travel.passage import Asking, Decision, Roll, roll

AskFor = Callable[[Totalled], Roll]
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
        self.hours += yield from thrown(self._procedure.hours, self._names, ask_for(f"{name}, roll for time"))
        fuel = yield from thrown(self._procedure.fuel, self._names, ask_for(f"{name}, roll for fuel"))
        self.standing = self.standing._replace(fuel=round(self.standing.fuel + fuel, 9))

    def _checked(self, index: int) -> Asking[None]:
        check, before = self._procedure.checks[index], self.standing.effect
        for tries in range(MOST_TRIES):
            if self.standing.over:
                return
            trial = Trial.of(check, self._tables, {**self._names, "effect": before}, self._hazards)
            if not trial.rolled:
                self.standing = self.standing._replace(effect=0.0)
                return
            quiet = tries >= _MOST_TOLD
            verdict = yield from self._settled(trial, quiet=quiet)
            failed = self.standing.failed or (not verdict.passed and counts(self._procedure, index))
            self.standing = self.standing._replace(effect=verdict.effect, failed=failed)
            self.check = _told(trial, verdict) if counts(self._procedure, index) else self.check
            if not self.standing.over:
                yield from self._applied(verdict.outcome, verdict.facts, check.name, public=True, quiet=quiet)
            if not self.standing.again:
                return
            self.standing = self.standing._replace(again=False)
        self.standing = self.standing._replace(arrive="start")

    def _settled(self, trial: Trial, *, quiet: bool) -> Asking[Verdict]:
        """Rolls the check, and goes on offering its choices until the roll is accepted."""
        name = trial.check.name
        throw = yield from roll(name, trial.dice, trial.needs(), told=name, outcomes=_VERDICTS, chance=trial.chance)
        if not (shown := (yield from self._read(trial, None, throw, name))):
            return Verdict(throw.forced == "success", 0.0, None)
        while retry := (yield from _chosen(trial, shown, open_choices(trial, shown, self.standing))):
            label = f"{name}: {retry.choice.name}"
            shown = retry.kept
            if retry.dice:
                throw = yield from roll(label, retry.dice, _needs_again(retry), told=label, outcomes=_VERDICTS)
                shown = (yield from self._read(trial, retry, throw, label)) or retry.kept
            verdict = trial.judged(shown)
            self.standing = self.standing.spending(retry.spends)._replace(effect=verdict.effect)
            spent = ", ".join(f"{number(-as_number(amount))} {store}" for store, _, amount in retry.spends)
            self.lines += [] if quiet else [Line(label, spent)]
            yield from self._applied(
                retry.choice.price, retry.price_facts(shown), retry.choice.name, public=True, quiet=quiet
            )
        return trial.judged(shown)

    def _read(self, trial: Trial, retry: Retry | None, throw: Throw[int], label: str) -> Asking[Shown | None]:
        """How the dice lie after a throw. None if the GM has ruled an outcome that no throw gives.

        Where only their total was typed, the table is asked for the faces, but only if those make a difference.
        """
        dice = retry.dice if retry and retry.dice else trial.dice
        lying = retry.merged if retry else Shown
        if throw.forced:
            return trial.forced(dice, lying, throw.value, passed=throw.forced == "success")
        if not trial.faces or len(throw.faces) == getattr(dice, "count", None):
            return lying(throw.value, counted(throw, trial.faces))
        possible = [lying(*fall) for fall in ways_to_fall(dice, trial.faces) if fall[0] == throw.value]
        sequels = [(sequel(trial, one, self.standing), retry and retry.price_facts(one)) for one in possible]
        if sequels and sequels.count(sequels[0]) == len(sequels):
            return possible[0]
        known: Counts = ()
        for face in trial.faces:
            tally = next_tally(dice, trial.faces, throw.value, known)
            question = f"{label}: how many dice show {face}"
            answer = (
                (yield Roll(question, tally, told=question, part_of_check=True)).value
                if tally.ways[1:]
                else tally.ways[0][0]
            )
            known = (*known, answer)
        return lying(throw.value, known)

    def _applied(self, outcome: Outcome | None, facts: Facts, title: str, *, public: bool, quiet: bool) -> Asking[None]:
        if not outcome:
            return
        names = {**self._names, **dict(facts), "effect": self.standing.effect}
        label = outcome.name or title
        asked = partial(ask_for, public=public, part_of_check=True)
        hours = yield from thrown(outcome.hours, names, asked(f"{label}: extra time"))
        fuel = yield from thrown(outcome.fuel, names, asked(f"{label}: extra fuel"))
        damage = yield from thrown(outcome.damage, names, partial(Roll, f"{label}: damage", damage=True))
        distance = yield from thrown(outcome.distance, names, asked(f"{label}, how far"))
        changes: list[Changed] = []
        for one in outcome.changes:
            value = yield from worked_out(one.add or one.to, names, asked(f"{label}, {one.name}"))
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
            throw = yield asked(table.name, public=shown)(read_dice(table.dice))
            yield from self._applied(row_of(table, throw.value, names), facts, table.name, public=shown, quiet=quiet)


def _chosen(trial: Trial, shown: Shown, retries: list[Retry]) -> Asking[Retry | None]:
    if not retries:
        return None
    by_name = {retry.choice.name: retry for retry in retries}
    default = next((name for name, retry in by_name.items() if retry.is_default), ACCEPT)
    pooled = isinstance(trial.dice, Pool)
    rolled = count(shown.natural, "success", "successes") if pooled else f"a roll of {shown.natural}"

    def preview(values: Any) -> str:
        if values.choice == ACCEPT:
            return f"{_told(trial, trial.judged(shown))}, with {rolled}."
        if not (retry := by_name.get(values.choice)):
            raise NavigatorError("That choice is not open to this ship.")
        again = f"Roll {_named(retry.dice)} again." if retry.dice else "The dice stay as they are."
        return f"{again} {price_of(retry.choice)}".strip()

    form = _form((*by_name, ACCEPT))
    values: Any = yield Decision(
        f"{trial.check.name}: after the roll", form(choice=default), preview, part_of_check=True
    )
    return by_name.get(values.choice)


@lru_cache(64)
def _form(choices: tuple[str, ...]) -> type[msgspec.Struct]:
    kind: Any = Literal[choices]
    return msgspec.defstruct("Choice", [("choice", Annotated[kind, about("They choose to", GM)])], frozen=True)


def _named(dice: Totalled | Pool) -> str:
    return f"{dice.count}d{dice.sides}" if isinstance(dice, Pool) else dice.notation


def _needs_again(retry: Retry) -> str:
    if not isinstance(retry.dice, Pool):
        return retry.trial.needs(retry.kept.bonus)
    wanted = retry.trial.target - retry.kept.natural
    return retry.trial._replace(dice=retry.dice, target=wanted).needs() if wanted > 0 else ""


def ask_for(label: str, *, public: bool = True, part_of_check: bool = False) -> AskFor:
    return partial(Roll, label, told=label if public else "", part_of_check=part_of_check)


def worked_out(text: str, names: Names, ask: AskFor) -> Asking[Any]:
    """A formula, asking for each of its dice."""
    totals: list[int] = []
    while True:
        try:
            return formula(text).value(names, totals)
        except NeedsDice as needs:
            dice = needs.dice
        totals.append((yield ask(dice)).value)


def thrown(text: str, names: Names, ask: AskFor) -> Asking[float]:
    return round(float(as_number((yield from worked_out(text, names, ask)))), 9)


def _told(trial: Trial, verdict: Verdict) -> str:
    name = trial.check.name
    if trial.check.kind == "bands":
        return f"{name}: {verdict.outcome.on}" if verdict.outcome else name
    by = f" by {number(abs(verdict.effect))}" if verdict.effect and (verdict.effect > 0) == verdict.passed else ""
    return f"{name} check {'passed' if verdict.passed else 'failed'}{by}"
