"""Getting into hyperspace: what the crew brings to a skip's rolls, and what each roll leads to."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

from msgspec import Struct

from navigator.campaign.trips import Line
from navigator.figures import duration, number, signed
from navigator.rulesets.psiwars.fields import PERK_SKILL, Choices, Crew, LightJumper
from navigator.rulesets.psiwars.rolls import (
    COMPLEMENTARY,
    LEAST_TARGET,
    SUCCESSES,
    degrees,
    success_roll,
    time_factor,
)
from navigator.travel.passage import Asking

PLOTTING_HOURS = 0.5
CHARGING_HOURS = 5 / 60
SKIP_HOURS = 4
PARSECS_AN_HOUR = 10  # for each rating
NO_COURSE = "no-course"  # a failed complementary roll has taken the target below 3


class Skills(Struct, frozen=True, kw_only=True):
    navigation: int
    rating: int
    spatial_sense: bool = False
    area_knowledge: int | None = None  # None if it is not rolled
    mechanic: int = 12
    light_jumper: LightJumper = "no"
    smooth_jump: bool = False
    milk_run: bool = False
    time_taken: int = 0
    rush: int = 0

    @classmethod
    def of(cls, crew: Crew, choices: Choices) -> "Skills":
        return cls(
            navigation=crew.navigation,
            rating=crew.rating,
            spatial_sense=crew.spatial_sense,
            area_knowledge=crew.area_knowledge if choices.complementary else None,
            mechanic=crew.mechanic,
            light_jumper=crew.light_jumper,
            smooth_jump=crew.smooth_jump,
            milk_run=choices.milk_run,
            time_taken=choices.time_taken,
            rush=choices.rush,
        )

    @property
    def speed(self) -> int:
        return PARSECS_AN_HOUR * self.rating

    @property
    def range(self) -> int:
        """Of one skip, in parsecs."""
        return self.speed * SKIP_HOURS

    @property
    def skill(self) -> int:
        return self.navigation + 2 * self.spatial_sense

    @property
    def smooth(self) -> bool:
        """Whether the Navigation roll is waived."""
        return self.smooth_jump and self.milk_run and self.skill >= PERK_SKILL

    @property
    def complemented(self) -> bool:
        return self.area_knowledge is not None and self.area_knowledge >= LEAST_TARGET and not self.smooth

    @property
    def charging_hours(self) -> float:
        return CHARGING_HOURS * time_factor(-self.rush)

    @property
    def plotting_hours(self) -> float:
        return PLOTTING_HOURS * time_factor(self.time_taken)

    def readying_hours(self, plotted: bool = False) -> float:
        """The drive charges during the plotting, so the longer counts."""
        return self.charging_hours if plotted else max(self.plotting_hours, self.charging_hours)

    def eased(self, task: LightJumper) -> int:
        """How much of a task's haste Light-Jumper ignores."""
        haste = self.rush if task == "charging" else max(-self.time_taken, 0)
        return min(haste, 2) if self.light_jumper == task else 0

    def target(self, penalty: int) -> int:
        """For Navigation, before any complementary roll."""
        return self.skill - penalty + self.time_taken + self.eased("plotting")

    @property
    def charge_target(self) -> int:
        return self.mechanic - self.rush + self.eased("charging")

    @property
    def can_charge(self) -> bool:
        return not self.rush or self.charge_target >= LEAST_TARGET

    def can_plot(self, penalty: int) -> bool:
        best = COMPLEMENTARY["critical-success"] if self.complemented else 0
        return self.smooth or self.target(penalty) + best >= LEAST_TARGET

    def gives_up(self, penalty: int, bonus: int) -> bool:
        """A jump that could never be tried has been refused already: if it is rolled, the GM has overruled that."""
        return self.target(penalty) + bonus < LEAST_TARGET and self.can_plot(penalty)

    def navigate(self, penalty: int) -> Asking[tuple[str, int]]:
        """The outcome, and the complementary roll's bonus."""
        if self.smooth:
            return "success", 0
        bonus = 0
        if self.complemented and self.area_knowledge:
            bonus = COMPLEMENTARY[(yield from success_roll("Area Knowledge", self.area_knowledge))]
        if self.gives_up(penalty, bonus):
            return NO_COURSE, bonus
        return (yield from success_roll("Navigation", self.target(penalty) + bonus)), bonus

    def navigation_odds(self, penalty: int) -> Mapping[str, float]:
        return _navigation_odds(self, penalty)

    def charge(self) -> Asking[str]:
        return (yield from success_roll("Mechanic", self.charge_target)) if self.rush else "success"

    def charge_odds(self) -> Mapping[str, float]:
        return defaultdict(float, degrees(self.charge_target) if self.rush else {"success": 1.0})

    def on_course(self, penalty: int) -> float:
        return sum(self.navigation_odds(penalty)[outcome] for outcome in SUCCESSES)

    def skill_lines(self) -> Iterator[Line]:
        yield Line("Navigation (Hyperspace)", number(self.navigation))
        if self.spatial_sense:
            yield Line("3D Spatial Sense", "+2")
        if self.time_taken:
            kind = "Haste" if self.time_taken < 0 else "Extra time"
            yield Line(kind, signed(self.time_taken), f"plotted in {duration(self.plotting_hours)}")
        if eased := self.eased("plotting"):
            yield Line("Light-Jumper", signed(eased), "ignores that much haste")

    def roll_lines(self) -> Iterator[Line]:
        """The other rolls, or the lack of one."""
        if self.smooth:
            yield Line("Smooth Jump", "no roll", "a milk run", tone="good")
        if self.complemented:
            yield Line(
                "Area Knowledge", f"{self.area_knowledge} or less", "rolled first: +2, +1, −1 or −2 to the target"
            )
        if self.rush:
            eased = f" + {self.eased('charging')} Light-Jumper" if self.eased("charging") else ""
            why = f"Mechanic {self.mechanic} − {self.rush}{eased}, to charge in {duration(self.charging_hours)}"
            yield Line("Rushed charge", f"{number(self.charge_target)} or less", why)

    def warnings(self, plotted: bool) -> Iterator[Line]:
        if self.milk_run and not self.smooth:
            lacks = f"Navigation {PERK_SKILL}" if self.smooth_jump else "the Smooth Jump perk"
            yield Line(f"A milk run is still rolled without {lacks}.", tone="warning")
        if self.area_knowledge is not None and self.area_knowledge < LEAST_TARGET:
            yield Line("Area Knowledge is below 3, so it cannot be rolled.", tone="warning")
        if self.rush and not plotted and self.plotting_hours >= CHARGING_HOURS:
            yield Line("Rushing the charge saves no time: the plotting takes longer.", tone="warning")


@lru_cache(maxsize=1024)
def _navigation_odds(skills: Skills, penalty: int) -> Mapping[str, float]:
    odds: dict[str, float] = defaultdict(float)
    bonuses = {0: 1.0}
    if skills.complemented and skills.area_knowledge:
        bonuses = {COMPLEMENTARY[outcome]: chance for outcome, chance in degrees(skills.area_knowledge).items()}
    for bonus, likely in bonuses.items():
        outcomes = {NO_COURSE: 1.0} if skills.gives_up(penalty, bonus) else degrees(skills.target(penalty) + bonus)
        for outcome, chance in ({"success": 1.0} if skills.smooth else outcomes).items():
            odds[outcome] += likely * chance
    return odds
