"""The GM's rule inside a system."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import OWN_INSIDE, Procedure, Rule
from navigator.campaign.records import Place, Settings, Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Line, Step
from navigator.errors import NavigatorError
from navigator.figures import number, worded
from navigator.homebrew.formulas import formula
from navigator.homebrew.vocabulary import sites
from navigator.rulesets.own import crossing, figures
from navigator.rulesets.own.base import OwnRuleset
from navigator.rulesets.own.figures import Given, rule_of
from navigator.travel.ruleset import Local, Offer, Stage, Tank
from navigator.travel.stages.inside import KM_AN_AU, Way, ground_at, leg_lengths, no_surface, way_km, way_of


class OwnInside(OwnRuleset, Local):
    id = OWN_INSIDE
    name = "A rule of your own"

    def traits(self, rule: Rule) -> dict[str, Any]:
        return {"name": rule.name or self.name, "reads": frozenset()}

    def uses_nav_map(self, settings: Settings) -> bool:
        inside = rule_of(settings).inside
        return bool(inside and inside.unit == "squares")

    def tank(self, campaign: Campaign, ship: Ship) -> Tank | None:
        inside = rule_of(campaign.settings).inside
        return (
            super().tank(campaign, ship) if inside and any(site.path[-1] == "fuel" for site in sites(inside)) else None
        )

    def stage(self, campaign: Campaign, ship: Ship, step: Step) -> Stage:
        return self.hindered(campaign, ship, step, 0)

    def hindered(self, campaign: Campaign, ship: Ship, step: Step, modifier: int) -> Stage:
        rule = rule_of(campaign.settings)
        if not (inside := rule.inside):
            raise NavigatorError(f"{rule.name} says nothing of travel inside systems. Choose other rules for that.")
        names = figures.names_where(campaign, rule, ship, step.start.system, step)
        names |= figures.transit_names(rule, 0.0, same_body=True)
        if step.kind in ("launch", "landing"):
            place, landing = (
                ground_at(campaign, step.end if step.kind == "landing" else step.start),
                step.kind == "landing",
            )
            title, end = (
                worded(step.kind),
                replace(step.end, surface=step.end.surface or "") if landing else in_orbit(step.start),
            )
            names |= {"gravity": place.gravity, "atmosphere": place.atmosphere}
            procedure = Procedure(name=title, hours=inside.landing if landing else inside.launch)
            done, refusal = ("Landed", no_surface(place)) if landing else ("Reached orbit", "")
            return Stage(step, title, figures.passage_of(rule, procedure, names, end=end, done=done, refusal=refusal))
        if step.kind != "transit":
            raise NavigatorError(f"{rule.name} has no stage called “{step.kind}”.")
        words = figures.asked_of("crosses", figures.read_by(inside, *rule.tables))

        def names_on(way: Way) -> Given:
            given = figures.transit_names(rule, way_km(way, inside.square_km), same_body=way.model == "moons")
            return names | given | crossing.of_transit(campaign, words, ship.faction, step, way.track)

        way = way_of(campaign, step, lambda one: max(formula(inside.hours).mean(names_on(one)), 0.0))
        tank = self.tank(campaign, ship)
        km = way_km(way, inside.square_km)
        far = f"{number(km / KM_AN_AU, 3)} AU" if way.model == "orbits" else f"{number(km, 0)} km"
        passage = figures.passage_of(
            rule,
            inside,
            names_on(way),
            figures=(Line("Distance", far),),
            stoppable=True,
            aboard=tank.level if tank else None,
            each_rolls=figures.each_rolls(campaign, ship),
            hazards=modifier,
        )
        return Stage(step, inside.name or "Transit", passage, way.paced(leg_lengths(way)))

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        place = campaign.places.get(ship.location.place)
        if ship.location.surface is not None:
            return [Offer("launch", "Launch")]
        return [Offer("landing", "Land")] if place and place.has_surface else []

    def refuels_at(self, ship: Ship, place: Place) -> bool:
        return False  # the rule says where, system by system
