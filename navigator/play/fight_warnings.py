"""Which ships an encounter would leave without the fuel to get home."""

from collections.abc import Sequence

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.fleet import leader_of
from navigator.campaign.records import Encounter, Ship
from navigator.campaign.space.whereabouts import title_of
from navigator.campaign.trips import Line, Step
from navigator.errors import NavigatorError
from navigator.figures import number
from navigator.play import fights
from navigator.travel.fly.flights import flight_of
from navigator.travel.fly.pace import burns, whereabouts
from navigator.travel.plan.journeys import stages_for
from navigator.travel.plan.way_home import way_home
from navigator.travel.ruleset import Rulebook, Ruleset


def warnings(rulebook: Rulebook, campaign: Campaign, encounter: Encounter) -> list[Line]:
    """One line for each ship of the players' side that is in trouble, as the sheet now stands."""
    ours = (fights.after(rulebook, campaign, row) for row in fights.sheet_of(encounter).rows if not row.opposing)
    flying = (ship for ship in ours if ship.status != "destroyed" and not ship.aboard)
    troubles = ((ship, _trouble(rulebook, campaign, ship)) for ship in flying)
    return [Line(f"{ship.pilot or title_of(ship)} {trouble}.", tone="danger") for ship, trouble in troubles if trouble]


def _trouble(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> str:
    way = way_home(rulebook, campaign, ship)
    if way and way.spare < 0:
        return f"can no longer reach {title_of(way.home)}: {number(-way.spare, 1)} {way.tank.unit} short"
    instead = f", but can still turn for {title_of(way.home)}" if way else ""
    dry = f"would run dry on this course{instead}"
    rest: Ship | None = ship
    if flight := flight_of(ship):
        rest = _after_burning(rulebook[flight.step.ruleset], campaign, ship, burns(flight, flight.result.hours))
        rest = rest and replace(rest, location=whereabouts(flight, flight.result.hours))
    journey = leader_of(campaign, ship).trip
    for step in journey.ahead if journey else ():
        rest = rest and _after_step(rulebook, campaign, rest, step)
    if not rest:
        return dry
    later = way_home(rulebook, campaign, rest) if journey else None
    return f"could not get home from the end of this course{instead}" if later and later.spare < 0 else ""


def _after_step(rulebook: Rulebook, campaign: Campaign, ship: Ship, step: Step) -> Ship | None:
    """The ship after flying the step alone and to plan, or None if its tank would not last."""
    try:
        stage = stages_for(rulebook, campaign, replace(ship, id="", trip=None, status="ready"), [step])[0]
    except NavigatorError:
        return ship  # That the step cannot be flown at all is not the fuel's doing.
    ruleset = rulebook.rulesets.get(step.ruleset)
    after = _after_burning(ruleset, campaign, ship, [stage.plan.fuel]) if ruleset else ship
    return after and replace(after, location=step.end)


def _after_burning(ruleset: Ruleset, campaign: Campaign, ship: Ship, amounts: Sequence[float]) -> Ship | None:
    for fuel in amounts:
        if (tank := ruleset.tank(campaign, ship)) and round(fuel - tank.level, 6) > 0:
            return None
        ship = ruleset.burn(campaign, ship, fuel)
    return ship
