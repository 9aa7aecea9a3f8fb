"""One stage of the GM's rule: its plan, its exact odds and its procedure."""

import math
from collections import defaultdict
from collections.abc import Hashable
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from navigator.campaign.parts.locations import Location
from navigator.campaign.parts.own_rule import OWN_BETWEEN, Procedure, Scalar, Table
from navigator.campaign.trips import Beat, Effect, Event, Line, Result, Tone
from navigator.dice.notation import read_dice
from navigator.errors import NavigatorError
from navigator.figures import duration, number
from navigator.homebrew.formulas import Spread, as_number, formula
from navigator.homebrew.vocabulary import sites
from navigator.rulesets.own.checks import Facts, Names, Trial
from navigator.rulesets.own.odds import Reckoner, Ways
from navigator.rulesets.own.progress import STATUSES, Changed, Standing
from navigator.rulesets.own.rolling import Roller, ask_for, thrown
from navigator.rulesets.own.working import assumptions, check_lines, why
from navigator.travel.passage import Asking, Branch, Chance, Hit, Mark, Odds, Passage, Plan, Roll
from navigator.travel.stages.inside import LONGEST_HOURS
from navigator.travel.words.headlines import arrival

STRAY = "stray"  # in a result's values: how it strays, how far, and the die for which way
DIRECTIONS = {"hexes": 6, "squares": 8, "parsecs": 12}  # the sides of that die, by the rule's unit
WHICH_STAR = 100  # its sides where the ship comes out at one of several stars
_MOST_COSTS = 200  # ways for the dice of a stage's costs to fall, past which its endings are sampled
_ASTRAY = {"adrift": "Came out off course", "stalled": "Never got away", "lost": "Lost", "destroyed": "Destroyed"}
_RESERVED = ("success", "arrives", "destroyed", "stranded", "astray", "outcomes", "exact")


