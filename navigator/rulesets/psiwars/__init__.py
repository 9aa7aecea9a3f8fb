"""Hyperspace in GURPS Psi-Wars: four-hour skips along currents, through weather, from port to port."""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fields import held_within
from navigator.campaign.parts.locations import Location
from navigator.campaign.records import Lane, Record, Region, Settings, Ship, System
from navigator.campaign.trips import Course, Effect, Goal, Hop, Line, Step
from navigator.figures import count, nearest, number
from navigator.rulesets.psiwars import actions
from navigator.rulesets.psiwars.calc import VoyageFlags
from navigator.rulesets.psiwars.costs import SkipCosts
from navigator.rulesets.psiwars.fields import PERK_SKILL, Approach, Choices, Crew, Current, Options, Orders, Storm
from navigator.rulesets.psiwars.furnish import furnished
from navigator.rulesets.psiwars.skills import Skills
from navigator.rulesets.psiwars.stages import skip_stage, steps_of
from navigator.rulesets.psiwars.ways import Ways
from navigator.travel.costs import Costs, Legs
from navigator.travel.ruleset import Badge, Interstellar, Offer, Stage, Tank


class PsiWars(Interstellar):
    id = "psiwars"
    name = "GURPS Psi-Wars"
    fields = {
        Settings: Options,
        Ship: Crew,
        Course: Choices,
        Step: Orders,
        Lane: Current,
        System: Approach,
        Region: Storm,
    }
    reads = frozenset[str]()
    skills = (
        "navigation",
        "spatial_sense",
        "mechanic",
        "area_knowledge",
        "region",
        "light_jumper",
        "smooth_jump",
        "smuggler_lanes",
        "charts",
    )
    drives = {"rating": min}
    weighs_hazards = True
    calculators = {"psiwars": VoyageFlags}
    repairs = (Effect(field="psiwars.disabled", to=False),)
    spacing = 25.0

    def off_lane(self, campaign: Campaign, ship: Ship) -> bool:
        return True

    def shortcuts(self, campaign: Campaign, ship: Ship) -> Iterable[tuple[str, str]]:
        crew = Crew.of(ship)
        routes = (*crew.charts, *crew.smuggler_lanes)
        return [(route.a, route.b) for route in routes if route.a != route.b and route.ends <= campaign.systems.keys()]

    def costs(self, campaign: Campaign, ship: Ship, course: Course, legs: Legs, goal: Goal) -> Costs:
        return SkipCosts(campaign, ship, course, legs, goal)

    def steps(
        self, campaign: Campaign, ship: Ship, course: Course, start: Location, end: Location, hops: Sequence[Hop]
    ) -> Sequence[Step]:
        return list(steps_of(campaign, ship, course, start, end, hops))

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        return (actions.action_stage if step.kind in actions.TITLES else skip_stage)(campaign, ship, step)

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        crew = Crew.of(ship)
        return self.stage(
            campaign,
            replace(crew, navigation=held_within(Crew, "navigation", crew.navigation + modifier)).on(ship),
            step,
        )

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        return actions.offers(campaign, ship)

    def tank(self, campaign: Campaign, ship: Ship) -> Tank | None:
        crew = Crew.of(ship)
        return None if Options.of(campaign.settings).ignore_fuel else Tank(crew.fuel, crew.rating, "skips")

    def burn(self, campaign: Campaign, ship: Ship, fuel: float) -> Ship:
        crew = Crew.of(ship)
        burnt = min(max(crew.rating - crew.fuel + nearest(fuel), 0), crew.rating)
        return replace(crew, burnt=burnt).on(ship) if nearest(fuel) else ship

    def condition(self, campaign: Campaign, ship: Ship) -> Sequence[Line]:
        crew = Crew.of(ship)
        if crew.disabled:
            return [Line("Hyperdrive", "disabled", "it needs a repair", tone="danger")]
        skills = Skills.of(crew, Choices())
        lines = [Line("Hyperdrive", f"{number(skills.range)} pc a skip", f"{number(skills.speed)} pc an hour")]
        if crew.charts:
            lines.append(Line("Star charts", count(len(crew.charts), "route")))
        if crew.smooth_jump and skills.skill < PERK_SKILL:
            lines.append(Line("Smooth Jump", "no effect", f"it needs Navigation {PERK_SKILL}", tone="warning"))
        for lacks in dict.fromkeys(filter(None, map(Ways(campaign, crew).lacks, crew.smuggler_lanes))):
            lines.append(Line("Smuggler Lane", "no effect", f"it needs {lacks}", tone="warning"))
        return lines

    def badge(self, campaign: Campaign, record: System | Lane) -> Badge | None:
        if isinstance(record, Lane):
            difficulty = Current.of(record).difficulty
            return Badge(number(-difficulty), "warning" if difficulty >= 4 else "plain") if difficulty else None
        options, own = Options.of(campaign.settings), Approach.of(record).difficulty
        words = [] if record.port or options.ignore_fuel else ["no port"]
        if own is None:
            return Badge(words[0]) if words else None
        shoal = own >= options.off_lane
        text = ", ".join([f"{'shoal' if shoal else 'harbor'} {number(-own)}", *words])
        return Badge(text, "warning" if shoal else "good")

    def furnish(self, campaign: Campaign, random: Random) -> Iterable[Record]:
        return furnished(campaign, random)


RULESET = PsiWars()
