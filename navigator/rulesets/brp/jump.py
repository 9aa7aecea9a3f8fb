"""One jump: a roll on the resistance table, and the drift that follows a failure."""

from functools import cache
from typing import Annotated

from navigator.campaign.fields import ALL, about
from navigator.campaign.parts.locations import Location
from navigator.campaign.trips import Effect, Event, Line, Result
from navigator.dice.distributions import chances
from navigator.dice.throws import Percentile
from navigator.figures import count, duration, nearest, number, percent, signed
from navigator.rulesets.brp.fields import MOST_STEPS, Options, Tenth
from navigator.travel.passage import Asking, Branch, Chance, Flags, Mark, Odds, Passage, Plan, roll
from navigator.travel.words.headlines import checked

D100 = Percentile(double_zero=100)
OUTCOMES = ("arrived", "drift-1", "drift-2")
SURE_FAILURE = 37  # steps; beyond them even Navigation 20 has no chance


def _outcome(rolled: int, chance: int, drift_2_from: int) -> str:
    if rolled <= chance:
        return "arrived"
    return "drift-2" if rolled >= drift_2_from else "drift-1"


@cache
def _odds(chance: int, drift_2_from: int) -> tuple[float, ...]:
    found = chances(D100.weights(), lambda rolled: _outcome(rolled, chance, drift_2_from))
    return tuple(float(found.get(outcome, 0)) for outcome in OUTCOMES)


