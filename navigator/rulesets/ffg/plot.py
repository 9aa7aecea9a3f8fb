"""A jump as plotted, before any die is thrown: its legs, its squares and its two pools."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from navigator.campaign.fields import Point
from navigator.campaign.parts.locations import Location
from navigator.rulesets.ffg.approach import Approach
from navigator.rulesets.ffg.dice import Pool
from navigator.rulesets.ffg.fields import Choices, Drive, Options
from navigator.rulesets.ffg.routes import HOURS_A_SQUARE, MAJOR

MOST_DIFFICULTY = 5


class Leg(Struct, frozen=True):
    route: int
    crossings: int  # squares entered
    share: float = 1.0  # of the drawn route, at this leg's end
    origin: str = ""
    target: str = ""
    lane: str = ""
    name: str = ""  # the target's
    port: bool = False  # at the target
    charted: bool = False  # the target


class World(Struct, frozen=True):
    """A charted system beside the route, where a stopover could be."""

    share: float
    id: str
    name: str


class Plot(Struct, frozen=True, kw_only=True):
    legs: tuple[Leg, ...]
    drive: Drive
    choices: Choices
    options: Options
    start: Location | None = None
    points: tuple[Point, ...] = ()
    approach: Approach | None = None
    worlds: tuple[World, ...] = ()

    @property
    def squares(self) -> int:
        return 1 + sum(leg.crossings for leg in self.legs)

    @property
    def worst(self) -> int:
        return max(leg.route for leg in self.legs)

    @property
    def billed(self) -> Counter[int]:
        """Squares by route type: the first at the first leg's, each other at that of the leg that enters it."""
        squares = Counter([self.legs[0].route])
        for leg in self.legs:
            squares[leg.route] += leg.crossings
        return +squares

    @property
    def route_hours(self) -> int:
        return sum(HOURS_A_SQUARE[route] * squares for route, squares in self.billed.items())

    @property
    def difficulty(self) -> int:
        further = self.squares - 1
        return min(self.worst + (further if self.options.each_square else min(further, 1)), MOST_DIFFICULTY)

    @property
    def upgrades(self) -> int:
        return sum(state != "working" for state in self.drive.parts.values())

    @property
    def astrogation(self) -> Pool:
        ranks, choices = (self.drive.intellect, self.drive.astrogation), self.choices
        boost = choices.boost + (self.squares == 1)
        pool = Pool.for_check(ranks, self.difficulty, self.upgrades + choices.upgrades, boost, choices.setback)
        return pool.bettered(choices.skill_upgrades)

    @property
    def piloting(self) -> Pool:
        ranks, choices = (self.drive.agility, self.drive.piloting), self.choices
        setback = choices.pilot_setback + (self.squares > 1)
        pool = Pool.for_check(ranks, self.worst, self.upgrades + choices.pilot_upgrades, choices.pilot_boost, setback)
        return pool.bettered(choices.pilot_skill_upgrades)

    @property
    def refusal(self) -> str:
        lost = [part for part, state in self.drive.parts.items() if state == "destroyed"]
        return f"No jump is possible with a destroyed {' and '.join(lost)}. Repair the ship first." if lost else ""

    def bettered(self, steps: int) -> "Plot":
        return replace(self, legs=tuple(replace(leg, route=max(leg.route - steps, MAJOR)) for leg in self.legs))
