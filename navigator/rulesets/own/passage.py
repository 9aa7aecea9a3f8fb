"""One stage of the GM's rule: its plan, its exact odds and its procedure."""

from collections import defaultdict
from functools import lru_cache

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Procedure, Scalar, Table
from navigator.campaign.trips import Beat, Effect, Event, Line, Result, Tone
from navigator.errors import NavigatorError
from navigator.figures import duration, number
from navigator.homebrew.formulas import as_number, formula
from navigator.rulesets.own.checks import Names, Trial
from navigator.rulesets.own.odds import Reckoner, Ways
from navigator.rulesets.own.progress import STATUSES, Changed, Standing
from navigator.rulesets.own.rolling import Roller, thrown
from navigator.travel.passage import Asking, Branch, Chance, Mark, Odds, Passage, Plan
from navigator.travel.stages.inside import LONGEST_HOURS
from navigator.travel.words.headlines import arrival

STRAY = "stray"  # in a result's values: how it strays, and how far
_ASTRAY = {"adrift": "Came out off course", "stalled": "Never got away", "lost": "Lost", "destroyed": "Destroyed"}
_RESERVED = ("success", "arrives", "destroyed", "stranded", "astray", "outcomes", "exact")


class OwnPassage(Passage, frozen=True, kw_only=True):
    rule: Procedure
    tables: tuple[Table, ...] = ()
    given: tuple[tuple[str, Scalar], ...] = ()  # what its formulas read
    hazards: int = 0
    figures: tuple[Line, ...] = ()
    moves: bool = True
    stoppable: bool = False
    aboard: float | None = None  # fuel, if any is counted
    taken_on: float = 0.0
    always: tuple[Changed, ...] = ()  # whatever the dice say
    own_fields: tuple[str, ...] = ()  # of the ship: a change to any other name is to a store
    refusal: str = ""
    done: str = ""  # the headline of a stage that goes nowhere
    end: Location | None = None

    @property
    def names(self) -> Names:
        given = dict(self.given)
        return {**given, "time": formula(self.rule.hours).mean(given), "effect": 0.0}

    def plan(self) -> Plan:
        rule, names = self.rule, self.names
        hours, fuel = max(float(names["time"]), 0.0), formula(rule.fuel).mean(names)
        if hours > LONGEST_HOURS:
            raise NavigatorError(f"By this rule the stage would take more than {number(LONGEST_HOURS)} hours.")
        trials = [Trial.of(check, names, self.hazards) for check in rule.checks]
        costs = tuple((cost.store.strip(), formula(cost.amount).mean(names)) for cost in rule.costs)
        working = [*self.figures, Line("Time", duration(hours), _why(rule.hours, names))]
        working += [Line("Fuel", number(fuel), _why(rule.fuel, names))] if rule.fuel.strip() else []
        working += [
            Line(store, number(amount), _why(cost.amount, names))
            for (store, amount), cost in zip(costs, rule.costs, strict=True)
        ]
        working += map(_check_line, trials)
        short = self.aboard is not None and fuel > self.aboard + 1e-9
        dry = f"Not enough fuel: it takes {number(fuel)}, and {number(self.aboard or 0)} is aboard." if short else ""
        first = next((one for one in trials if one.check.kind != "bands"), None)
        return Plan(
            hours=hours,
            fuel=fuel - self.taken_on,
            figures=(
                *self.figures,
                *(
                    Line(one.check.name, one.needs)
                    for one in trials[-1:]
                    if one.rolled and one.needs and len(trials) == 1
                ),
            ),
            working=tuple(working),
            marks=(Mark(0.0, "Out of fuel", "dry"),) if short and not self.refusal else (),
            costs=costs,
            refusal=self.refusal or dry,
            values={"difficulty": first.target} if first else {},
        )

    def odds(self) -> Odds:
        ways = _ways(self)
        chances = {standing: sum(hours.values()) for standing, hours in ways.items()}
        whole = sum(chances.values())
        outcomes, named = defaultdict[tuple[Tone, str], float](float), defaultdict[str, float](float)
        arrivals: dict[float, float] = defaultdict(float)
        for standing, chance in chances.items():
            outcomes[
                _tone(standing),
                standing.name
                or _ASTRAY.get(STATUSES[standing.arrive])
                or ("Failure" if standing.failed else "Success"),
            ] += chance / whole
            named[standing.name.casefold()] += chance / whole
            for hours, likely in ways[standing].items() if not standing.over else ():
                arrivals[max(hours, 0.0)] += likely / whole
        order = sorted(outcomes, key=lambda key: (("good", "warning", "danger").index(key[0]), -outcomes[key]))
        names = [one.name.casefold() for check in self.rule.checks for one in check.results if one.name]
        return Odds(
            success=sum(chance for standing, chance in chances.items() if not standing.failed) / whole,
            outcomes=tuple(Chance(label, outcomes[tone, label], tone) for tone, label in order),
            destroyed=sum(chance for standing, chance in chances.items() if standing.arrive == "destroyed") / whole,
            damage=sum(chance * standing.damage for standing, chance in chances.items()) / whole,
            arrivals=tuple(sorted(arrivals.items())),
            values={name: named[name] for name in names if name not in _RESERVED},
        )

    def branches(self) -> list[Branch]:
        """Stores have no bearing on how a journey ends, so they are left out."""
        alike: dict[Standing, dict[float, float]] = defaultdict(lambda: defaultdict(float))
        for standing, hours in _ways(self).items():
            own = tuple(change for change in standing.changes if change[0].lower() in self.own_fields)
            for time, chance in hours.items():
                alike[standing._replace(name="", changes=own)][max(time, 0.0)] += chance
        return [Branch(self._result(standing, max(hours)), tuple(hours.items())) for standing, hours in alike.items()]

    def procedure(self) -> Asking[Result]:
        roller = Roller(self.rule, self.tables, names := self.names, self.hazards)
        yield from roller.play()
        spent = []
        for cost in self.rule.costs:
            spent.append((cost.store.strip(), True, -(yield from thrown(cost.amount, names, f"Cost in {cost.store}"))))
        standing, hours = roller.standing, min(max(roller.hours, 0.0), LONGEST_HOURS)
        result = self._result(standing._replace(changes=(*spent, *standing.changes)), hours)
        told = [replace(event, hour=hours if last else min(event.hour, hours)) for event, last in roller.events]
        headline = _ASTRAY.get(result.status) or self.done or arrival(hours, max(float(names["time"]), 0.0))
        if roller.public_name and standing.failed:
            headline = f"{roller.public_name}: {headline[0].lower()}{headline[1:]}"
        return replace(
            result,
            headline=headline,
            check=roller.check,
            lines=tuple(roller.lines),
            events=tuple(sorted([*told, *result.events], key=lambda event: event.hour)),
            values={STRAY: [standing.arrive, roller.distance]} if standing.over else {},
        )

    def _result(self, standing: Standing, hours: float) -> Result:
        effects = tuple(map(self._effect, (*self.always, *standing.changes)))
        events = [Event(hour=hours, text="", effects=effects)] if effects else []
        if standing.damage:
            told = f"{number(standing.damage)} damage."
            events.append(
                Event(
                    hour=hours,
                    text=told,
                    told=told,
                    kind="hazard",
                    effects=(Effect(field="hull", add=-standing.damage),),
                )
            )
        fuel, status = standing.fuel - self.taken_on, STATUSES[standing.arrive]
        still = self.moves and standing.arrive == "start"
        return Result(
            outcome="failure" if standing.failed or standing.over else "success" if self.rule.checks else "done",
            hours=hours,
            fuel=fuel,
            tone=_tone(standing) if self.rule.checks else "plain",
            events=tuple(events),
            pace=(Beat(0.0, 0.0), Beat(hours, 0.0, fuel)) if still else (),
            status=status,
            end=self.end if status == "ready" else None,
            stoppable=self.stoppable,
        )

    def _effect(self, change: Changed) -> Effect:
        name, added, value = change
        own = name.lower() in self.own_fields
        effect = Effect(field=f"{OWN_BETWEEN}.{name.lower()}") if own else Effect(field="stores", store=name)
        return (
            replace(effect, add=float(as_number(value)))
            if added
            else replace(effect, to=value if own else as_number(value))
        )