class Jump(Passage, frozen=True, kw_only=True):
    navigation: int
    distance: int
    sabotage: int = 0
    hazards: int = 0  # the modifier of the GM's own
    options: Options = Options()
    measured: str = ""  # how the distance was arrived at
    # Where each drift leaves the ship. A jump without a map has neither.
    adrift: Location | None = None
    lost: Location | None = None
    bound_for: str = ""

    @property
    def active(self) -> int:
        return 4 * self.navigation - self.sabotage + self.hazards

    @property
    def resistant(self) -> int:
        return 3 * self.distance

    @property
    def automatic(self) -> bool:
        return self.distance < self.navigation and not self.options.always_roll

    @property
    def chance(self) -> int:
        """In percent."""
        return 100 if self.automatic else min(max(50 + 5 * (self.active - self.resistant), 0), 100)

    @property
    def drift_2_from(self) -> int:
        """The lowest roll that is a Drift 2; past 100 if none is."""
        failing = 100 - self.chance
        tenth = nearest((failing if self.options.tenth_of == "failure" else self.chance) / 10)
        return 101 - min(max(tenth, 1), failing)

    def plan(self) -> Plan:
        needs = "No roll" if self.automatic else _rolls(1, self.chance)
        hopeless = Line(
            "No roll can make this jump: the ship will drift. The safest route takes shorter ones.", tone="danger"
        )
        return Plan(
            hours=self.options.jump_hours,
            figures=(Line("Distance", count(self.distance, "step")), Line("Needs", needs)),
            working=tuple(self._working()),
            warnings=() if self.chance else (hopeless,),
            marks=self._marks(),
            values={
                "distance": self.distance,
                "active": self.active,
                "resistant": self.resistant,
                "chance": self.chance,
            },
        )

    def odds(self) -> Odds:
        arrived, drift_1, drift_2 = _odds(self.chance, self.drift_2_from)
        outcomes = (
            Chance("On target", arrived, "good"),
            Chance("Drift 1: adrift", drift_1, "warning"),
            Chance("Drift 2: lost", drift_2, "danger"),
        )
        return Odds(success=arrived, outcomes=outcomes, values={"drift_1": drift_1, "drift_2": drift_2})

    def branches(self) -> list[Branch]:
        ways = zip(OUTCOMES, _odds(self.chance, self.drift_2_from), strict=True)
        hours = self.options.jump_hours
        return [Branch(self._result(outcome), ((hours, chance),), shared=()) for outcome, chance in ways if chance]

    def procedure(self) -> Asking[Result]:
        outcome = "arrived"
        if not self.automatic:
            needs = f"{self.chance:02} or under" if self.chance else "cannot succeed"
            throw = yield from roll(
                "Navigation", D100, needs, told="Navigation", outcomes=OUTCOMES, chance=lambda: self.odds().success
            )
            outcome = throw.forced or _outcome(throw.value, self.chance, self.drift_2_from)
        return self._result(outcome)

    def _result(self, outcome: str) -> Result:
        hours = self.options.jump_hours
        if outcome == "arrived":
            check = "" if self.automatic else checked("Navigation roll", "success")
            return Result(outcome=outcome, headline="Arrived on target", check=check, hours=hours, tone="good")
        adrift = outcome == "drift-1"
        effects = [Effect(field="brp.drifted", to=self.distance)]
        if adrift:
            news = "Drift 1: the ship is adrift in the destination system, far from orbit."
            effects.append(Effect(field="brp.bound_for", to=self.bound_for))
        else:
            news = "Drift 2: the ship is lost in deep space and must find its bearings."
        return Result(
            outcome=outcome,
            headline="Adrift, far from orbit" if adrift else "Lost in deep space",
            check=f"{checked('Navigation roll', 'failure')}: Drift {1 if adrift else 2}",
            hours=hours,
            tone="warning" if adrift else "danger",
            events=(Event(hour=hours, text=news, told=news, kind="hazard", effects=tuple(effects)),),
            status="adrift" if adrift else "lost",
            end=self.adrift if adrift else self.lost,
        )

    def _working(self) -> list[Line]:
        options = self.options
        lines = [Line("Distance", count(self.distance, "step"), self.measured)]
        if self.automatic:
            lines.append(Line("Chance", "100%", f"no roll: the jump is shorter than Navigation {self.navigation}"))
        else:
            lines.append(Line("Active value", number(4 * self.navigation), f"4 × Navigation {self.navigation}"))
            if self.hazards:
                lines.append(Line("Hazards", signed(self.hazards), "to the active value", True, "warning"))
            if self.sabotage:
                lines.append(Line("Sabotage", signed(-self.sabotage), "off the active value", True, "danger"))
            table = f"50 + 5 × ({number(self.active)} − {number(self.resistant)}), held within 0 to 100"
            lines += [
                Line("Resistant value", number(self.resistant), f"3 × distance {number(self.distance)}"),
                Line("Chance", f"{self.chance}%", table),
            ]
        if self.chance < 100:
            lines += [
                Line("Drift 1", _rolls(self.chance + 1, self.drift_2_from - 1), "adrift in the destination system"),
                Line(
                    "Drift 2",
                    _rolls(self.drift_2_from, 100),
                    f"lost in space: a tenth of the chance of {options.tenth_of}",
                ),
                Line("Recovery from Drift 1", duration(options.recovery_hours(1, self.distance)), house=True),
                Line("Recovery from Drift 2", duration(options.recovery_hours(2, self.distance)), house=True),
            ]
        return [*lines, Line("Time for a jump", duration(options.jump_hours), house=True)]

    def _marks(self) -> tuple[Mark, ...]:
        if self.chance == 100 or not self.lost:
            return ()
        _, drift_1, drift_2 = _odds(self.chance, self.drift_2_from)
        lost = Mark(1.0, f"Drift 2 · {percent(drift_2)}", "drift", self.lost.point)
        return (Mark(1.0, f"Drift 1 · {percent(drift_1)}", "drift"), lost) if drift_1 else (lost,)


def _rolls(low: int, high: int) -> str:
    """As the dice show them, where 00 is 100."""
    if low > high:
        return "No such roll"
    return f"{low % 100:02}" if low == high else f"{low % 100:02}–{high % 100:02}"


class JumpFlags(Flags, frozen=True, kw_only=True):
    """One hyperspace jump on BRP's resistance table. A roll is d100, where 00 is 100."""

    navigation: Annotated[int, about("Navigation", ALL, "The characteristic, before the × 4.", ge=0, le=20)]
    distance: Annotated[int, about("Distance", ALL, "In whole steps.", ge=1, le=MOST_STEPS)]
    sabotage: Annotated[int, about("Sabotage", ALL, "Taken off the active value.", house=True, ge=0, le=100)] = 0
    always_roll: Annotated[bool, about("Always roll", ALL, "Roll even for a jump shorter than Navigation.")] = False
    tenth_of: Annotated[Tenth, about("Drift 2 is a tenth of", ALL, "The chance that Drift 2 is a tenth of.")] = (
        "failure"
    )

    def passage(self) -> Jump:
        options = Options(always_roll=self.always_roll, tenth_of=self.tenth_of)
        return Jump(navigation=self.navigation, distance=self.distance, sabotage=self.sabotage, options=options)
