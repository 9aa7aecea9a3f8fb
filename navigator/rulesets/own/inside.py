"""The GM's rule inside a system."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.parts.own_rule import OWN_INSIDE, Procedure, Rule
from navigator.campaign.records import Place, Ship
from navigator.campaign.space.whereabouts import in_orbit
from navigator.campaign.trips import Line, Step
from navigator.errors import NavigatorError
from navigator.figures import number, worded
from navigator.homebrew.vocabulary import sites
from navigator.rulesets.own import figures
from navigator.rulesets.own.base import OwnRuleset
from navigator.rulesets.own.figures import rule_of
from navigator.travel.ruleset import Local, Offer, Stage, Tank
from navigator.travel.stages.inside import KM_AN_AU, ground_at, leg_lengths, no_surface, way_of


class OwnInside(OwnRuleset, Local):
    id = OWN_INSIDE
    name = "A rule of your own"

    def traits(self, rule: Rule) -> dict[str, Any]:
        return {"name": rule.name or self.name, "reads": frozenset()}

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
        names = figures.ship_names(rule, campaign.settings, ship, step)
        names |= figures.system_names(rule, campaign.systems.get(step.start.system))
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
        way, tank = way_of(campaign, step), self.tank(campaign, ship)
        legs = leg_lengths(way)
        km = sum(legs) * {"nav": inside.square_km, "orbits": KM_AN_AU, "moons": 1}[way.model]
        distance = km / {"km": 1, "au": KM_AN_AU, "squares": inside.square_km}[inside.unit]
        names |= {"distance": round(distance, 9), "same_body": way.model == "moons"}
        far = f"{number(km / KM_AN_AU, 3)} AU" if way.model == "orbits" else f"{number(km, 0)} km"
        passage = figures.passage_of(
            rule,
            inside,
            names,
            figures=(Line("Distance", far),),
            stoppable=True,
            aboard=tank.level if tank else None,
            hazards=modifier,
        )
        return Stage(step, inside.name or "Transit", passage, way.paced(legs))

    def offers(self, campaign: Campaign, ship: Ship) -> Sequence[Offer]:
        place = campaign.places.get(ship.location.place)
        if ship.location.surface is not None:
            return [Offer("launch", "Launch")]
        return [Offer("landing", "Land")] if place and place.has_surface else []

    def refuels_at(self, ship: Ship, place: Place) -> bool:
        return False  # the rule says where, system by system
