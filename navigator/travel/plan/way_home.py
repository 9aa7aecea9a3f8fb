"""Whether a ship has the fuel to get home: to the carrier that it left, or else to the nearest fuel in its system."""

from dataclasses import dataclass

from msgspec.structs import replace

from navigator.campaign.campaign import Campaign
from navigator.campaign.records import Place, Ship
from navigator.campaign.space.indexes import places_in
from navigator.campaign.space.whereabouts import in_orbit, is_placed, location_of
from navigator.campaign.trips import Course
from navigator.errors import NavigatorError
from navigator.travel.fly.fleet.paths import distance_between
from navigator.travel.plan.journeys import plan_journey
from navigator.travel.ruleset import Rulebook, Tank

RESERVE = 0.1  # of the tank. A ship with no more than this to spare can only just get home.
_MAP = ("settings", "systems", "places", "terrain", "regions")
_PLACES_TRIED = 3  # the nearest in a straight line, which need not be the cheapest to reach


@dataclass(frozen=True)
class WayHome:
    home: Ship | Place
    fuel: float  # what the way there burns
    tank: Tank

    @property
    def spare(self) -> float:
        """It is negative for a ship that would run dry."""
        return round(self.tank.level - self.fuel, 9)

    @property
    def is_tight(self) -> bool:
        return self.spare <= self.tank.capacity * RESERVE


def way_home(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> WayHome | None:
    """None if the ship is home already, has no home in its system, or burns no fuel there.

    The ship need not be the campaign's own record, so it may have the fuel that a fight would leave it.
    """
    tank = rulebook.local(campaign).tank(campaign, ship)
    if not tank or ship.aboard or ship.status == "destroyed" or not is_placed(ship.location):
        return None
    carrier = campaign.ships.get(ship.home)
    # Every screen asks after every edit, and few edits are to this ship.
    return campaign.derived(
        ("way home", ship.id), _MAP, lambda: _way_home(rulebook, campaign, ship, tank), (ship, carrier)
    )


def _way_home(rulebook: Rulebook, campaign: Campaign, ship: Ship, tank: Tank) -> WayHome | None:
    # It flies alone, and is no longer bound by the stage that it is on.
    alone = replace(ship, id="", trip=None, status="ready")
    ways = []
    for home in _homes(rulebook, campaign, ship):
        end = in_orbit(home.location) if isinstance(home, Ship) else location_of(home)
        if end == in_orbit(ship.location):
            return None
        try:
            ways.append(WayHome(home, plan_journey(rulebook, campaign, alone, Course(end=end)).fuel, tank))
        except NavigatorError:
            continue  # there is no way there at all, which is not the fuel's doing
    return min(ways, key=lambda way: way.fuel, default=None)


def _homes(rulebook: Rulebook, campaign: Campaign, ship: Ship) -> list[Ship] | list[Place]:
    here = ship.location
    carrier = campaign.ships.get(ship.home)
    if carrier and carrier.status != "destroyed" and carrier.location.system == here.system:
        return [carrier]
    local = rulebook.local(campaign)
    depots = [one for one in places_in(campaign, here.system) if one.known == "charted" and local.refuels_at(ship, one)]
    depots.sort(key=lambda place: distance_between(campaign, here, location_of(place))[0])
    return depots[:_PLACES_TRIED]
