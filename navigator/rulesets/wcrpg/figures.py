"""What a transit is given, and the figures that its plan, its odds and its procedure share."""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

from navigator.campaign.parts.locations import Location, Orbit
from navigator.dice.distributions import convolve, sum_of_dice
from navigator.figures import down, nearest
from navigator.rulesets.wcrpg.check import Check, Skill
from navigator.rulesets.wcrpg.damage import UNBREAKABLE, Defences, Strike
from navigator.rulesets.wcrpg.distance import Distance, Scale
from navigator.rulesets.wcrpg.fields import Options
from navigator.rulesets.wcrpg.orbit import World
from navigator.rulesets.wcrpg.stealth import Watch
from navigator.rulesets.wcrpg.terrain import NEBULA_STEALTH, Hazard, fuel_factor, worst_ground
from navigator.travel.passage import Passage
from navigator.travel.stages.inside import flight_hours


class Flown(NamedTuple):
    """The figures once gravity has had its say."""

    hours: float
    check: Check
    fuel: int
    reach: float  # the share of the way that the tank lasts


class Figures(Passage, frozen=True, kw_only=True):
    distance: Distance
    moves: bool  # a move costs fuel even where it takes no time
    speed: float
    speed_unit: str
    impulse: bool
    skill: Skill
    options: Options
    hazards: tuple[Hazard, ...] = ()
    untouched_at: float = 0.5  # the share of the way at which terrain strikes that counts without being touched
    gravity_scale: Scale  # in which gravity's extra AU are flown
    stealth: int | None = None
    tank: float | None = None  # the fuel aboard, if it is counted
    defences: Defences = UNBREAKABLE
    grounded: str = ""  # why the ship cannot set out at all
    start: Location | None = None
    world: World | None = None  # that it will orbit at the end
    clock: float = 0.0
    waves: tuple[Hazard, ...] = ()  # shockwaves that have yet to strike this ship
    shocked: tuple[str, ...] = ()  # the stars whose shockwaves have
    from_moon: Orbit | None = None  # if it goes from a moon to that moon's planet

    @property
    def ground(self) -> str:
        return worst_ground(self.hazards)

    @property
    def fuel_factor(self) -> float:
        return fuel_factor(self.ground, self.options)

    @property
    def massive(self) -> tuple[str, ...]:
        """The ids of the terrain whose gravity lengthens the trip."""
        return tuple(id for hazard in self.hazards if hazard.row.gravity for id in hazard.sources)

    @property
    def in_nebula(self) -> bool:
        return any(hazard.kind == "nebula" for hazard in self.hazards)

    @property
    def shielded(self) -> bool:
        return not self.in_nebula

    @property
    def doom(self) -> Hazard | None:
        return next((hazard for hazard in self.hazards if hazard.annihilates), None)

    def stretch(self, extra_au: int) -> float:
        """Gravity's extra AU in the units of `gravity_scale`."""
        return extra_au * (self.options.gravity_squares if self.gravity_scale.unit == "squares" else 1)

    def flown(self, extra_au: int = 0) -> Flown:
        stretch, scale = self.stretch(extra_au), self.gravity_scale
        kph = self.speed * (3600 if self.speed_unit == "kps" else 1)
        hours = flight_hours(self.distance.km + stretch * scale.km, kph)
        penalty = (0 if self.impulse else down(hours)) + sum(hazard.row.modifier for hazard in self.hazards)
        points = self.distance.amount / self.distance.scale.per_point + stretch / scale.per_point
        fuel = max(nearest(points * self.fuel_factor), int(self.moves or extra_au > 0))
        reach = 1.0 if self.tank is None or fuel <= self.tank else self.tank / fuel
        return Flown(hours, Check(self.skill.dc - penalty - self.skill.engine_damage, self.options), fuel, reach)

    def met(self, reach: float) -> list[tuple[float, Hazard]]:
        """What a ship that gets so far runs into, and where, in order."""
        met = [
            (reach * self.untouched_at if hazard.share is None or hazard.share > reach else hazard.share, hazard)
            for hazard in self.hazards
            if hazard.share is None or hazard.share <= reach or hazard.row.system_wide
        ]
        return [*((0.0, wave) for wave in self.waves), *sorted(met, key=lambda pair: pair[0])]

    def strikes(self, outcome: str, whole_hours: float, reach: float) -> list[Strike]:
        """The same by the hour, on a trip that would take so long in all."""
        return self.defences.schedule([(share * whole_hours, hazard) for share, hazard in self.met(reach)], outcome)

    def watch(self, hours: float) -> Watch | None:
        if self.stealth is None:
            return None
        return Watch(Check(self.stealth + NEBULA_STEALTH * self.in_nebula, self.options), hours)

    def extra_au(self) -> Mapping[int, int]:
        """The ways that gravity's dice can fall."""
        dice = (sum_of_dice(1, hazard.row.gravity) for hazard in self.hazards if hazard.row.gravity)
        return reduce(convolve, dice, sum_of_dice(0, 1))