def _ways(passage: OwnPassage) -> Ways:
    return _reckoned(passage.rule, passage.tables, passage.given, passage.hazards)


@lru_cache(2048)
def _reckoned(rule: Procedure, tables: tuple[Table, ...], given: tuple[tuple[str, Scalar], ...], hazards: int) -> Ways:
    return Reckoner(rule, tables, OwnPassage(rule=rule, given=given).names, hazards).ways()


def _tone(standing: Standing) -> Tone:
    return "danger" if standing.over else "warning" if standing.failed else "good"


def _why(text: str, names: Names) -> str:
    read = formula(text)
    given = ", ".join(f"{name.replace('_', ' ')} {_shown(names[name])}" for name in read.names if name != "effect")
    return f"{read.text}{f', with {given}' if given else ''}{', on average' if read.has_dice else ''}."


def _shown(value: Scalar) -> str:
    return (
        ("yes" if value else "no")
        if isinstance(value, bool)
        else f"“{value}”"
        if isinstance(value, str)
        else number(value)
    )


def _check_line(trial: Trial) -> Line:
    check = trial.check
    if not trial.rolled:
        return Line(check.name, "no roll", f"It is rolled only if {check.when.strip()}.")
    follows = "effect" in formula(check.modifier).names or "effect" in formula(check.target).names
    parts = [
        f"{title} {_why(text, trial.names)}"
        for title, text in (("Modifier:", check.modifier), ("Target:", check.target))
        if formula(text).names
    ]
    parts += ["The last check's effect is counted here as 0."] if follows else []
    return Line(check.name, ", ".join(filter(None, [trial.dice.notation, trial.needs])), " ".join(parts))