class OwnPassage(Passage, frozen=True, kw_only=True):
    rule: Procedure
    tables: tuple[Table, ...] = ()
    given: tuple[tuple[str, Scalar], ...] = ()  # what its formulas read
    hazards: int = 0
    figures: tuple[Line, ...] = ()
    moves: bool = True
    directions: int = 0  # in which a ship may stray; none inside a system
    stoppable: bool = False
    aboard: float | None = None  # fuel, if any is counted
    taken_on: float = 0.0
    always: tuple[Changed, ...] = ()  # whatever the dice say
    own_fields: tuple[str, ...] = ()  # of the ship: a change to any other name is to a store
    reads_hull: bool = False  # some formula of the rule does, so that damage changes the stages after it
    each_rolls: bool = False  # it is flown in a wing whose ships each make their own checks
    refusal: str = ""
    done: str = ""  # the headline of a stage that goes nowhere
    end: Location | None = None

    @property
    def names(self) -> Names:
        given = dict(self.given)
        return {**given, "time": formula(self.rule.hours).mean(given), "effect": 0.0}

    @property
    def mean_fuel(self) -> float:
        return formula(self.rule.fuel).mean(self.names)

    def plan(self) -> Plan:
        # The jumps of a long route are mostly alike, and so are the ships of a wing.
        return _remembered_plan(self)

    def odds(self) -> Odds:
        return _remembered_odds(self)

    def worked_out_plan(self) -> Plan:
        rule, names = self.rule, self.names
        hours = max(float(names["time"]), 0.0)
        fuel = self.mean_fuel
        if hours > LONGEST_HOURS:
            raise NavigatorError(f"By this rule the stage would take more than {number(LONGEST_HOURS)} hours.")
        trials = [Trial.of(check, self.tables, names, self.hazards) for check in rule.checks]
        costs = tuple((cost.store.strip(), formula(cost.amount).mean(names)) for cost in rule.costs)
        working = [*self.figures, Line("Time", duration(hours), why(rule.hours, names))]
        working += [Line("Fuel", number(fuel), why(rule.fuel, names))] if rule.fuel.strip() else []
        working += [
            Line(store, number(amount), why(cost.amount, names))
            for (store, amount), cost in zip(costs, rule.costs, strict=True)
        ]
        working += [line for trial in trials for line in check_lines(trial)]
        short = self.aboard is not None and fuel > self.aboard + 1e-9
        dry = f"Not enough fuel: it takes {number(fuel)}, and {number(self.aboard or 0)} is aboard." if short else ""
        first = next((one for one in trials if one.check.kind != "bands"), None)
        needed = [Line(one.check.name, one.needs()) for one in trials if one.rolled and one.needs() and not trials[1:]]
        return Plan(
            hours=hours,
            fuel=fuel - self.taken_on,
            figures=(*self.figures, *needed),
            working=tuple(working),
            warnings=assumptions(trials, self.tables),
            marks=(Mark(0.0, "Out of fuel", "dry"),) if short and not self.refusal else (),
            costs=costs,
            refusal=self.refusal or dry,
            values={"difficulty": first.target} if first else {},
        )

    def worked_out_odds(self) -> Odds:
        ways = _ways(self)
        chances = {standing: sum(hours.values()) for standing, hours in ways.items()}
        whole = sum(chances.values())
        outcomes, named = defaultdict[tuple[Tone, str], float](float), defaultdict[str, float](float)
        arrivals: dict[float, float] = defaultdict(float)
        for standing, chance in chances.items():
            outcomes[_tone(standing), _label(standing)] += chance / whole
            named[standing.name.casefold()] += chance / whole
            for hours, likely in ways[standing].items() if not standing.over else ():
                arrivals[max(hours, 0.0)] += likely / whole
        order = sorted(outcomes, key=lambda key: (("good", "warning", "danger").index(key[0]), -outcomes[key]))
        names = [one.name.casefold() for check in self.rule.checks for one in check.results if one.name]
        damage = sum(chance * standing.damage for standing, chance in chances.items()) / whole
        return Odds(
            success=sum(chance for standing, chance in chances.items() if not standing.failed) / whole,
            outcomes=tuple(Chance(label, outcomes[tone, label], tone) for tone, label in order),
            destroyed=sum(chance for standing, chance in chances.items() if standing.arrive == "destroyed") / whole,
            damage=damage,
            arrivals=tuple(sorted(arrivals.items())),
            values={"damage": damage} | {name: named[name] for name in names if name not in _RESERVED},
        )

    def branches(self) -> list[Branch] | None:
        costs = [formula(cost.amount).spread(self.names) for cost in self.rule.costs]
        if math.prod(map(len, costs)) > _MOST_COSTS:
            return None
        if any(len(spread) > 1 for spread in costs) or formula(self.rule.fuel).has_dice:
            return self._branches(_ways(self), costs, None)
        if not formula(self.rule.hours).has_dice:
            return self._branches(_ways(self), costs, ())
        if not self.each_rolls:
            return self._branches(_ways(self), costs, None)
        # The ships share the dice for the stage's own time, so each value of those has branches of its own.
        extra = _reckoned(self.rule, self.tables, self.given, self.hazards, timed=False)
        return [
            branch
            for shared, (base, likely) in enumerate(formula(self.rule.hours).spread(self.names))
            for branch in self._branches(_later(extra, base, likely), costs, shared)
        ]

    def _branches(self, ways: Ways, costs: list[Spread], shared: Hashable) -> list[Branch]:
        alike: dict[Standing, dict[float, float]] = defaultdict(lambda: defaultdict(float))
        for (standing, hours), amounts in product(ways.items(), product(*costs)):
            pairs = zip(self.rule.costs, amounts, strict=True)
            spent = ((cost.store.strip(), True, -amount) for cost, (amount, _) in pairs)
            times = alike[standing._replace(name="", unknown=False, changes=(*spent, *standing.changes))]
            likely = math.prod(chance for _, chance in amounts)
            for time, chance in hours.items():
                times[max(time, 0.0)] += chance * likely
        return [self._branch(standing, hours, shared) for standing, hours in alike.items()]

    def _branch(self, standing: Standing, hours: dict[float, float], shared: Hashable) -> Branch:
        """Damage that is not rolled is given as a hit, since a wing's endings add those up many times faster."""
        hits: tuple[Hit, ...] = ()
        if standing.damage and not (self.reads_hull or standing.over or _rolls_damage(self.rule, self.tables)):
            hits = (Hit(1.0, ((round(standing.damage), 1.0),), hull_only=True),)
            standing = standing._replace(damage=0.0)
        result = self._result(standing, max(hours))
        return Branch(result, tuple(hours.items()), hits, shared=shared, hull_is_read=self.reads_hull)

    def procedure(self) -> Asking[Result]:
        roller = Roller(self.rule, self.tables, names := self.names, self.hazards)
        yield from roller.play()
        spent = []
        for cost in self.rule.costs:
            spent.append(
                (cost.store.strip(), True, -(yield from thrown(cost.amount, names, ask_for(f"Cost in {cost.store}"))))
            )
        standing, hours = roller.standing, min(max(roller.hours, 0.0), LONGEST_HOURS)
        which_way = yield from self._which_way(standing)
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
            values={STRAY: [standing.arrive, roller.distance, which_way]} if standing.over else {},
        )

    def _which_way(self, standing: Standing) -> Asking[int]:
        """The die that says where a ship strays to. The players do not see it if their ship is lost."""
        if not self.directions or standing.arrive in ("as-planned", "start", "destroyed"):
            return 1
        if standing.arrive in ("scattered", "lost"):
            label = "Direction"
            sides = self.directions
            needs = "as on a clock" if sides == 12 else "1 is up the map, then clockwise"
        else:
            label = "Which star"
            sides = WHICH_STAR
            needs = "the lower, the nearer"
        told = "" if standing.arrive == "lost" else label
        return int((yield Roll(label, read_dice(f"d{sides}"), needs, told, part_of_check=True)).value)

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


_remembered_plan = lru_cache(1024)(OwnPassage.worked_out_plan)
_remembered_odds = lru_cache(1024)(OwnPassage.worked_out_odds)


def _ways(passage: OwnPassage) -> Ways:
    return _reckoned(passage.rule, passage.tables, passage.given, passage.hazards)


@lru_cache(2048)
def _reckoned(rule: Procedure, tables: tuple[Table, ...], given: Facts, hazards: int, *, timed: bool = True) -> Ways:
    """Unless `timed`, the hours are only those that results add."""
    names = OwnPassage(rule=rule, given=given).names
    return Reckoner(rule if timed else replace(rule, hours=""), tables, names, hazards).ways()


def _later(ways: Ways, by: float, likely: float) -> Ways:
    return {one: {time + by: chance * likely for time, chance in hours.items()} for one, hours in ways.items()}


@lru_cache(256)
def _rolls_damage(rule: Procedure, tables: tuple[Table, ...]) -> bool:
    formulas = (site for part in (rule, *tables) for site in sites(part))
    return any(site.path[-1] == "damage" and formula(site.text).has_dice for site in formulas)


def _tone(standing: Standing) -> Tone:
    return "danger" if standing.over else "warning" if standing.failed else "good"


def _label(standing: Standing) -> str:
    usual = "Failure" if standing.failed else "Mishap" if standing.unknown else "Success"
    label = standing.name or _ASTRAY.get(STATUSES[standing.arrive]) or usual
    return f"{label}, with unknown effects" if standing.unknown else label
