"""`navigator calc psiwars`."""

from typing import Annotated

from navigator.campaign.fields import ALL, about
from navigator.errors import NavigatorError
from navigator.rulesets.psiwars.fields import PERK_SKILL, LightJumper, Options, Penalty, Rating, Skill
from navigator.rulesets.psiwars.skills import Skills
from navigator.rulesets.psiwars.skips import Leg, Skip, cut
from navigator.rulesets.psiwars.voyage import Voyage
from navigator.travel.passage import Flags


class VoyageFlags(Flags, frozen=True, kw_only=True):
    """A Psi-Wars trip through hyperspace, with a port wherever one is needed.

    Penalties are positive numbers. Each skip asks for 3d6: Area Knowledge if given, Navigation, Mechanic if rushed.
    """

    parsecs: Annotated[float, about("Distance", ALL, "In parsecs.", gt=0, le=1e9)]
    rating: Annotated[Rating, about("Rating", ALL, "The hyperdrive's rating.")]
    skill: Annotated[Skill, about("Skill", ALL, "Navigation (Hyperspace).")]
    difficulty: Annotated[Penalty, about("Difficulty", ALL, "0 for a standard hyperlane, up to 10.")] = 0
    chart: Annotated[Penalty, about("Chart", ALL, "A star chart's bonus; half the difficulty at most counts.")] = 0
    weather: Annotated[int, about("Weather", ALL, "Hyperspace weather, up to 4.", ge=0, le=4)] = 0
    precision: Annotated[Penalty, about("Precision", ALL, "For a precision jump, on the last skip; up to 10.")] = 0
    haste: Annotated[int, about("Haste", ALL, "1 for each 10% off the plotting, up to 9.", ge=0, le=9)] = 0
    extra_time: Annotated[
        int, about("Extra time", ALL, "A bonus of 1 to 5, for 2, 4, 8, 15 or 30 times the plotting.", ge=0, le=5)
    ] = 0
    plotted: Annotated[bool, about("Plotted", ALL, "The first skip was plotted beforehand.")] = False
    rush: Annotated[int, about("Rush", ALL, "1 for each 10% off the charge, up to 8.", ge=0, le=8)] = 0
    mechanic: Annotated[Skill | None, about("Mechanic", ALL, "Mechanic (Starship), for --rush.")] = None
    area_knowledge: Annotated[Skill | None, about("Area Knowledge", ALL, "Roll it as a complementary skill.")] = None
    spatial_sense: Annotated[bool, about("3D Spatial Sense", ALL, "+2 that is not already in the skill.")] = False
    light_jumper: Annotated[LightJumper, about("Light-Jumper", ALL, "The roll that the perk eases.")] = "no"
    smooth_jump: Annotated[bool, about("Smooth Jump", ALL, "The perk, on a milk run: no Navigation roll.")] = False
    smuggler_lane: Annotated[bool, about("Smuggler Lane", ALL, "The perk: this route's difficulty is 0.")] = False
    ignore_fuel: Annotated[bool, about("Ignore fuel", ALL, "Skip on without refuelling.")] = False
    one_roll: Annotated[bool, about("One roll", ALL, "One Navigation roll for the whole journey.")] = False

    def passage(self) -> Voyage:
        skills = Skills(
            navigation=self.skill,
            rating=self.rating,
            spatial_sense=self.spatial_sense,
            area_knowledge=self.area_knowledge,
            mechanic=self.mechanic or 0,
            light_jumper=self.light_jumper,
            smooth_jump=self.smooth_jump,
            milk_run=self.smooth_jump,
            time_taken=self.extra_time - self.haste,
            rush=self.rush,
        )
        if self.haste and self.extra_time:
            raise NavigatorError("Give --haste or --extra-time, not both.")
        if self.rush and self.mechanic is None:
            raise NavigatorError("A rushed charge is a Mechanic roll: give the skill with --mechanic.")
        if self.smooth_jump and not skills.smooth:
            raise NavigatorError(f"Smooth Jump needs Navigation {PERK_SKILL}, and the skill is {skills.skill}.")
        if self.smuggler_lane and (self.area_knowledge or 0) < PERK_SKILL:
            raise NavigatorError(f"Smuggler Lane needs --area-knowledge of {PERK_SKILL} or more.")
        difficulty, why = (0, "Smuggler Lane") if self.smuggler_lane else (self.difficulty, "")
        leg = Leg(parsecs=self.parsecs, difficulty=difficulty, why=why, chart=self.chart, weather=self.weather)
        skips = tuple(
            Skip(parsecs=part.parsecs, legs=(leg,), refuel=n > 0 and n % self.rating == 0 and not self.ignore_fuel)
            for n, part in enumerate(cut([self.parsecs], [""], skills.range))
        )
        options = Options(ignore_fuel=self.ignore_fuel, one_roll=self.one_roll)
        return Voyage(
            skills=skills,
            skips=skips,
            fuel=self.rating,
            options=options,
            precision=self.precision,
            plotted=self.plotted,
        )
